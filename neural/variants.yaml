# The named models. `Variant` in _variants.py explains the fields.
variants:
  # Ours. Only the openings of the neighbours are read, which is where they point back to the citance.
  - name: segment
    layout: hierarchical
    citance: mean
    neighbours: [1, -1, 2]
    openings: [28, 16, 12]
    share_without_neighbours: 0.15
  - name: segment-wide
    layout: hierarchical
    citance: mean
    openings: [36, 30, 28, 20, 24]

  # Lauscher et al., section 5: the whole context, however long, and a threshold of 0.5.
  - name: multicite
    layout: sequential
    marking: tags
    segment: false
    context: cls
    neighbours: [1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8, 9, -9]
    head: linear
    balanced: false

  # Jiang and Chen, Table 4.
  - {name: seq-01, layout: sequential, citance: max, context: cls}
  - {name: seq-02, layout: sequential, citance: max, context: max}
  - {name: seq-03, layout: sequential, citance: max, context: attention}
  - {name: seq-04, layout: sequential, citance: attention, context: cls}
  - {name: seq-05, layout: sequential, citance: attention, context: max}
  - {name: seq-06, layout: sequential, citance: attention, context: attention}
  - {name: seq-07, layout: sequential, context: cls}
  - {name: seq-08, layout: sequential, context: max}
  - {name: seq-09, layout: sequential, context: attention}
  - {name: seq-10, layout: sequential, citance: max}
  - {name: seq-11, layout: sequential, citance: attention}
  - {name: seq-12, layout: sequential}
  - {name: seq-x07, layout: sequential, segment: false, context: cls}
  - {name: seq-x08, layout: sequential, segment: false, context: max}
  - {name: seq-x09, layout: sequential, segment: false, context: attention}
  - {name: seq-x10, layout: sequential, segment: false, citance: max}
  - {name: seq-x11, layout: sequential, segment: false, citance: attention}
  - {name: cita-01, layout: sequential, segment: false, citance: cls, neighbours: []}
  - {name: cita-02, layout: sequential, segment: false, citance: max, neighbours: []}
  - {name: cita-03, layout: sequential, segment: false, citance: attention, neighbours: []}
  - {name: hie-01, layout: hierarchical, citance: sep, context: max, sentence: sep}
  - {name: hie-02, layout: hierarchical, citance: sep, context: attention, sentence: sep}
  - {name: hie-03, layout: hierarchical, citance: max, context: max, sentence: sep}
  - {name: hie-04, layout: hierarchical, citance: max, context: attention, sentence: sep}
  - {name: hie-05, layout: hierarchical, citance: attention, context: max, sentence: sep}
  - {name: hie-06, layout: hierarchical, citance: attention, context: attention, sentence: sep}
  - {name: hie-07, layout: hierarchical, citance: max, context: max, sentence: max}
  - {name: hie-08, layout: hierarchical, citance: max, context: attention, sentence: max}
  # Table 4 repeats the names hie-05 and hie-08 for the next two. Table B1 has them as here.
  - {name: hie-09, layout: hierarchical, citance: max, context: max, sentence: attention}
  - {name: hie-10, layout: hierarchical, citance: max, context: attention, sentence: attention}
  - {name: hie-11, layout: hierarchical, citance: attention, context: max, sentence: max}
  - {name: hie-12, layout: hierarchical, citance: attention, context: attention, sentence: max}
  - {name: hie-13, layout: hierarchical, citance: attention, context: max, sentence: attention}
  - {name: hie-14, layout: hierarchical, citance: attention, context: attention, sentence: attention}
  - {name: hie-15, layout: hierarchical, context: max, sentence: sep}
  - {name: hie-16, layout: hierarchical, context: attention, sentence: sep}
  - {name: hie-17, layout: hierarchical, context: max, sentence: max}
  - {name: hie-18, layout: hierarchical, context: attention, sentence: max}
  - {name: hie-19, layout: hierarchical, context: max, sentence: attention}
  - {name: hie-20, layout: hierarchical, context: attention, sentence: attention}
  - {name: hie-21, layout: hierarchical, citance: sep}
  - {name: hie-22, layout: hierarchical, citance: max}
  - {name: hie-23, layout: hierarchical, citance: attention}
  - {name: hie-24, layout: hierarchical}
  # Zhang et al. 2022. Named for what they read, since section 5.2 swaps the two descriptions.
  - {name: ni-cite, layout: separate, marking: plain, segment: false, neighbours: [], head: linear}
  - {name: ni-cite-context, layout: separate, marking: plain, segment: false, neighbours: [-1, 1], head: linear}

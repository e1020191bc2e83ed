# The cited work is only described or pointed to.
format: 1
scheme: teufel13

rules:
  - id: neutral.reports
    label: Neut
    confidence: 0.5
    patterns: [TARGET ...2 $present|$show|$use, $present|$show by|in ...2 TARGET]
    matches: Holt (2004) introduced the index.
    misses: We introduced the index after the flood [3].
  - id: neutral.pointer
    label: Neut
    confidence: 0.55
    patterns: [see|cf|cf.|reviewed|review|survey|overview ...3 TARGET, e.g.|e.g|including|such_as ...6 TARGET, for example|instance]
    matches: Many ponds dry out (reviewed in Holt, 2004).
    misses: Newts can [3] see in the dark.
  - id: neutral.field
    label: Neut
    confidence: 0.5
    patterns: [$earlier|$many ...3 $study|$approach|authors|researchers, has|have ...2 been, recently]
    matches: Several studies describe such ponds [3].
    misses: We describe such ponds [3].
  - id: neutral.opening_fact
    label: Neut
    confidence: 0.75
    sections: [introduction, related]
    unless: [voice.ours]
    patterns: [TARGET]
    matches: Ponds freeze from the top [3].
    misses: Our ponds freeze from the top [3].

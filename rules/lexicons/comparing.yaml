# Likeness and difference: between the citing paper and a cited work, or between cited works.
format: 1
scheme: teufel13

rules:
  - id: contrast.unlike
    label: CoCoGM
    confidence: 0.85
    scope: after
    requires: [voice.ours]
    patterns: [$unlike, rather_than|instead_of ...12 TARGET]
    matches: Unlike Holt (2004), we sample in winter.
    misses: Unlike terns, gulls stay in winter [3].
  - id: contrast.differ
    label: CoCoGM
    confidence: 0.75
    scope: sentence
    patterns: [$we|$ours|this ...6 $differ ...12 TARGET, $differ ...8 $ours, $we|$ours ...3 different ...2 $approach]
    matches: Our design differs from that of Holt (2004).
    misses: Holt (2004) found that the ponds differ.
  - id: contrast.but_we
    label: CoCoGM
    confidence: 0.5
    scope: sentence
    patterns: [TARGET ...30 $instead|while|but|however ...3 $we|$ours, "^ while|whereas|although ...20 TARGET ...30 , ...3 $we|$ours",
      $we|$ours ...30 whereas|while ...6 TARGET]
    matches: Holt (2004) counted in May, whereas we count in March.
    misses: Holt (2004) counted in May, and we count then too.
  - id: contrast.not_us
    label: CoCoGM
    confidence: 0.6
    scope: after
    patterns: ["$we ...2 not|n't", "our ...3 do|does|did not|n't"]
    matches: We do not bait the traps as Holt (2004) did.
    misses: We bait the traps as Holt (2004) did.
  - id: contrast.target
    label: CoCoGM
    confidence: 0.65
    patterns: [$unlike ...8 TARGET, contrasts_with|differs_from|$differ ...15 TARGET]
    matches: In contrast to Holt (2004), all ponds were sampled.
    misses: Holt (2004) sampled all ponds.
  - id: contrast.later
    label: CoCoGM
    confidence: 0.45
    where: following
    patterns: [^ ...3 $instead|however|unlike ...8 $we|$ours, $we|$ours ...6 $instead|$differ|however|different|unique,
      $differ|distinguishing ...8 $ours, ^ in comparison|contrast ...8 $we|$ours, "^ ...4 $we|$ours ...3 do|does not|n't"]
    matches: Holt (2004) counts nests from the air. In contrast, we count from a boat.
    misses: Holt (2004) counts nests from the air. We count from the air too.
  - id: contrast.ours_next
    label: CoCoGM
    confidence: 0.3
    where: following
    unless: [use.first_person, use.operate, use.following, topic.results]
    patterns: [^ ...1 our ...1 $approach|goal|task|focus]
    matches: Holt (2004) counts nests from the air. Our method needs only a boat.
    misses: We use the counts of Holt (2004). Our method needs only those.
  - id: contrast.announced
    label: CoCoGM
    confidence: 0.5
    where: lead
    patterns: [$differ|parallels|$compare ...6 $ours ...8 $earlier|related, $ours ...6 $differ ...4 $earlier|related|$many]
    matches: We now list the differences between our survey and earlier ones. Holt (2004) counts from the air.
    misses: We now list earlier surveys. Holt (2004) counts from the air.

  - id: between.contrast
    label: CoCoXY
    confidence: 0.6
    scope: sentence
    unless: [voice.ours, stance.concession]
    patterns: [TARGET ...30 whereas|while|$unlike|rather_than ...15 CITED, CITED ...30 whereas|while|$unlike|rather_than ...15 TARGET,
      ^ while|whereas|$unlike ...8 TARGET ...30 CITED, ^ while|whereas|$unlike ...8 CITED ...30 TARGET,
      TARGET ...20 while|whereas ...1 other|others|some]
    matches: Holt (2004) counts nests, whereas Varga (2009) counts eggs.
    misses: Holt (2004) counts nests and Varga (2009) counts eggs.
  - id: between.compared
    label: CoCoXY
    confidence: 0.4
    scope: sentence
    unless: [voice.ours]
    patterns: [TARGET ...12 $beat|$differ|$compare|than|similar_to ...12 CITED, CITED ...12 $beat|$differ|$compare|than|similar_to ...12 TARGET,
      $compare ...12 TARGET ...12 CITED, $compare ...12 CITED ...12 TARGET]
    matches: The net of Holt (2004) outperforms the trap of Varga (2009).
    misses: Our net outperforms the traps of Holt (2004) and Varga (2009).
  - id: between.turn
    label: CoCoXY
    confidence: 0.3
    scope: sentence
    unless: [voice.ours]
    patterns: [in_contrast|by_contrast|on_the_other_hand|conversely|on_the_contrary]
    matches: Holt (2004), on the other hand, counts eggs.
    misses: Holt (2004) counts eggs by hand.
  - id: between.announced
    label: CoCoXY
    confidence: 0.35
    where: lead
    unless: [voice.ours]
    patterns: [different ...4 $approach|sets|views|definitions ...8 different, $approach|$study|authors|researchers|surveys ...3 differ|disagree|vary|diverge,
      $compare|$differ between|of|among ...3 $approach|$study, conflicting|mixed|contradictory|opposing ...1 $finding|views]
    matches: Surveys differ in what they count. Holt (2004) counts nests.
    misses: There are many surveys. Holt (2004) counts nests.

  - id: results.compare
    label: CoCoR0
    confidence: 0.5
    scope: after
    patterns: [$we|$ours|table|figure ...6 $compare, for comparison, $compare ...6 $ours, $compare ...4 $finding|$measure ...6 TARGET]
    matches: We compare our counts with those of Holt (2004).
    misses: Holt (2004) compared two ponds.
  - id: results.degree
    label: CoCoR0
    confidence: 0.65
    scope: after
    requires: [topic.results]
    patterns: [$more ...4 than|compared ...12 TARGET, comparable|competitive|close|on_par|on_a_par to|with ...12 TARGET]
    matches: The survival rate was lower than that seen by Holt (2004).
    misses: Holt (2004) saw a lower survival rate.
  - id: results.reported
    label: CoCoR0
    confidence: 0.5
    patterns: [$finding|$measure|those|that ...1 reported|obtained|achieved|published by|in ...3 TARGET,
      TARGET ...2 report|reports|reported|achieve|achieves|achieved|obtained ...8 $measure]
    matches: The accuracy reported by Holt (2004) is 71%.
    misses: Holt (2004) reported a flood.
  - id: results.alike
    label: CoCoR0
    confidence: 0.75
    scope: after
    patterns: [$finding|$measure ...6 $is ...2 similar|different|identical, $finding|$measure ...3 differ|differs|contrast|contrasts,
      $unlike ...4 $finding, similar ...1 $finding ...3 reported|obtained|found|observed]
    matches: Our results are similar to those of Holt (2004).
    misses: Our trap is similar to that of Holt (2004).
  - id: results.disagree
    label: CoCoR0
    confidence: 0.7
    scope: after
    patterns: [$disagree]
    matches: This is at odds with Holt (2004).
    misses: The odds of a flood are low [3].
  - id: results.better
    label: CoCo-
    confidence: 0.8
    scope: after
    patterns: [$we|$ours ...15 $beat, $we|$ours ...12 better|higher|faster ...4 than, and|but beat|outperform|surpass|exceed its|$theirs|it]
    matches: Our counter outperforms that of Holt (2004).
    misses: Our counter does not outperform that of Holt (2004).
  - id: results.bettered
    label: CoCo-
    confidence: 0.7
    scope: before
    patterns: [$we ...12 TARGET ...3 and|but ...1 beat|outperform|surpass|exceed|improve_on]
    matches: We take the counter of [3] and beat its accuracy.
    misses: We take the counter of [3] and keep its settings.

  - id: similar.to_us
    label: PSim
    confidence: 0.6
    patterns: [$we|$ours|this ...8 $similar ...15 TARGET, $similar ...3 to ...1 $ours, ^ $similar|like|as_in|as_with ...8 TARGET ...8 $we|$ours,
      $we ...12 same|like ...8 TARGET]
    matches: Our trap is similar to that of Holt (2004).
    misses: The two ponds are similar [3].
  - id: similar.target
    label: PSim
    confidence: 0.6
    scope: after
    patterns: [$similar ...2 to|of ...10 TARGET, $is|a $similar ...12 TARGET, ^ like|as_in ...3 TARGET, same ... as ... TARGET]
    matches: The mesh is akin to that of Holt (2004).
    misses: Bats like dusk [3].
  - id: similar.also
    label: PSim
    confidence: 0.35
    patterns: [TARGET ...1 also $use|$present, TARGET ...6 a similar ...1 $approach]
    matches: Holt (2004) also used a boat.
    misses: Holt (2004) used a boat.
  - id: similar.continued
    label: PSim
    confidence: 0.55
    where: following
    unless: [form.later_segment]
    patterns: [$we|$ours ...3 add|adds|added|contribute|contributes|continue|continues|follow|follows|belongs|join ...1 this|that ...1 line|tradition|strand|body,
      $we|$ours ...3 take|takes|follow|follows|adopt|pursue ...1 similar|same]
    matches: Nest counts have a long history [3]. We add to this line of work with a boat survey.
    misses: Nest counts have a long history [3]. We add a boat to the survey.

  - id: support.agree
    label: PSup
    confidence: 0.65
    scope: after
    patterns: [$agree, $is ...1 in_accordance_with, ^ in_accordance_with]
    matches: The decline is in line with Holt (2004).
    misses: The decline is not in line with Holt (2004).
  - id: support.confirm
    label: PSup
    confidence: 0.6
    patterns: [$finding|this|these|our_data|$we ...3 $confirm, $confirm ...3 $finding|$earlier|hypothesis|view|claim|claims|our]
    matches: These counts confirm the findings of Holt (2004).
    misses: Reeds support many birds [3].
  - id: support.as_noted
    label: PSup
    confidence: 0.4
    patterns: [^ as ...2 mentioned|noted|pointed_out|stressed|emphasized|emphasised by ...2 TARGET]
    matches: As has been pointed out by Holt (2004), a rough count is enough.
    misses: Holt (2004) pointed out that a rough count is enough.
  - id: support.also_shown
    label: PSup
    confidence: 0.35
    patterns: [also ...1 $show by|in ...3 TARGET, TARGET ...1 also $show, additional|further evidence ...8 TARGET]
    matches: The early drying was also noted by Holt (2004).
    misses: Holt (2004) noted that ponds dry early.

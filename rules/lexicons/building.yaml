# The citing paper uses, adapts or starts from the cited work, or means to.
format: 1
scheme: teufel13

rules:
  - id: use.first_person
    label: PUse
    confidence: 0.7
    scope: after
    patterns: [$we ... $use, our ...2 $approach|$resource|experiments ...3 $use, $ours ...3 uses|employs|makes_use_of,
      $used here|in_our|for_our|in_this]
    matches: We then used the peat corer of [3].
    misses: We do not use the peat corer of [3].
  - id: use.taken_up
    label: PUse
    confidence: 0.8
    scope: before
    patterns: [TARGET ...3 which|that $we ...2 $use, $used ...1 in|for|throughout $ours, TARGET ...8 $used here, "^ following|using ...12 TARGET ...8 $we"]
    matches: The corer [3], which we use here, is light.
    misses: The corer [3], which anglers use, is light.
  - id: use.operate
    label: PUse
    confidence: 0.5
    scope: after
    patterns: [$we ...3 $operate, $we ...12 using]
    matches: We trained the reef classifier [3] overnight.
    misses: Holt (2004) trained the reef classifier overnight.
  - id: use.passive
    label: PUse
    confidence: 0.55
    unless: [voice.cited, voice.field]
    patterns: [$was ...3 $processed ...8 using|with|via|following|according|as|from|by|on|in, $was ...2 $used,
      is|are ...2 $processed ...3 using|with|via|following|according]
    matches: Cores were dated and analysed using the slow burn method [3].
    misses: In [3], cores were analysed using the slow burn method.
  - id: use.as_described
    label: PUse
    confidence: 0.6
    unless: [voice.cited]
    patterns: [$processed ...12 as ...1 $described, $approach|$resource ...1 $described previously|elsewhere,
      previously $described ...1 $approach]
    matches: Larvae were reared as described previously [3].
    misses: Holt (2004) described the larvae.
  - id: use.following
    label: PUse
    confidence: 0.7
    scope: after
    unless: [voice.cited]
    patterns: [following ...4 TARGET, $we ...2 follow|followed, according_to|following|per ...4 $approach|instructions|recommendations]
    matches: Plots were mown according to the protocol of Holt (2004).
    misses: Holt (2004) mowed the following spring.
  - id: use.instrument
    label: PUse
    confidence: 0.55
    unless: [voice.cited, voice.field]
    patterns: [using|with|via|on ... $resource ...2 TARGET]
    matches: Tracks become smooth with the Glide package [3].
    misses: Glide [3] smooths tracks.
  - id: use.source
    label: PUse
    confidence: 0.5
    unless: [voice.cited]
    patterns: [obtained|taken|downloaded|retrieved|borrowed|extracted|drawn|come|comes from ...6 TARGET, gift|gifts ...1 from|of]
    matches: Tide heights come from Holt (2004).
    misses: Holt (2004) has taken tide heights.
  - id: use.own_account
    label: PUse
    confidence: 0.35
    scope: after
    unless: [voice.cited, voice.field, stance.difference, stance.likeness]
    patterns: [$we ...25 TARGET, $was|is|are ...2 $processed ...20 TARGET]
    matches: We kept the plots whose score [3] passed ten.
    misses: Plots differ more than we thought [3].
  - id: use.in_methods
    label: PUse
    confidence: 0.55
    sections: [methods]
    unless: [voice.cited, voice.field]
    patterns: [$was|$we|using|used|according_to|as_described ...20 TARGET]
    matches: The tanks were kept dark [3].
    misses: Newts like the dark [3].

  - id: modify.first_person
    label: PModi
    confidence: 0.85
    scope: after
    patterns: [$we ...3 $modify, our ...3 $modify]
    matches: We slightly modified the trap of Holt (2004).
    misses: Holt (2004) modified the trap.
  - id: modify.version
    label: PModi
    confidence: 0.6
    scope: after
    unless: [voice.cited, voice.field, voice.theirs]
    patterns: [$variant of|to ...8 TARGET, adapted|modified from|after ... TARGET, ^ adapting|modifying|extending,
      TARGET ...3 with ...2 modification|modifications|changes]
    matches: The survey was adapted from Holt (2004).
    misses: Moths adapt to street lights [3].
  - id: basis.extend
    label: PBas
    confidence: 0.8
    scope: after
    patterns: [$we|$ours ... $extend, this ...3 extends|generalizes|generalises, $we ...2 improve|expand ...2 $approach]
    matches: We extend the tide model of Holt (2004) to estuaries.
    misses: The marsh extends for miles [3].
  - id: basis.takes_further
    label: PBas
    confidence: 0.75
    scope: before
    patterns: [$we ...15 TARGET ...8 and ...1 $extend|$modify it|them|this, TARGET ...1 which|that $we ...1 $extend|$modify]
    matches: We take the tide model of [3] and extend it.
    misses: We take the tide model of [3] and run it.
  - id: basis.build_on
    label: PBas
    confidence: 0.75
    unless: [voice.cited]
    patterns: [$we|$ours|$approach ... $build_on, ^ building|drawing on|upon, starting_point, $we ...1 base|based|start|started ...4 on|from,
      basis for|of $ours]
    matches: Our sampler builds on that of Holt (2004).
    misses: Terns build on shingle [3].
  - id: basis.based_on
    label: PBas
    confidence: 0.6
    scope: after
    unless: [voice.cited, voice.field]
    patterns: [$ours|$we ...8 $is ...2 $based_on, $is ...2 $based_on ...4 TARGET]
    matches: Our index is based on the counts of Holt (2004).
    misses: Holt (2004) proposed an index that is based on rainfall.
  - id: basis.own_work
    label: PBas
    confidence: 0.3
    patterns: [our previous|earlier|prior|past, $we ...1 previously, in previous|earlier|prior work ...3 $we, "^ in TARGET ...1 $we"]
    matches: In our earlier survey [3] the pond was dry.
    misses: In an earlier survey [3] the pond was dry.

  - id: future.work
    label: Future
    confidence: 0.9
    scope: sentence
    patterns: [future|further $study|direction|directions|investigation|extension|extensions, in_the_future|in_future, next step|steps]
    matches: Future work could add the wind term of Holt (2004).
    misses: The marsh has an uncertain future [3].
  - id: future.plan
    label: Future
    confidence: 0.85
    patterns: [$we ...2 plan|intend|hope|planning|envisage, $we would ...1 like, $we are ...1 currently ...1 investigating|exploring|working]
    matches: We plan to try the drone survey of Holt (2004).
    misses: The town plan shows two ponds [3].
  - id: future.possible
    label: Future
    confidence: 0.45
    scope: sentence
    patterns: [would|could|might|may|will ...2 be ...2 interesting|worthwhile|worth|desirable|fruitful,
      could|might ...2 be ...1 extended|improved|incorporated|integrated|combined, one|$we could|might ...2 $use|$operate|$extend|consider|try,
      interesting|promising|possible|another ...1 direction|avenue|possibility|extension, could|might|may ...1 benefit]
    matches: It would be interesting to try drones [3].
    misses: Drones [3] are interesting.
  - id: future.announced
    label: Future
    confidence: 0.5
    where: lead
    patterns: [future $study|direction|directions, in_the_future, $we ...2 plan|intend]
    matches: Two tasks remain for future work. One is the wind term of Holt (2004).
    misses: Two tasks are done. One is the wind term of Holt (2004).

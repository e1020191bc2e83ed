# The citing paper finds the cited work wanting, or a reason for its own.
format: 1
scheme: teufel13

# A stronger class takes the place of a weaker one. Every class also overwrites the neutral one.
overwrites:
  PMot: [PUse]
  PModi: [PUse]
  PBas: [PUse]
  Future: [PUse]

rules:
  - id: motivation.inspired
    label: PMot
    confidence: 0.8
    unless: [voice.cited]
    patterns: [inspired|motivated|encouraged|prompted by, inspiration|motivation|motivates|motivate|rationale|inspires, led|prompted us]
    matches: Inspired by Holt (2004), we counted at night.
    misses: Holt (2004) counted at night.
  - id: motivation.success
    label: PMot
    confidence: 0.45
    unless: [stance.concession]
    patterns: [$show ...15 $good|improve|improves|improvements|help|helps|well|better, has|have ...3 $good, $good in|for|at ...12 TARGET,
      achieve|achieves|achieved|yield|yields|gives ...2 $good, successfully $used, $used ...1 successfully, $is known to ...2 $good|improve|well]
    matches: Light traps have proved effective for moths [3].
    misses: Light traps catch moths [3].
  - id: motivation.best
    label: PMot
    confidence: 0.35
    patterns: [most ...1 influential|successful|accurate|effective, $is ...2 state-of-the-art, best ...1 known|performing]
    matches: The index is the most accurate one for surveys [3].
    misses: The index varies widely [3].
  - id: motivation.reason
    label: PMot
    confidence: 0.5
    patterns: [$we ...2 $use|chose|choose|selected|chosen ...20 because|since, TARGET ...8 therefore|thus|hence|so $we,
      $we hypothesize|hypothesized|hypothesised]
    matches: Frost kills seedlings [3], so we sowed late.
    misses: Frost kills seedlings [3], so few survive.
  - id: motivation.acted_on
    label: PMot
    confidence: 0.4
    where: following
    patterns: [^ therefore|thus|hence|accordingly ...1 $we, ^ $we therefore|thus, motivates|motivated|inspired ...3 $we|$ours|us|by_this|by_these]
    matches: Frost kills seedlings [3]. We therefore sowed late.
    misses: Frost kills seedlings [3]. Few therefore survive.
  - id: motivation.gap
    label: PMot
    confidence: 0.35
    scope: sentence
    patterns: [remain|remains ...2 unclear|unknown|unexplored|elusive, little ...2 known|attention, poorly understood]
    matches: Why the eels return remains unclear [3].
    misses: The eels return each May [3].

  - id: weakness.flaw
    label: Weak
    confidence: 0.4
    scope: sentence
    patterns: [$flaw, problem|problems with ...3 $approach|TARGET]
    matches: One drawback of the trap [3] is its weight.
    misses: The trap [3] has no drawback.
  - id: weakness.fail
    label: Weak
    confidence: 0.3
    patterns: [$they|$approach|$resource|$study|TARGET ...3 $fail, "$they|$approach|$resource|$study|TARGET ...3 do|does|did not|n't"]
    unless: [voice.ours]
    matches: The model of Holt (2004) ignores wind.
    misses: The model of Holt (2004) includes wind.
  - id: weakness.poor
    label: Weak
    confidence: 0.35
    patterns: [$be|perform|performs|performed|worked|fared ...2 $poor]
    unless: [voice.ours]
    matches: Hand counts [3] are slow.
    misses: Hand counts [3] are not slow.
  - id: weakness.but
    label: Weak
    confidence: 0.4
    scope: sentence
    patterns: ["TARGET ...20 but|however|although|though ...8 $fail|$poor|not|n't|only|require|requires"]
    unless: [voice.ours]
    matches: Holt (2004) built a counter, but it works only by day.
    misses: Holt (2004) built a counter, and it works by day.
  - id: weakness.conceded
    label: Weak
    confidence: 0.45
    patterns: ["^ while|although|though ...12 TARGET ...20 $they|it|$theirs|its ...4 $fail|$poor|not|less|only|require|requires"]
    unless: [voice.ours, form.later_segment]
    matches: Although the counter of Holt (2004) is light, it works only by day.
    misses: Although the counter of Holt (2004) is light, it works by day.
  - id: weakness.later
    label: Weak
    confidence: 0.4
    where: following
    patterns: [$flaw, "$turn ...8 $they|$theirs|this|these|such|it|$approach ...12 $fail|$poor|not|n't|only|require|requires",
      $they|$approach ...3 $fail, $turn ...3 none|no ...2 these|$study|$approach]
    unless: [voice.ours]
    matches: Holt (2004) counts nests from the air. However, their method cannot see into reeds.
    misses: Holt (2004) counts nests from the air. However, the method of Varga (2009) cannot see into reeds.

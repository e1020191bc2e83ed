# These cast no vote. Other rules depend on them, and trained models take them as features.
format: 1

rules:
  - id: voice.ours
    patterns: [$we|$ours|us]
    matches: Our ponds lie north of those in [3].
    misses: The ponds lie north of those in [3].
  - id: voice.cited
    patterns: [^ ...2 TARGET ...2 $present|$show|$use|$operate, "^ in TARGET ,", $they ...1 $use|$present|$show]
    matches: Holt (2004) uses a corer.
    misses: We use a corer [3].
  - id: voice.field
    patterns: [has|have ...2 been, $popular|often|typically|usually|can ...2 $used, $many ...2 $study|$approach|authors|researchers]
    matches: Corers have long been used on peat [3].
    misses: A corer was used on the peat [3].
  - id: topic.results
    patterns: [$finding|$measure]
    matches: These results hold for ponds too [3].
    misses: Ponds freeze too [3].
  - id: voice.theirs
    patterns: [$they|$theirs, this|these|that|such $approach]
    matches: Holt (2004) lost their traps.
    misses: Holt (2004) lost ten traps.
  - id: topic.resource
    patterns: [$resource]
    matches: The pond database [3] is open.
    misses: The pond [3] is open.
  - id: topic.baseline
    patterns: [baseline|baselines]
    matches: The baseline is the hand count of [3].
    misses: The hand count of [3] is slow.
  - id: stance.hedge
    patterns: [may|might|could|possibly|perhaps|probably|potentially|likely|seems|appears]
    matches: Frost may kill the eggs [3].
    misses: Frost kills the eggs [3].
  - id: stance.concession
    patterns: ["^ while|although|though ...30 , ...1 it|they|its|their"]
    matches: Although the trap [3] is light, it rusts.
    misses: Although the trap [3] is light, nets are lighter.
  - id: form.later_segment
    patterns: [CITED ...40 TARGET]
    matches: Nets [2] came before traps <cite>[3]</cite>.
    misses: Nets [2] came before traps [3].
  - id: stance.turn
    patterns: [$turn]
    matches: However, the eggs survive [3].
    misses: The eggs survive [3].
  - id: stance.praise
    patterns: [$good|$popular]
    matches: The trap is robust [3].
    misses: The trap is green [3].
  - id: stance.blame
    patterns: [$flaw|$fail|$poor]
    matches: The trap is costly [3].
    misses: The trap is green [3].
  - id: stance.likeness
    patterns: [$similar|same|comparable|$agree]
    matches: The traps are the same [3].
    misses: The traps are green [3].
  - id: stance.difference
    patterns: [$differ|$unlike|$instead|$compare|$beat|than]
    matches: Nets cost less than traps [3].
    misses: Nets cost little [3].
  - id: action.change
    patterns: [$modify|$extend|$variant|$build_on|$based_on]
    matches: Holt (2004) modified the trap.
    misses: Holt (2004) set the trap.
  - id: action.use
    patterns: [$use]
    matches: Holt (2004) employs a trap.
    misses: Holt (2004) lost a trap.
  - id: action.propose
    patterns: [$we ...3 $present|address|focus]
    matches: We propose a lighter trap than [3].
    misses: Holt (2004) proposes a lighter trap.

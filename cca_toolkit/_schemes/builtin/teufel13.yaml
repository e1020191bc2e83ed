format: 1
name: teufel13
description: The twelve functions of Teufel et al. (2006), and future work.
labels:
  - name: Neut
    definition: The work is described or mentioned, with no stance and no link to the citing paper.
    aliases: [Background, Neutral]
    cito: citesForInformation
  - name: Weak
    definition: The citing paper points out a flaw or limit of the work.
    aliases: [Criticism, Weakness]
    cito: critiques
  - name: CoCoXY
    definition: The work is compared with another cited work, not with the citing paper.
    cito: discusses
  - name: CoCoGM
    definition: The citing paper's goals or methods are contrasted with those of the work.
    cito: discusses
  - name: CoCoR0
    definition: The citing paper's results are compared with those of the work.
    aliases: [CoCoRes]
    cito: discusses
  - name: CoCo-
    definition: The citing paper is said to be better than the work.
    cito: critiques
  - name: PSim
    definition: The citing paper and the work are alike in goal or approach.
    aliases: [Similarities, Similarity, Similar]
    cito: citesAsRelated
  - name: PSup
    definition: The citing paper and the work back each other up, or are compatible.
    aliases: [Support]
    cito: agreesWith
  - name: PMot
    definition: The work gives the reason for the citing paper's problem or approach.
    aliases: [Motivation]
    cito: obtainsBackgroundFrom
  - name: PUse
    definition: The citing paper uses a method, tool, data set or definition from the work.
    aliases: [Uses, Use, Usage]
    cito: usesMethodIn
  - name: PModi
    definition: The citing paper adapts or modifies a method, tool or data set from the work.
    cito: extends
  - name: PBas
    definition: The citing paper takes the work as its starting point.
    aliases: [Basis]
    cito: extends
  - name: Future
    definition: The work is named as a direction for later research.
    aliases: [FutureWork]
    cito: citesAsPotentialSolution
mappings:
  jiang11:
    lossy: CoCo- covers both methods and results, and is taken as results.
    labels:
      Neut: Neutral
      Weak: Weakness
      CoCoXY: CoCoXY
      CoCoGM: CoCoGM
      CoCoR0: CoCoRes
      CoCo-: CoCoRes
      PSim: Similar
      PSup: Support
      PMot: Motivation
      PUse: Usage
      PModi: Basis
      PBas: Basis
      Future: Future
  jiang10:
    lossy: CoCo- covers both methods and results, and is taken as results. Support is left out, where Jiang and Chen re-annotated it, so scores are not comparable with theirs.
    labels:
      Neut: Neutral
      Weak: Weakness
      CoCoXY: CoCoXY
      CoCoGM: CoCoGM
      CoCoR0: CoCoRes
      CoCo-: CoCoRes
      PSim: Similar
      PSup: ""
      PMot: Motivation
      PUse: Usage
      PModi: Basis
      PBas: Basis
      Future: Future
  jiang9:
    labels:
      Neut: Neutral
      Weak: Weakness
      CoCoXY: Neutral
      CoCoGM: Comparison
      CoCoR0: Comparison
      CoCo-: Comparison
      PSim: Similar
      PSup: Support
      PMot: Motivation
      PUse: Usage
      PModi: Basis
      PBas: Basis
      Future: Future
  jiang8:
    lossy: Support is left out, where Jiang and Chen re-annotated it, so scores are not comparable with theirs.
    labels:
      Neut: Neutral
      Weak: Weakness
      CoCoXY: Neutral
      CoCoGM: Comparison
      CoCoR0: Comparison
      CoCo-: Comparison
      PSim: Similar
      PSup: ""
      PMot: Motivation
      PUse: Usage
      PModi: Basis
      PBas: Basis
      Future: Future
  jiang7:
    labels:
      Neut: Background
      Weak: Background
      CoCoXY: Background
      CoCoGM: CompareOrContrast
      CoCoR0: CompareOrContrast
      CoCo-: CompareOrContrast
      PSim: Similar
      PSup: Similar
      PMot: Motivation
      PUse: Uses
      PModi: Extends
      PBas: Extends
      Future: Future
  jurgens6:
    labels:
      Neut: Background
      Weak: CompareOrContrast
      CoCoXY: Background
      CoCoGM: CompareOrContrast
      CoCoR0: CompareOrContrast
      CoCo-: CompareOrContrast
      PSim: CompareOrContrast
      PSup: CompareOrContrast
      PMot: Motivation
      PUse: Uses
      PModi: Extends
      PBas: Extends
      Future: Future
  scicite:
    lossy: CoCo- covers both methods and results, and is taken as results. SciCite was labelled by other guidelines, so the classes agree only roughly.
    labels:
      Neut: Background
      Weak: Background
      CoCoXY: Background
      CoCoGM: Background
      CoCoR0: Result
      CoCo-: Result
      PSim: Background
      PSup: Result
      PMot: Background
      PUse: Method
      PModi: Method
      PBas: Method
      Future: Background
  multicite:
    lossy: One label stands where MultiCite may have several, and equal results count as Differences.
    labels:
      Neut: Background
      Weak: Background
      CoCoXY: Background
      CoCoGM: Differences
      CoCoR0: Differences
      CoCo-: Differences
      PSim: Similarities
      PSup: Similarities
      PMot: Motivation
      PUse: Uses
      PModi: Extends
      PBas: Extends
      Future: FutureWork

format: 1
name: jiang11
description: The eleven functions of Jiang and Chen (2023).
labels:
  - name: Neutral
    definition: The work is described or mentioned, with no stance and no link to the citing paper.
    aliases: [Neut, Background]
    cito: citesForInformation
  - name: Weakness
    definition: The citing paper points out a flaw or limit of the work.
    aliases: [Weak, Criticism]
    cito: critiques
  - name: CoCoXY
    definition: The work is compared with another cited work, not with the citing paper.
    cito: discusses
  - name: CoCoGM
    definition: The citing paper's goals or methods are contrasted with those of the work.
    cito: discusses
  - name: CoCoRes
    definition: The citing paper's results are compared with those of the work.
    aliases: [CoCoR0]
    cito: discusses
  - name: Similar
    definition: The citing paper and the work are alike in goal or approach.
    aliases: [PSim, Similarities, Similarity]
    cito: citesAsRelated
  - name: Support
    definition: The citing paper and the work back each other up, or are compatible.
    aliases: [PSup]
    cito: agreesWith
  - name: Motivation
    definition: The work gives the reason for the citing paper's problem or approach.
    aliases: [PMot]
    cito: obtainsBackgroundFrom
  - name: Usage
    definition: The citing paper uses a method, tool, data set or definition from the work.
    aliases: [Uses, Use, PUse]
    cito: usesMethodIn
  - name: Basis
    definition: The citing paper starts from the work, or adapts or extends it.
    aliases: [Extends, Extension, PBas, PModi]
    cito: extends
  - name: Future
    definition: The work is named as a direction for later research.
    aliases: [FutureWork]
    cito: citesAsPotentialSolution
mappings:
  jiang10:
    lossy: Support is left out, where Jiang and Chen re-annotated it, so scores are not comparable with theirs.
    labels:
      Neutral: Neutral
      Weakness: Weakness
      CoCoXY: CoCoXY
      CoCoGM: CoCoGM
      CoCoRes: CoCoRes
      Similar: Similar
      Support: ""
      Motivation: Motivation
      Usage: Usage
      Basis: Basis
      Future: Future
  jiang9:
    labels:
      Neutral: Neutral
      Weakness: Weakness
      CoCoXY: Neutral
      CoCoGM: Comparison
      CoCoRes: Comparison
      Similar: Similar
      Support: Support
      Motivation: Motivation
      Usage: Usage
      Basis: Basis
      Future: Future
  jiang8:
    lossy: Support is left out, where Jiang and Chen re-annotated it, so scores are not comparable with theirs.
    labels:
      Neutral: Neutral
      Weakness: Weakness
      CoCoXY: Neutral
      CoCoGM: Comparison
      CoCoRes: Comparison
      Similar: Similar
      Support: ""
      Motivation: Motivation
      Usage: Usage
      Basis: Basis
      Future: Future
  jiang7:
    labels:
      Neutral: Background
      Weakness: Background
      CoCoXY: Background
      CoCoGM: CompareOrContrast
      CoCoRes: CompareOrContrast
      Similar: Similar
      Support: Similar
      Motivation: Motivation
      Usage: Uses
      Basis: Extends
      Future: Future
  jurgens6:
    labels:
      Neutral: Background
      Weakness: CompareOrContrast
      CoCoXY: Background
      CoCoGM: CompareOrContrast
      CoCoRes: CompareOrContrast
      Similar: CompareOrContrast
      Support: CompareOrContrast
      Motivation: Motivation
      Usage: Uses
      Basis: Extends
      Future: Future
  scicite:
    lossy: SciCite was labelled by other guidelines, so the classes agree only roughly.
    labels:
      Neutral: Background
      Weakness: Background
      CoCoXY: Background
      CoCoGM: Background
      CoCoRes: Result
      Similar: Background
      Support: Result
      Motivation: Background
      Usage: Method
      Basis: Method
      Future: Background
  multicite:
    lossy: One label stands where MultiCite may have several, and equal results count as Differences.
    labels:
      Neutral: Background
      Weakness: Background
      CoCoXY: Background
      CoCoGM: Differences
      CoCoRes: Differences
      Similar: Similarities
      Support: Similarities
      Motivation: Motivation
      Usage: Uses
      Basis: Extends
      Future: FutureWork

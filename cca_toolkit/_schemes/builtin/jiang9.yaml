format: 1
name: jiang9
description: jiang11 with CoCoXY in Neutral, and one class for comparisons with the citing paper.
labels:
  - name: Neutral
    definition: The work is described, or compared with other cited work, with no link to the citing paper.
    aliases: [Neut, Background]
    cito: citesForInformation
  - name: Weakness
    definition: The citing paper points out a flaw or limit of the work.
    aliases: [Weak, Criticism]
    cito: critiques
  - name: Comparison
    definition: The citing paper's goals, methods or results are compared with those of the work.
    aliases: [CompareOrContrast, ComOrCon, Compare]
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
  jiang8:
    lossy: Support is left out, where Jiang and Chen re-annotated it, so scores are not comparable with theirs.
    labels:
      Neutral: Neutral
      Weakness: Weakness
      Comparison: Comparison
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
      Comparison: CompareOrContrast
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
      Comparison: CompareOrContrast
      Similar: CompareOrContrast
      Support: CompareOrContrast
      Motivation: Motivation
      Usage: Uses
      Basis: Extends
      Future: Future

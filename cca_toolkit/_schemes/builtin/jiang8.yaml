format: 1
name: jiang8
description: jiang9 without Support.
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
  jiang7:
    labels:
      Neutral: Background
      Weakness: Background
      Comparison: CompareOrContrast
      Similar: Similar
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
      Motivation: Motivation
      Usage: Uses
      Basis: Extends
      Future: Future

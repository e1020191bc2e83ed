format: 1
name: jiang10
description: jiang11 without Support.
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
    labels:
      Neutral: Neutral
      Weakness: Weakness
      CoCoXY: Neutral
      CoCoGM: Comparison
      CoCoRes: Comparison
      Similar: Similar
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
      Motivation: Motivation
      Usage: Uses
      Basis: Extends
      Future: Future

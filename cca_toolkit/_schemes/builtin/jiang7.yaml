format: 1
name: jiang7
description: The classes of jurgens6 and Similar, with weaknesses in Background.
labels:
  - name: Background
    definition: The work is described, criticised or compared with other cited work.
    aliases: [Neut, Neutral]
    cito: obtainsBackgroundFrom
  - name: CompareOrContrast
    definition: The citing paper's goals, methods or results are compared with those of the work.
    aliases: [ComOrCon, Compare, Comparison]
    cito: discusses
  - name: Similar
    definition: The citing paper and the work are alike, or back each other up.
    aliases: [PSim, Similarities, Similarity]
    cito: citesAsRelated
  - name: Motivation
    definition: The work gives the reason for the citing paper's problem or approach.
    aliases: [PMot]
    cito: obtainsBackgroundFrom
  - name: Uses
    definition: The citing paper uses a method, tool, data set or definition from the work.
    aliases: [Use, PUse, Usage]
    cito: usesMethodIn
  - name: Extends
    definition: The citing paper starts from the work, or adapts or extends it.
    aliases: [Extension, PBas, PModi, Basis]
    cito: extends
  - name: Future
    definition: The work is named as a direction for later research.
    aliases: [FutureWork]
    cito: citesAsPotentialSolution
mappings:
  jurgens6:
    lossy: Weaknesses stay in Background, where jurgens6 has them in CompareOrContrast.
    labels:
      Background: Background
      CompareOrContrast: CompareOrContrast
      Similar: CompareOrContrast
      Motivation: Motivation
      Uses: Uses
      Extends: Extends
      Future: Future

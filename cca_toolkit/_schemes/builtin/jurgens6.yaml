format: 1
name: jurgens6
description: The six functions of ACL-ARC (Jurgens et al. 2018).
labels:
  - name: Background
    definition: The work gives information about the field.
    aliases: [Neut, Neutral]
    cito: obtainsBackgroundFrom
  - name: CompareOrContrast
    definition: The citing paper states a likeness to the work, a difference from it or a weakness of it.
    aliases: [ComOrCon, Compare, Comparison]
    cito: discusses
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
  scicite:
    lossy: All comparisons become Result, those of methods too.
    labels:
      Background: Background
      CompareOrContrast: Result
      Motivation: Background
      Uses: Method
      Extends: Method
      Future: Background

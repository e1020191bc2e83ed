format: 1
name: multicite
description: Seven intents, of which a citation may have several (Lauscher et al. 2022).
multi_label: true
labels:
  - name: Background
    definition: The work gives information about the field.
    aliases: [Neut, Neutral]
    cito: obtainsBackgroundFrom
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
  - name: Similarities
    definition: The citing paper and the work are alike in goal, method or result.
    aliases: [PSim, Similarity, Similar]
    cito: citesAsRelated
  - name: Differences
    definition: The citing paper and the work differ in goal, method or result.
    aliases: [Difference]
    cito: discusses
  - name: FutureWork
    definition: The work is named as a direction for later research.
    aliases: [Future]
    cito: citesAsPotentialSolution

format: 1
name: scicite
description: The three intents of SciCite (Cohan et al. 2019).
labels:
  - name: Background
    definition: The work gives context for a problem, concept or approach.
    aliases: [Neut, Neutral]
    cito: obtainsBackgroundFrom
  - name: Method
    definition: The citing paper uses a method, tool, data set or definition from the work.
    aliases: [Methods, Uses, Usage]
    cito: usesMethodIn
  - name: Result
    definition: The citing paper's findings are compared with those of the work.
    aliases: [Results, ResultComparison]
    cito: discusses

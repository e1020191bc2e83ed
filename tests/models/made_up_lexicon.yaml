standalone: true
rules:
  - {id: tool, label: Tool, confidence: 0.9, scope: sentence, patterns: [we use|applied]}
  - {id: rival, label: Rival, confidence: 0.9, scope: sentence, patterns: [unlike|differs]}
  - {id: lore, label: Lore, confidence: 0.9, scope: sentence, patterns: [long|lost]}

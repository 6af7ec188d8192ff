title: Quiz
generate: {points: 4}
rules: [single, average]
decimals: 2
detail: answers
documents: [exam]
questions:
  - {ask: linkage, between: [[A, B], [C, D]], rules: [average], choices: 4}
  - {ask: solve, rules: [single]}

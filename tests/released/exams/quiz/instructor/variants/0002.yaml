title: Quiz
form: 0002
labels: [A, B, C, D]
points:
  - [0, 1]
  - [7, 8]
  - [6, 1]
  - [8, 0]
rules: [single, average]
decimals: 2
ward_scale: delta
ties: first
detail: answers
documents: [exam]
paper: a4
questions:
  - ask: linkage
    between: [[A, B], [C, D]]
    rules: [average]
    choices: 4
  - ask: solve
    rules: [single]

title: Quiz
form: 0001
labels: [A, B, C, D]
points:
  - [7, 5]
  - [9, 6]
  - [7, 2]
  - [0, 7]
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

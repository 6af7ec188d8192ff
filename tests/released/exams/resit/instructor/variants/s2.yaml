title: Quiz
form: s2
student: "Second Student"
labels: [A, B, C, D]
points:
  - [7, 4]
  - [0, 8]
  - [8, 9]
  - [7, 5]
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

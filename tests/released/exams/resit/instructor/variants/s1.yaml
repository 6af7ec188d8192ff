title: Quiz
form: s1
student: "First Student"
labels: [A, B, C, D]
points:
  - [5, 5]
  - [6, 2]
  - [7, 9]
  - [4, 2]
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

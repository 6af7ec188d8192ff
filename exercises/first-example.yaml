title: Four shops
summary: The smallest complete lesson, and the example in the README.
level: Introductory
points:
  A: [0, 0]
  B: [2, 1]
  C: [5, 5]
  D: [6, 2]
rules: [single, complete]
cuts: [{k: 2}]
questions: [{ask: next_merge, after: 1}]

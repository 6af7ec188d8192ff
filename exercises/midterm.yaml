# Parts under one story, a matrix to fill in, a tree to draw and one to read.
title: Midterm on hierarchical clustering
summary: A sample paper in parts, with its key.
duration: 30 minutes
instructions: Closed book. You may use a calculator.
labels: [Ash, Birch, Cedar, Elm, Fir]
features: [Height (m), Crown (m)]
generate: {points: 5, range: [[8, 20], [3, 9]]}
metric: manhattan
rules: [complete]
decimals: 1
omit: [plot]
documents: [exam, key]
questions:
  - prompt: A forester measures five trees.
    parts:
      - {ask: distances, marks: 2}
      - {ask: matrix, marks: 2}
      - {ask: draw, marks: 4}
  - prompt: A colleague has clustered six other trees.
    points: {P: [9, 3], Q: [10, 4], R: [13, 4], S: [18, 8], T: [19, 6], U: [14, 9]}
    rules: [average]
    provide: [dendrogram]
    parts:
      - {ask: cut, k: 3, marks: 1}
      - {ask: cophenetic, between: [P, R], marks: 1}
  - prompt: Under which rules can a merge be lower than the one before it?
    options: [Single, Centroid, Median, Ward]
    right: [b, c]
    answer: The centre of a merged cluster can lie nearer to a third cluster than its two parts lay to each other.
    marks: 2

# `showwork exam exercises/quiz.yaml --variants 30` draws other points for each student.
# `showwork build` publishes only a sample paper, without its key.
title: Linkage quiz
summary: A sample paper on single, complete and average linkage.
duration: 20 minutes
generate: {points: 5, range: [0, 9], require: [rules_differ]}
rules: [single, complete, average]
decimals: 2
documents: [exam]
questions:
  - parts:
      - {ask: distances, marks: 2}
      - {ask: matrix, rules: [complete], marks: 2}
      - {ask: draw, rules: [complete], marks: 3}
  - {ask: cut, k: 2, rules: [single], provide: [dendrogram], marks: 1}
  - prompt: Which rule takes the largest distance between two clusters?
    options: [Single linkage, Complete linkage, Average linkage]
    right: b
    marks: 1

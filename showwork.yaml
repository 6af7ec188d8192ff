# The course in exercises/, from its simplest lesson on.
order:
  - first-example
  - distance-matrix
  - similarities
  - eight-people
  - four-profiles
  - tie
  - chaining
  - standardizing
  - inversion
  - quiz

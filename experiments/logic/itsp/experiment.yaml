# Five folds of the pairs. A fold leaves about seven pairs a problem to retrieve from, and few to train on.
corpus: ../../../corpora/itsp
folds: [0]
systems:
  transfer: { backend: transfer }
  neural: { preset: logic, config: { training: { steps: 150 } }, tutor: { maxRuns: 20 } }

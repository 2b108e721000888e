# The shipped system's network, mutations, proposers and guards, trained afresh for each of Prutor's five folds.
# labels/README.md says how to make the corpus.
corpus: ../../corpora/prutor-labelled
examples: ../../runs/examples
jobs: 2
top: 1
systems:
  fast:
    preset: fast
    config:
      data: { corruptions: 9000 }
      training: { steps: 1100, warmupSteps: 60, saveEvery: 550 }
  delete-line: { backend: delete-line }

# The two published designs on Prutor's fold 4, with the same corruptions and half an hour of one core each for their steps.
# labels/README.md says how to make the corpus.
corpus: ../../corpora/prutor-labelled
examples: ../../runs/examples
folds: [4]
jobs: 2
top: 1
systems:
  paper:
    preset: paper
    config:
      data: &data { corruptions: 20000 }
      input: { programTokens: 400, maxTokens: 512 }
      model: { width: 128, feedForwardWidth: 512, dropout: 0.1 }
      training:
        steps: 5700
        batchSize: 16
        chunkTokens: 8200
        learningRate: 0.002
        warmupSteps: 200
        schedule: linear
        saveEvery: 950
  deepfix:
    preset: deepfix
    config:
      data: *data
      model: { width: 128, feedForwardWidth: 32, encoderLayers: 2, decoderLayers: 2, dropout: 0.1 }
      training: { steps: 10800, batchSize: 16, learningRate: 0.005, warmupSteps: 50, schedule: linear, saveEvery: 1800 }
  delete-line: { backend: delete-line }

# Five folds over all of Prutor's broken programs. Each model trains for at most four minutes on one core, on the same
# examples. docs/results.md says how the two baselines were shrunk.
corpus: ../../corpora/prutor
examples: ../../runs/examples
jobs: 2
systems:
  fast:
    preset: fast
    config:
      data: &data { corruptions: 9000 }
      training: { steps: 270, warmupSteps: 25, saveEvery: 90, chunkTokens: 4000 }
      search: { maxCompiles: 100, tokenCost: 0.4, stallCost: 1, refund: 0, siblingCost: 0, repeatCost: 0 }
  paper:
    preset: paper
    config:
      data: *data
      input: { programTokens: 380, maxTokens: 384 }
      model: { width: 64, feedForwardWidth: 128, heads: 2, encoderLayers: 2, decoderLayers: 2, dropout: 0 }
      training: { steps: 2100, batchSize: 8, learningRate: 0.003, warmupSteps: 100, schedule: linear, saveEvery: 700 }
  deepfix:
    preset: deepfix
    config:
      data: *data
      model: { width: 64, feedForwardWidth: 16, encoderLayers: 2, decoderLayers: 1, dropout: 0 }
      training: { steps: 2700, batchSize: 16, learningRate: 0.01, warmupSteps: 50, schedule: linear, saveEvery: 900 }
  delete-line:
    backend: delete-line

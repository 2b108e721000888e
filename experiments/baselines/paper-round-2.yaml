# For `tutorfix train --preset paper --from`: more steps for experiment.yaml's `paper`, on the same corruptions.
data: { corruptions: 20000 }
input: { programTokens: 400, maxTokens: 512 }
model: { width: 128, feedForwardWidth: 512, dropout: 0.1 }
training:
  steps: 4800
  batchSize: 16
  chunkTokens: 8200
  learningRate: 0.0015
  warmupSteps: 100
  schedule: linear
  saveEvery: 1600

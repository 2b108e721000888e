# The fast preset, cut down to a few minutes of training.
data: { corruptions: 6000, realShare: 0.12 }
training: { steps: 300, warmupSteps: 25, saveEvery: 300 }
search: { tokenCost: 0.4 }

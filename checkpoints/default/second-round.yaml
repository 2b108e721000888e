# The second round of the shipped model's training. README.md has the commands.
seed: 2
data:
  corruptions: 90000
  borrowedShare: 0.4
  variedShare: 0.2
  fixedShare: 0.35
  realShare: 0.1
training:
  learningRate: 0.002

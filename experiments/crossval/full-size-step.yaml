# For `tutorfix train --preset paper --config`: one step of the published size, with its batch of 128.
data: { corruptions: 300, validationShare: 0.01 }
training: { steps: 1 }

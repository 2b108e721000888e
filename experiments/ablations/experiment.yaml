# The network alone, trained on TRACER's training part and measured against the students' own fixes.
corpus: ../../corpora/tracer
examples: ../../runs/examples
jobs: 2
top: 1
systems:
  fast:
    seeds: [1, 2]
    config: &budget
      data: { corruptions: 5000, realShare: 0.3 }
      training: { steps: 500, warmupSteps: 40, saveEvery: 500 }
      search: { proposers: [model] }
  k-0: { config: { <<: *budget, retrieval: { count: 0 } } }
  k-10: { config: { <<: *budget, retrieval: { count: 10 } } }
  no-attention: { config: { <<: *budget, model: { attention: false } } }
  depth-2: { config: { <<: *budget, model: { encoderLayers: 2, decoderLayers: 1 } } }
  embedding-32: { config: { <<: *budget, model: { embeddingWidth: 32 } } }
  raw-diagnostics: { config: { <<: *budget, input: { normalizeErrors: false } } }
  k-1: { config: { <<: *budget, retrieval: { count: 1 } } }
  depth-6: { config: { <<: *budget, model: { encoderLayers: 6, decoderLayers: 3 } } }

# A small local LLM beside the shipped model, on the same 40 programs of TRACER's test part.
corpus: ../../corpora/tracer
sample: 40
top: 1
systems:
  shipped: { checkpoint: ../../checkpoints/default }
  granite:
    llm:
      endpoint: http://localhost:8080/v1
      model: granite-3.3-2b-instruct-Q4_0
      tries: 2
      maxTokens: 1024
      concurrency: 1
  shipped-then-granite: { cascade: [shipped, granite] }
  delete-line: { backend: delete-line }

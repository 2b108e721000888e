# A small local LLM beside the shipped model, on the same 100 programs of fold 4.
corpus: ../../corpora/prutor
folds: [4]
sample: 100
systems:
  neural:
    checkpoint: ../../checkpoints/default
  smollm2:
    llm:
      {
        endpoint: 'http://127.0.0.1:8080/v1',
        model: SmolLM2-1.7B-Instruct-Q4_0,
        tries: 2,
        maxTokens: 1024,
        concurrency: 1,
      }
  delete-line:
    backend: delete-line

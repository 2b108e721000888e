# LSGen and two baselines on a small local LLM, which is also the judge. Lab 2 has its authors' annotations.
corpus: ../../../corpora/c-pack-ipas
test: year-1/lab02
sample: 12
judge: { endpoint: &endpoint 'http://127.0.0.1:8080/v1', model: &model granite-3.3-2b-instruct-Q4_0, maxTokens: 4 }
systems:
  noref:
    llm: &llm { endpoint: *endpoint, model: *model, maxTokens: 500, concurrency: 1 }
    tutor: { method: noref }
  par: { llm: *llm, tutor: { method: par, count: 2 } }
  lsgen-base: { llm: *llm, tutor: { method: lsgen-base, count: 2 } }
  lsgen: { llm: *llm, tutor: { method: lsgen, count: 2 } }

# experiment.yaml with an LLM, whose server you start and name here. The two share their finished cells.
corpus: ../../corpora/tracer
out: ../../runs/own-model
sample: 20
top: 1
systems:
  tutorfix: { checkpoint: ../../checkpoints/default }
  smollm2:
    train: python3 model.py train {data} {model} --seed {seed} --steps 16
    command: python3 model.py answer {model}
    config: { data: { corruptions: 600 } }
  llm: { llm: { endpoint: 'http://localhost:8080/v1', model: NAME, tries: 2, maxTokens: 1024 } }
  tutorfix-then-llm: { cascade: [tutorfix, llm], unsureBelow: 0.5 }

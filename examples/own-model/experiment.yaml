# A Python model beside the shipped one, at a budget of a few minutes on a CPU. docs/backends.md explains it.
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
  tutorfix-then-smollm2: { cascade: [tutorfix, smollm2], unsureBelow: 0.5 }
  floor: { backend: delete-line }

# Year 4's wrong submissions, against years 1-3 without its students.
corpus: ../../../corpora/c-pack-ipas
test: year-4
systems:
  transfer: { backend: transfer }
  neural: { preset: logic, tutor: { maxRuns: 20 } }

#!/usr/bin/env bash
# Prints the wall time, in seconds, of five fresh `repair` processes for each example on each runtime.
set -euo pipefail
cd "$(dirname "$0")/../.."
TIMEFORMAT=%2R
for runtime in wasm native; do
  for file in examples/*.c; do
    times=$(for _ in 1 2 3 4 5; do { time node dist/cli/main.js repair "$file" --runtime "$runtime" &>/dev/null; } 2>&1; done)
    echo "$runtime $file $(sort -n <<<"$times" | xargs)"
  done
done

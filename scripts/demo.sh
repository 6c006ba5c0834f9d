#!/usr/bin/env bash
# Sets boardlab up and runs one experiment on maps and one on engines.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh

experiments=(carcassonne-priors depth-ladder)
for name in "${experiments[@]}"; do
    echo
    # A folder of the demo's own, so that running it afresh replaces nobody's work.
    build/boardlab run "$name" -o "results/demo/$name" --force
done

echo
echo "Open these pages; the same figures are in figures/ beside each:"
for name in "${experiments[@]}"; do
    echo "  $PWD/results/demo/$name/report.html"
done

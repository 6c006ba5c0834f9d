#!/usr/bin/env bash
# The measured parts of the pages on WFC: calibration, and the comparison with the original.
set -euo pipefail
corpus=${BOARDLAB_SHARED:-../shared}/wfc/corpus

{
    echo '```yaml'
    build/boardlab calibrate carcassonne-priors --target grass=45% monastery=0.1
    echo '```'
} | scripts/splice.sh docs/calibration.md example

if [[ -d $corpus ]]; then
    { echo && scripts/check-calibration.sh 12; } | scripts/splice.sh docs/calibration.md feasible
    scripts/validate-wfc.sh "$corpus" >/dev/null
else
    echo "Skipping the tables that need the original's corpus: $corpus is absent" >&2
fi

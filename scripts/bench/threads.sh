#!/usr/bin/env bash
# Whole runs on one thread and on two, in turn, from the start to a whole results.h5.
# Usage: scripts/bench/threads.sh [ROUNDS [wfc|ladder]]
set -euo pipefail
export LC_ALL=C
boardlab=${BOARDLAB:-$(dirname "$0")/../../build/boardlab}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# seconds THREADS RUN ARGUMENT...
seconds() {
    rm -rf "$work/run"
    local start=$EPOCHREALTIME
    "$boardlab" run "${@:2}" -j "$1" -o "$work/run" --quiet --no-report >/dev/null
    awk "BEGIN {print $EPOCHREALTIME - $start}"
}

# compare NAME RUN ARGUMENT...: prints the round with the median ratio, and the range of them all.
compare() {
    for ((round = 0; round < rounds; round++)); do
        echo "$(seconds 1 "${@:2}") $(seconds 2 "${@:2}")"
    done | awk '{print $1 / $2, $0}' | sort -n | awk -v name="$1" '{ratio[NR] = $1; one[NR] = $2; two[NR] = $3}
        END {m = int((NR + 1) / 2)
             printf "%s: %.2f s on one thread and %.2f s on two: %.2fx (%.2f to %.2f over %d rounds)\n",
                 name, one[m], two[m], ratio[m], ratio[1], ratio[NR], NR}'
}

rounds=${1:-5}
[[ ${2:-wfc} != wfc ]] || compare carcassonne-priors carcassonne-priors --set trials=5000
[[ ${2:-ladder} != ladder ]] || compare depth-ladder depth-ladder --set trials=100

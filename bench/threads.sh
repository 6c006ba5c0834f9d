#!/usr/bin/env bash
# Whole runs on one thread against two, by the wall clock, from the start to a whole results.h5.
# Usage: bench/threads.sh [ROUNDS [wfc|ladder]]
set -euo pipefail
# shellcheck source=bench/pairs.sh
source "$(dirname "$0")/pairs.sh"

run_on() { "$boardlab" run "$experiment" --set "trials=$trials" -j "$1" -o "$work/out" -q --no-report; }
one_thread() { run_on 1; }
two_threads() { run_on 2; }

for which in ${2:-wfc ladder}; do
    case $which in
    wfc) experiment=carcassonne-priors trials=4000 ;;
    ladder) experiment=depth-ladder trials=30 ;;
    *) echo "usage: $0 [ROUNDS [wfc|ladder]]" >&2 && exit 2 ;;
    esac
    median_ratio "threads_$which" "${1:-9}" one_thread two_threads
done

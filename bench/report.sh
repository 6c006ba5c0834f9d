#!/usr/bin/env bash
# `report` of carcassonne-priors against another build of boardlab, by the wall clock, on one core and
# on two. Both draw one result, of a tenth of the trials. Usage: bench/report.sh OTHER [ROUNDS]
set -euo pipefail
# shellcheck source=bench/pairs.sh
source "$(dirname "$0")/pairs.sh"
other=${1:?usage: $0 OTHER [ROUNDS]}

"$other" run carcassonne-priors --set trials=2000 -o "$work/run" -q --no-report >/dev/null
ours() { taskset -c "$cores" "$boardlab" report "$work/run" -o "$work/out"; }
theirs() { taskset -c "$cores" "$other" report "$work/run" -o "$work/out"; }
cores=0
median_ratio report "${2:-5}" ours theirs
cores=0,1
median_ratio report_two_cores "${2:-5}" ours theirs

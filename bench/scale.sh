#!/usr/bin/env bash
# Large runs, each beside one of a tenth the work: processor time and peak memory for `run` with its
# summary and report, and time for `report` alone, on one thread. Needs GNU time.
# Usage: bench/scale.sh [maps|games|points|report]...
set -euo pipefail
# shellcheck source=bench/pairs.sh
source "$(dirname "$0")/pairs.sh"
export OMP_NUM_THREADS=1

# measure WORK EXPERIMENT
measure() {
    rm -rf "$work/out"
    echo "$2" >"$work/large.yaml"
    env time -f '%U %S %M' -o "$work/run" "$boardlab" run "$work/large.yaml" -o "$work/out" -q >/dev/null
    env time -f '%U %S %M' -o "$work/report" "$boardlab" report "$work/out" 2>/dev/null
    paste "$work"/{run,report} | awk -v work="$1" \
        '{printf "| %s | %.1f | %.1f | %.0f |\n", work, $1 + $2, $4 + $5, ($3 > $6 ? $3 : $6) / 1024}'
}

maps() {
    measure "$2 maps of 4x4" "{kind: wfc, trials: $1, tileset: carcassonne-roads, size: 4,
        sweep: {weights.grass: {from: 1, to: 10, steps: 10}}}"
}

games() {
    measure "$2 games at depths 1 and 2" "{kind: tournament, trials: $1, game: international,
        engines: [{type: alphabeta, depth: [1, 2]}], openings: {random_plies: 12}}"
}

points() {
    measure "$2 points of 100 maps of 8x8" "{kind: wfc, trials: 100, tileset: carcassonne,
        size: 8, periodic: true, sweep: {scale.city: {from: 0.01, to: 10, steps: 100, scale: log},
        scale.road: {from: 0.01, to: 10, steps: $1, scale: log}}}"
}

echo "| Work | Run and report, s | Report alone, s | Peak memory, MB |"
echo "|---|--:|--:|--:|"
(($#)) || set -- maps games points report
for part; do
    case $part in
    maps)
        maps 100000 1,000,000
        maps 1000000 10,000,000
        ;;
    games)
        games 50000 100,000
        games 500000 1,000,000
        ;;
    points)
        points 10 1,000
        points 100 10,000
        ;;
    report) measure "100,000 maps of 32x32" "{kind: wfc, trials: 10000, size: 32,
        tileset: carcassonne-roads, sweep: {weights.grass: {from: 1, to: 10, steps: 10}}}" ;;
    *) echo "unknown part: $part" >&2 && exit 2 ;;
    esac
done

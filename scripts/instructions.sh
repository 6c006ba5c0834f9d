#!/usr/bin/env bash
# The gate for speed: counts the instructions of each case in bench/instructions.c under callgrind,
# and fails if one differs by more than 2% from results/baselines/instructions.txt. A fall fails
# too, since it would hide a later rise. `scripts/instructions.sh --renew` stores the counts.
#
# Only boardlab's own code is counted, so the libraries' versions do not matter. The compiler and
# the processor path do: where they are not the stored ones, the counts are shown and not judged.
set -euo pipefail
export LC_ALL=C
root=$(realpath "$(dirname "$0")/..")
build=$(realpath -e "${BUILD:-$root/build}")
stored=$root/results/baselines/instructions.txt
(($# == 0)) || [[ $* == --renew ]] || { echo "usage: $0 [--renew]" >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

valgrind --quiet --tool=callgrind --dump-before='end_stretch*' --compress-strings=no \
    --callgrind-out-file="$work/counts" "$build/bench_instructions" >"$work/names"

# The line after "calls=" holds the cost of the function called, which is counted where it lies.
own_instructions() {
    awk '/^ob=/ { own = /\/bench_instructions$/ }
         /^calls=/ { getline; next }
         own && /^[0-9+*-]/ { sum += $2 }
         END { printf "%.0f\n", sum }' "$1"
}

stretch=0
{
    read -r made_by && echo "# $made_by"
    while read -r name; do
        stretch=$((stretch + 1))
        [[ $name == - ]] || echo "$name $(own_instructions "$work/counts.$stretch")"
    done
} <"$work/names" >"$work/fresh"

if (($#)); then
    tee "$stored" <"$work/fresh"
elif [[ $(head -n 1 "$stored") != "# $made_by" ]]; then
    cat "$work/fresh"
    echo "Not judged: the stored counts are from $(sed -n '1s/^# //p' "$stored")."
else
    awk 'FNR == 1 { next }
         NR == FNR { was[$1] = $2; next }
         {
             change = was[$1] ? 100 * ($2 / was[$1] - 1) : 100
             differs = change > 2 || change < -2
             printf "%-12s %10d instructions, %+.2f%%%s\n", $1, $2, change, differs ? "  DIFFERS" : ""
             failed += differs
             delete was[$1]
         }
         END {
             for (name in was) { print name " is stored, and was not counted"; failed++ }
             if (failed) print "If that is meant, run scripts/instructions.sh --renew."
             exit failed > 0
         }' "$stored" "$work/fresh"
fi

# shellcheck shell=bash
# What the benchmarks of whole commands share. It sets $boardlab and $work, a scratch folder.
export LC_ALL=C
# shellcheck disable=SC2034
boardlab=${BOARDLAB:-$(dirname "$0")/../build/boardlab}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# timed COMMAND...: prints its seconds by the wall clock, as user and in the system. $work/out is
# removed first, for the command to write to.
timed() {
    local TIMEFORMAT='%R %U %S'
    rm -rf "$work/out"
    { time "$@" >"$work/log" 2>&1; } 2>&1 || { cat "$work/log" >&2 && exit 1; }
}

# median_ratio KEY ROUNDS FIRST SECOND: runs two commands in turn. The figure is the median of the
# first's time over the second's. The cores kept busy tell a wait of ours from a slow machine.
median_ratio() {
    local round first second
    for ((round = 0; round < $2; round++)); do
        first=$(timed "$3")
        second=$(timed "$4")
        echo "$first $second"
    done >"$work/times"
    awk '{ printf "%.3f: %.2f s with %.2f cores busy, against %.2f s with %.2f\n",
               $1 / $4, $1, ($2 + $3) / $1, $4, ($5 + $6) / $4 }' "$work/times" | sort -n |
        awk -v key="$1" '{ print; ratio[NR] = $1 }
            END { printf "figure %s %.2f\n", key, (ratio[int((NR + 1) / 2)] + ratio[int(NR / 2) + 1]) / 2 }'
}

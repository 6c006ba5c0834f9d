#!/usr/bin/env bash
# Kills runs with SIGKILL at seeded random moments, and checks that results.h5 is only ever whole
# and that the same command always ends with the digest of an unbroken run. Every other kill waits
# for the final write to begin. Usage: scripts/kill-test.sh [KILLS [SEED [TRIALS]]]
set -euo pipefail
kills=${1:-200}
RANDOM=${2:-1}
trials=${3:-4000}
boardlab=${BOARDLAB:-$(dirname "$0")/../build/boardlab}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/e.yaml" <<YAML
kind: wfc
trials: $trials
tileset: carcassonne
size: 12
sweep: {scale.city: [0.1, 0.5, 2]}
YAML
run=("$boardlab" run "$work/e.yaml" -q --no-report -j 2 -o)

microseconds() { echo "${EPOCHREALTIME/[.,]/}"; }
pause() { sleep "$(($1 / 1000000)).$(printf %06d $(($1 % 1000000)))"; }
is_writing() { compgen -G "$work/run/results.h5.$1.tmp" >/dev/null; }
check() {
    [[ $("$boardlab" show "$work/run/results.h5" --digest) == "$digest" ]] ||
        { echo "after kill $killed, results.h5 is not that of an unbroken run" >&2 && exit 1; }
}

start=$(microseconds)
"${run[@]}" "$work/whole" >/dev/null
length=$(($(microseconds) - start))
digest=$("$boardlab" show "$work/whole" --digest)

killed=0 in_write=0 finished=0
for ((try = 0; killed < kills; try++)); do
    ((try < 20 * kills)) || { echo "the runs end too soon to be killed" >&2 && exit 1; }
    "${run[@]}" "$work/run" >/dev/null &
    pid=$!
    if ((try % 2)); then
        until is_writing $pid || ! kill -0 $pid 2>/dev/null; do :; done
        pause $((RANDOM * length / 32768 / 20))
    else
        pause $((RANDOM * length / 32768))
    fi
    kill -KILL $pid 2>/dev/null || true
    status=0
    wait $pid 2>/dev/null || status=$?
    ((status == 0 || status == 137)) || { echo "a run failed with status $status" >&2 && exit 1; }
    killed=$((killed + (status == 137)))
    if is_writing $pid; then in_write=$((in_write + 1)); fi
    if [[ -e $work/run/results.h5 ]]; then check; fi
    if ((try % 2 || status == 0 || killed == kills)); then
        "${run[@]}" "$work/run" >/dev/null
        check
        rm -r "$work/run"
        finished=$((finished + 1))
    fi
done
echo "$killed kills, $in_write of them in the final write; all $finished resumed runs gave $digest"

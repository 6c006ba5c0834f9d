#!/usr/bin/env bash
# The regression gate: runs each experiment in results/baselines/ and compares it, exactly, with the
# result stored beside it. `scripts/baselines.sh --renew` replaces the stored results.
set -euo pipefail
boardlab=$(realpath "${BOARDLAB:-$(dirname "$0")/../build/boardlab}")
cd "$(dirname "$0")/../results/baselines"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The command line is stored with a result, so it names no folder of this machine.
cp ./*.yaml "$work"

status=0
for file in *.yaml; do
    name=${file%.yaml}
    (cd "$work" && "$boardlab" run "$file" -o "$name" --quiet --no-report >/dev/null)
    if [[ ${1:-} == --renew ]]; then
        cp "$work/$name/results.h5" "$name.h5"
    elif findings=$("$boardlab" compare --strict "$name.h5" "$work/$name") &&
        [[ $("$boardlab" show "$name.h5" --digest) == $("$boardlab" show "$work/$name" --digest) ]]; then
        echo "$name: same digest"
    else
        printf '%s differs from its baseline:\n%s\n' "$name" "$findings" >&2
        status=1
    fi
done
exit $status

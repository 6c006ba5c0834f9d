#!/usr/bin/env bash
# Runs the benchmarks, and writes the table of main figures in docs/reference/performance.md.
#
# Usage: scripts/bench.sh [NAME]...
#
# With no NAME, all of them run. The name "main" stands for those that the table needs. A row that is
# not measured keeps its figure and its date. Build them first: cmake --build build
#
# Peers are given in the environment, as absolute paths. Each source in bench/ says how it calls its own.
#   WFC_CORPUS   mxgmn's WaveFunctionCollapse, with its tilesets/ and samples/
#   FAST_WFC     fast-wfc, for bench/wfc.c
#   MOBYDAM      MobyDam's perft, for bench/perft.c
#   SCAN         Scan, which is started in its own folder
#   RELEASED     the first release of boardlab (commit 11054a4), for bench/report.sh
#   PY_DRAUGHTS  a checkout of py-draughts, for bench/python.py
#   FASTCHESS    fastchess, for bench/referee.c
#   DEBROGLIE    DeBroglie's benchmarks, for bench/constraints.c; with CASTLE_MODEL, its
#                CastleModel.cs, for bench/cubes.c
#   SYNTHESIS    model-synthesis, for bench/finishing.c
#   SYNTHESIS_CUBES  the same for bench/cubes.c, with its examples in SYNTHESIS_MODELS
# BUILD is the folder of the programs, and PAGE the page to write to.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
build=$(realpath -e "${BUILD:-$root/build}")
page=${PAGE:-$root/docs/reference/performance.md}
export BOARDLAB=$build/boardlab

main=(whole overlapping single size perft variants nodes threads report serial)
others=(tiled priors finishing cubes constraints grids posterior games evaluation python referee
    collector scale)

# A benchmark prints "figure KEY NUMBER". Here are its name, that key, the work and the figure's words.
rows() {
    cat <<'ROWS'
whole|maps_whole_run|Five small tiled cases: a whole `run`, against fast-wfc's solver alone|%sx as fast
overlapping|maps_overlapping|Six overlapping cases, against fast-wfc|%sx as fast
overlapping|maps_lake|Lake alone, against fast-wfc|%sx as fast
single|maps_single_in_order|One map at a time with trials in order, against eight side by side|%s of the time
single|maps_single_out_of_order|One map at a time with trials in any order, against the same|%s of the time
size|maps_size|A cell at 1024x1024, against one at 64x64|%s of the time
perft|perft|International perft through the functions that engines call, against MobyDam|%sx as fast
variants|slowest_variant|The slowest variant's nodes a second in `alphabeta`, against international's|%s of the rate
nodes|strong_vs_peer|`strong`'s nodes a second, against Scan's with its weights|%sx as many
threads|threads_wfc|`carcassonne-priors` on two threads, against one|%sx as fast
threads|threads_ladder|`depth-ladder` on two threads, against one|%sx as fast
serial|serial|The serial share of `carcassonne-priors`|%s%%
serial|appending|Its share for appending to the journal, which threads take in turn|%s%%
serial|cores_64|That run on 64 cores against one, as those shares predict|%sx as fast
serial|cores_1000|The same on 1,000 cores|%sx as fast
report|report|The report of `carcassonne-priors`, against the first release|%s of the time
report|report_two_cores|The same on two cores|%s of the time
ROWS
}

# given VARIABLE...: whether all are set. If not, it says what is left out.
given() {
    local name
    for name; do
        [[ ${!name:-} ]] || { echo "Left out: what needs $name." && return 1; }
    done
}

benchmark() {
    case $1 in
    whole | overlapping | single | tiled)
        ! given WFC_CORPUS || "$build/bench_wfc" --corpus "$WFC_CORPUS" ${FAST_WFC:+--peer "$FAST_WFC"} "$1"
        ;;
    size) "$build/bench_wfc" size ;;
    perft) "$build/bench_perft" international ${MOBYDAM:+"$MOBYDAM"} ;;
    variants) "$build/bench_engines" variants ;;
    nodes) env -C "$(dirname "${SCAN:-.}")" "$build/bench_engines" nodes ${SCAN:+"$SCAN"} ;;
    threads) "$root/bench/threads.sh" ;;
    report) ! given RELEASED || "$root/bench/report.sh" "$RELEASED" ;;
    serial) "$build/bench_serial" ;;
    priors) "$build/bench_wfc" priors run ;;
    finishing)
        given WFC_CORPUS || return 0
        "$build/bench_finishing" "$WFC_CORPUS"
        ! given SYNTHESIS || "$build/bench_finishing" "$WFC_CORPUS" "$SYNTHESIS"
        ;;
    cubes)
        ! given SYNTHESIS_MODELS SYNTHESIS_CUBES || "$build/bench_cubes" synthesis "$SYNTHESIS_MODELS" "$SYNTHESIS_CUBES"
        ! given CASTLE_MODEL DEBROGLIE || "$build/bench_cubes" debroglie "$CASTLE_MODEL" "$DEBROGLIE"
        ;;
    constraints)
        "$build/bench_constraints" dungeon restart backtrack backjump repair
        "$build/bench_constraints" kinds
        ! given DEBROGLIE || "$build/bench_constraints" debroglie "$DEBROGLIE"
        ;;
    grids)
        "$build/bench_grids" hex
        "$build/bench_grids" memory
        ;;
    posterior | evaluation) "$build/bench_$1" ;;
    games) "$build/bench_engines" ;;
    python) PYTHONPATH=$build/python${PY_DRAUGHTS:+:$PY_DRAUGHTS} python3 "$root/bench/python.py" "$build" ;;
    referee) "$build/bench_referee" ${FASTCHESS:+"$FASTCHESS"} ;;
    collector) for bytes in 100 20000 2000000; do mpirun --oversubscribe -n 5 "$build/bench_collector" $bytes; done ;;
    scale) "$root/bench/scale.sh" ;;
    esac
}

# From the figures in a file, and for the other rows from the page.
table() {
    local measured name key work words number
    measured="$(date +%F), $(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo | grep . || uname -m)"
    printf '\n| Work | Figure | Name | Measured |\n|---|--:|---|---|\n'
    rows | while IFS='|' read -r name key work words; do
        number=$(awk -v key="$key" '$1 == "figure" && $2 == key { number = $3 } END { print number }' "$1")
        if [[ $number ]]; then
            # shellcheck disable=SC2059
            printf "| %s | $words | \`%s\` | %s |\n" "$work" "$number" "$name" "$measured"
        else
            grep -F -m 1 "| $work |" "$page" || echo "| $work | | \`$name\` | Not yet |"
        fi
    done
}

names=()
(($#)) || set -- main "${others[@]}"
for name; do
    if [[ $name == main ]]; then
        names+=("${main[@]}")
    elif printf '%s\n' "${main[@]}" "${others[@]}" | grep -Fx -e "$name" >/dev/null; then
        names+=("$name")
    else
        echo "$0: no benchmark is named \"$name\". There are: main ${main[*]} ${others[*]}" >&2 && exit 2
    fi
done

output=$(mktemp)
trap 'rm -f "$output"' EXIT
failed=()
for name in "${names[@]}"; do
    printf '\n== %s (%d s in)\n' "$name" $SECONDS
    # Not as a condition, within which a failure would not stop the benchmark.
    set +e
    (set -e && benchmark "$name") | tee "$output"
    status=$?
    set -e
    if ((status)); then
        failed+=("$name")
    else
        table "$output" | "$root/scripts/splice.sh" "$page" figures
    fi
done
((${#failed[@]} == 0)) || { echo "These failed, and their rows are as they were: ${failed[*]}" >&2 && exit 1; }

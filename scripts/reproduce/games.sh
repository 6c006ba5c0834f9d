#!/usr/bin/env bash
# The measured tables of docs/reference/engine-strength.md and statistics.md.
# shellcheck disable=SC2016 # the backquotes are Markdown
set -euo pipefail
export LC_ALL=C PATH=$PWD/build:$PATH
out=results/reproduce
mkdir -p $out
run() { boardlab run "$1" -o "$out/$1" --force --quiet --no-report >/dev/null; }

# table EXPERIMENT TABLE PROGRAM: runs awk over the rows, in which get(NAME) is a cell and
# elo(SIGN) the Elo with its interval.
table() {
    boardlab export "$out/$1" "$2" | awk -F, '
        function get(name) { return $at[name] }
        function elo(sign) {
            return sprintf("%+.0f [%+.0f, %+.0f]", sign * get("elo"),
                           sign * get(sign > 0 ? "elo_low" : "elo_high"),
                           sign * get(sign > 0 ? "elo_high" : "elo_low"))
        }
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }'"$3"
}

run search-features
table search-features pairings '
    BEGIN { print "\n| Engine | Elo against the whole, with 95% interval |\n|---|--:|" }
    { printf "| `%s` | %s |\n", get("opponent"), elo(-1) }' |
    scripts/splice.sh docs/reference/engine-strength.md features

run selective-search
table selective-search pairings '
    BEGIN {
        print "\n| Switch | Game | Limit | Games | Elo, with 95% interval | Verdict |\n|---|---|---|--:|--:|---|"
        split("extensions reductions futility threats aspiration pacing", switches, " ")
    }
    {
        name = switches[get("point") + 1]
        limit = name ~ /reductions|futility/ ? "10,000 nodes" : "3,000 nodes"
        printf "| `%s` | %s | %s | %d | %s | %s |\n", name, name == "futility" ? "othello" : "international",
               name == "pacing" ? "25 ms + 0.1 ms a move" : limit,
               get("wins") + get("draws") + get("losses"), elo(1), get("verdict")
    }' | scripts/splice.sh docs/reference/engine-strength.md switches

run pvs-lead
table pvs-lead pairings '
    BEGIN { print "\n| Game | Against | Wins, draws, losses | Elo, with 95% interval |\n|---|---|--:|--:|" }
    {
        printf "| %s | `%s` | %d-%d-%d | %s |\n", get("point") ? "english" : "international",
               get("opponent"), get("wins"), get("draws"), get("losses"), elo(1)
    }' | scripts/splice.sh docs/reference/engine-strength.md lead

run node-savings
table node-savings summary '
    BEGIN { print "\n| Game | Evaluation of both | `alphabeta` | `pvs` | Share |\n|---|---|--:|--:|--:|" }
    { split(get("engine"), name, "-") }
    name[1] == "alphabeta" { full[name[3]] = get("nodes"); next }
    {
        printf "| %s | `%s` | %.0f | %.0f | %.1f%% |\n", get("case"), name[3], full[name[3]],
               get("nodes"), 100 * get("nodes") / full[name[3]]
    }' | scripts/splice.sh docs/reference/engine-strength.md savings

BOARDLAB_LONG=1 build/tests/stats_coverage >$out/simulations.txt 2>&1
awk -F' +(pairing|rating|first move) +' '
    BEGIN { print "\n| Tournament | Pairing | Joint rating | First move |\n|---|--:|--:|--:|" }
    NF == 4 { printf "| %s | %s | %s | %s |\n", $1, $2, $3, $4 }' $out/simulations.txt |
    scripts/splice.sh docs/reference/statistics.md coverage
awk -F' +warned +' '
    BEGIN { print "\n| Tournament | Warned of |\n|---|--:|" }
    NF == 2 { printf "| %s | %s |\n", $1, $2 }' $out/simulations.txt |
    scripts/splice.sh docs/reference/statistics.md misfit

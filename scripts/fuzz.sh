#!/usr/bin/env bash
# Runs the libFuzzer targets in tests/fuzz/, under ASan and UBSan. Needs clang and its runtime
# (libclang-rt-dev on Debian). Corpora and findings are kept in build-fuzz/.
# Usage: scripts/fuzz.sh [SECONDS EACH [TARGET]...]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-180}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(basename -s .c tests/fuzz/fuzz_*.c | cut -d_ -f2-)

cmake -S . -B build-fuzz --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
    "-DCMAKE_C_FLAGS_DEBUG=-O1 -g1" -DBOARDLAB_FUZZ=ON -DBOARDLAB_MPI=OFF >/dev/null
cmake --build build-fuzz --parallel "$(nproc)" --target "${targets[@]/#/fuzz_}" >/dev/null

for target in "${targets[@]}"; do
    corpus=build-fuzz/corpus/$target
    mkdir -p "$corpus"
    dictionary=tests/fuzz/$target.dict
    case $target in
    settings)
        cp experiments/*.yaml configs/templates/*.yaml "$corpus"
        sed -i 's/samples: [0-9]*/samples: 2/' "$corpus/prior-sensitivity.yaml"
        for file in configs/tilesets/*.yaml configs/templates/tileset.yaml; do
            printf 'kind: wfc\ntileset: t.yaml\f\f' | cat - "$file" >"$corpus/${file##*/}"
        done
        printf 'kind: search\ngame: t.yaml\nengines: [random]\fseed=2\f' |
            cat - configs/games/russian.yaml >"$corpus/rules"
        dictionary=$corpus.dict
        grep '^|' docs/reference/settings.md | cut -d'|' -f2,3 | grep -oE '[a-z][a-z_-]+' | sort -u |
            sed 's/.*/"&"/' >"$dictionary"
        ;;
    tiled) split -l 1 tests/fuzz/tiled.seeds "$corpus/seed-" ;;
    vox) base64 -d tests/fuzz/vox.seed >"$corpus/seed" ;;
    weights) # one tuple of two squares, and one weight in each part
        printf '\0\0\0\12\1\1\2\4\5\0\0\0\0\1\2\2\2\2\3\0\0\1\2\2\2\2\11\1\2\2\2\2' >"$corpus/seed" ;;
    synthesis) printf '\n\n\n2 1 2\n1 2\n0 0\n<Objects>\n' >"$corpus/seed" ;;
    book | pdn) # a whole book is too slow a seed
        for file in configs/openings/*.pdn; do head -c 400 "$file" >"$corpus/${file##*/}"; done ;;
    esac
    options=(-max_total_time="$seconds" -max_len=4096 -timeout=100 -artifact_prefix="$corpus-")
    [[ ! -f $dictionary ]] || options+=(-dict="$dictionary")
    if ! "build-fuzz/tests/fuzz_$target" "${options[@]}" "$corpus" 2>"$corpus.log"; then
        tail -n 60 "$corpus.log" >&2
        exit 1
    fi
    echo "$target: $(tail -n 1 "$corpus.log")"
done

#!/usr/bin/env bash
# Checks that other compilers and flags give the baselines' digests too. With BOARDLAB_LONG=1 there
# are more builds, and the draughts kernels are inlined in full.
set -euo pipefail
cd "$(dirname "$0")/.."

# check NAME COMPILER FLAGS [CMAKE OPTION]...
check() {
    echo "$2 $3"
    scripts/build.sh "build-$1" boardlab -DCMAKE_C_COMPILER="$2" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="$3" -DBOARDLAB_MPI=OFF -DBOARDLAB_TESTS=OFF "${@:4}"
    BOARDLAB=build-$1/boardlab scripts/baselines.sh
}

if [[ ${BOARDLAB_LONG:-} == 1 ]]; then
    check gcc-native gcc "-O3 -march=native -DNDEBUG"
    check gcc-plain gcc -O0
    check clang clang "-O3 -DNDEBUG"
    check clang-native clang "-O3 -march=native -DNDEBUG"
else
    check quick-gcc gcc "-O3 -march=native -DNDEBUG -DBOARDLAB_QUICK_COMPILE"
    check quick-clang clang "-O0 -DBOARDLAB_QUICK_COMPILE" -DBOARDLAB_PLAY=OFF
fi

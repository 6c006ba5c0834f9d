#!/usr/bin/env bash
# Checks the given files, or all of them, with clang-format, clang-tidy and shellcheck.
# Needs a configured build/ (or the folder in BUILD) for the compile commands.
set -euo pipefail
cd "$(dirname "$0")/.."

if (($#)); then
    files=("$@")
else
    mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi

# matching PATTERN: the files whose path matches, each ended by a NUL.
matching() {
    printf '%s\0' "${files[@]}" | { grep -zE "$1" || true; }
}

matching '\.[ch]$' | xargs -0 -r clang-format --dry-run --Werror
matching '\.(ba)?sh$|\.sbatch$|^\.ci/run$' | xargs -0 -r shellcheck --external-sources
matching '\.c$' | xargs -0 -r -n 4 -P "$(nproc)" clang-tidy -p "${BUILD:-build}" --quiet 2>&1 |
    { grep -v 'warnings\? generated\.$' || true; }

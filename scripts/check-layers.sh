#!/usr/bin/env bash
# Holds src/ to the rules in src/README.md, and to a few more that keep it fit for a library.
set -euo pipefail
cd "$(dirname "$0")/../src"

status=0
complain() { echo "$*" >&2 && status=1; }
# refuse WHY: complains of the lines on standard input, if there are any.
refuse() {
    local lines
    lines=$(cat)
    [[ ! $lines ]] || complain "$1:"$'\n'"$lines"
}
search() { grep -rnE --include='*.[ch]' "$@" -- * || true; }

declare -A rank
row=1000
while read -r folder; do rank[$folder]=$((row--)); done < <(sed -n 's/^| .\([a-z0-9_/]*\). |.*/\1/p' README.md)

# layer_of PATH: sets `layer` to the nearest folder above it that the table has.
layer_of() {
    layer=${1%/*}
    while [[ $layer == */* && ! ${rank[$layer]:-} ]]; do layer=${layer%/*}; done
}

edges=()
while IFS=: read -r file line include; do
    header=${include#*\"} && header=${header%\"*}
    edges+=("${file%.?} ${header%.?}")
    layer_of "$header" && to=$layer
    layer_of "$file"
    if [[ ! ${rank[$layer]:-} ]]; then
        complain "src/$file: the folder $layer is not in src/README.md"
    elif ((${rank[$to]:-1001} > rank[$layer])) || [[ $layer == wfc* && $to == games* ]]; then
        complain "src/$file:$line: $layer may not include $header"
    fi
done < <(search '^#include "')

# A .c file and its header count as one.
refuse "These include each other" < <(printf '%s\n' "${edges[@]}" | tsort 2>&1 >/dev/null)

for home in 'hdf5|hdf5_hl:hdf5' 'gsl/.*:stats' 'yaml:config' 'xxh.*|isa-l/igzip_lib|Random123/.*|unicode/.*:base' \
    'png|gif_lib|cairo:image' 'expat|zstd:wfc/formats' 'gmp:wfc/posterior' 'mpi:runner|cli' 'microhttpd:games/play'; do
    refuse "This library belongs to ${home#*:}" < <(search "^#include <(${home%:*})\.h>" | grep -vE "^(${home#*:})/")
done

# A process that has just been forked is no longer the library's caller.
refuse "Only cli prints, exits, handles signals, sets the locale or starts MPI" < <(
    search '\b(std(in|out|err)|STD(IN|OUT|ERR)_FILENO)\b|\b(printf|puts|putchar|perror|_?[eE]xit|signal|sigaction|setlocale|MPI_Init\w*)\(' |
        grep -vE '^(cli|process)/|#include')
refuse "Only cli has variables outside functions" < <(
    search '^(static |extern )?[a-z][^(){}]*[a-z_]\]?( = .*|;)$' | grep -vE '^cli/|\bconst\b|^[^ ]*(struct|union|enum) \w+;|:typedef')
refuse "These names stand for more than one type" < <(
    search -h -o '^(struct|union|enum) \w+ \{' | cut -d' ' -f2 | sort | uniq -d |
        while read -r name; do search "^(struct|union|enum) $name \{" | grep -q '^[^:]*\.h:' && echo "$name"; done)
exit $status

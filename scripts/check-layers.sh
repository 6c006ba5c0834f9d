#!/usr/bin/env bash
# Checks that each folder of src/ includes only folders on lower rows of the table in
# docs/architecture.md, and that each outside library is known to one folder.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A rank library_home
row=100
while read -r folders; do
    for folder in $folders; do rank[$folder]=$row; done
    row=$((row - 1))
done < <(sed -n '/^| Folders /,/^$/s/^| `\([^|]*\)|.*/\1/p' docs/architecture.md | tr -d '`,')

status=0
complain() { echo "$*" >&2 && status=1; }
while IFS=: read -r file line include; do
    from=${file#src/} && from=${from%%/*}
    header=${include#*[\"<]} && header=${header%[\">]*}
    if [[ -z ${rank[$from]:-} ]]; then
        complain "$file: the folder $from is not in docs/architecture.md"
    elif [[ $include == *\"* ]]; then
        to=${header%%/*}
        [[ $to == "$from" ]] || ((${rank[$to]:-999} < rank[$from])) ||
            complain "$file:$line: $from may not include $header"
    elif [[ $header =~ ^(hdf5|gsl|yaml|xxhash|libdeflate|Random123|png|gif_lib|cairo|expat|mpi|microhttpd) ]]; then
        library=${BASH_REMATCH[1]}
        [[ ${library_home[$library]:=$from} == "$from" ]] ||
            complain "$file:$line: $library belongs to ${library_home[$library]}"
    fi
done < <(grep -rn --include='*.[ch]' '^#include' src)
exit $status

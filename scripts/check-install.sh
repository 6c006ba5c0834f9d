#!/usr/bin/env bash
# Proves the main job outside the checkout: from a clone of this repository's git URL, and then,
# with the clone deleted, from `cmake --install` and from the .deb.
# Usage: scripts/check-install.sh [--system] [BUILD]
#   --system  has apt install the .deb and remove it afterwards, in place of unpacking it
#   BUILD     a finished build to install from, in place of the clone
set -euo pipefail
system=
[[ ${1:-} != --system ]] || { system=yes && shift; }
checkout=$(realpath "$(dirname "$0")/..")
build=${1:+$(realpath "$1")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# main_job NAME PROGRAM
main_job() {
    mkdir "$1" && cd "$1"
    "$2" new wfc -o maps.yaml
    "$2" run maps.yaml --set trials=10 --set sweep= --quiet >/dev/null
    "$2" run depth-ladder --set trials=1 --quiet >/dev/null
    "$2" verify results/maps --quiet >/dev/null
    test -s results/maps/figures/maps.png -a -s results/depth-ladder/figures/ratings.png
    echo "$1: ran and drew maps and a ladder"
    cd ..
}

# installed NAME PREFIX
installed() {
    main_job "$1" "$2/bin/boardlab"
    man -l "$2/share/man/man1/boardlab.1.gz" | grep 'COMMANDS' >/dev/null
    bash -c ". '$2/share/bash-completion/completions/boardlab' && complete -p boardlab" >/dev/null
}

if [[ ! $build ]]; then
    git clone --quiet "file://$checkout" source
    source/scripts/setup.sh
    build=$work/source/build
    main_job clone "$build/boardlab"
fi
cmake --install "$build" --prefix "$work/a prefix" >/dev/null
cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
rm -rf source
installed prefix "$work/a prefix"

if [[ $system ]]; then
    apt-get install -y -qq ./package/boardlab_*.deb >/dev/null
    trap 'apt-get purge -y -qq boardlab >/dev/null; rm -rf "$work"' EXIT
    main_job deb /usr/bin/boardlab
else
    apt-get install --simulate ./package/boardlab_*.deb >/dev/null
    dpkg-deb --extract package/boardlab_*.deb unpacked
    installed deb "$work/unpacked/usr"
fi
echo "The .deb depends on: $(dpkg-deb --field package/boardlab_*.deb Depends)"

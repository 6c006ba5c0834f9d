#!/usr/bin/env bash
# Installs the packages that building needs and that are missing; with `test` or `ci`, also those of
# the tests or of CI's other checks. Usage: scripts/install-packages.sh [build|test|ci]
set -euo pipefail

level=${1:-build}
packages=(gcc libc6-dev make cmake pkg-config libhdf5-dev zlib1g-dev libxxhash-dev libyaml-dev libzstd-dev
    librandom123-dev libgsl-dev libgmp-dev libpng-dev libgif-dev libcairo2-dev libexpat1-dev libcmocka-dev
    libjansson-dev libglib2.0-dev libicu-dev libisal-dev libmicrohttpd-dev gnuplot-nox fonts-dejavu-core)
for_tests=(hdf5-tools python3-h5py python3-pandas python3-xarray python3-h5netcdf tiled locales
    grhino chromium curl)
for_ci=(git ninja-build mold clang clang-format clang-tidy libclang-rt-dev libomp-dev shellcheck
    libopenmpi-dev openmpi-bin dpkg-dev file man-db valgrind)
command -v npm >/dev/null || for_tests+=(nodejs npm)
[[ ${BOARDLAB_LONG:-} != 1 ]] || for_tests+=(firefox-esr)
case $level in
build) ;;
test) packages+=("${for_tests[@]}") ;;
ci) packages+=("${for_ci[@]}") ;;
*) echo "usage: $0 [build|test|ci]" >&2 && exit 2 ;;
esac

install_missing() {
    local package missing=() as_root=()
    for package in "${packages[@]}"; do
        # Any of Debian's gnuplots will do, and they do not install side by side.
        [[ $package == gnuplot-nox ]] && command -v gnuplot >/dev/null && continue
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "That needs root, and there is no sudo." >&2 && exit 3; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_missing
else
    echo "Without apt, nothing is installed. boardlab needs what Debian calls: ${packages[*]}" >&2
fi

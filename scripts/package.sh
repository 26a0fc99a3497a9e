#!/usr/bin/env bash
# Packs a finished build and web/dist as an archive, two Debian packages and an npm package, and builds a wheel.
# Usage: scripts/package.sh BUILD_FOLDER PACKAGES_FOLDER
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/setup.sh
(($# == 2)) || fail "usage: $0 BUILD_FOLDER PACKAGES_FOLDER"

announce "Making the packages in $2"
mkdir -p "$2"
packages=$(realpath "$2")
rm -f "$packages"/{pliant-*.tar.gz,pliant_*.deb,libpliant-dev_*.deb,pliant-web-*.tgz,pliant-*.whl}
umask 022
cpack --config "$1/CPackConfig.cmake" -G "TGZ;DEB" -B "$packages"
rm -r "$packages/_CPack_Packages"
(cd web && npm pack --silent --pack-destination "$packages")
"$python" -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir "$packages" .

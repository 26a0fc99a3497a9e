#!/usr/bin/env bash
# Tries Pliant in a minimal system, which has no compiler, Node.js or CUDA. It needs root, a network and 6 GB of disk.
#
#     newcomer.sh               follows the README in the last commit: ./run, and then ./run test
#     newcomer.sh PACKAGE.deb   installs the program's package, and simulates, draws and serves with it
#
# SUITE names the release: bookworm (Debian 12) unless it is set, or trixie (Debian 13).
# MIRROR names a mirror, in place of debootstrap's.
set -euo pipefail
package=${1:+$(realpath "$1")}
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/setup.sh
((EUID == 0)) || fail "run this as root."
require newcomer

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# Of this shell's environment it gets only the way to the network. Its mounts and its processes end with it.
inside() {
  local name kept=()
  for name in {http,https,no}_proxy npm_config_registry NODE_EXTRA_CA_CERTS CMAKE_BUILD_PARALLEL_LEVEL; do
    if [[ ${!name:-} ]]; then kept+=("$name=${!name}"); fi
  done
  unshare --mount --pid --kill-child --mount-proc="$root/proc" chroot "$root" \
    env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "${kept[@]}" bash -euo pipefail -c "cd /root
    mount -t devpts devpts /dev/pts; mount -t tmpfs tmpfs /dev/shm
    $(declare -f fetch_page "$1"); $1"
}

# Usage: fetch_page COMMAND... Shows the command's output until it serves, and fetches its page. There is no curl.
fetch_page() {
  local line
  exec 3< <("$@")
  while read -r line <&3 && echo "$line" && [[ $line != "Serving on "* ]]; do :; done
  [[ $line =~ ^Serving\ on\ http://127.0.0.1:([0-9]+) ]]
  exec 4<>"/dev/tcp/127.0.0.1/${BASH_REMATCH[1]}"
  printf 'GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n' >&4
  grep -q '<title>Pliant' <&4
}

first_command() { cd pliant && fetch_page ./run; }
second_command() { cd pliant && ./run test; }

use_package() {
  apt-get -qq update
  DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends -o Dpkg::Use-Pty=0 /tmp/pliant.deb
  pliant run tendon_beam
  pliant render tendon_beam -o beam.png
  fetch_page pliant serve --port 0
}

suite=${SUITE:-bookworm}
announce "Making a minimal $suite in $root"
unshare --mount debootstrap --variant=minbase "$suite" "$root" ${MIRROR:+"$MIRROR"} >/dev/null
if [[ ${NODE_EXTRA_CA_CERTS:-} ]]; then # a proxy's certificate is part of the way to the network
  cp "$NODE_EXTRA_CA_CERTS" "$root/root/proxy.crt"
  NODE_EXTRA_CA_CERTS=/root/proxy.crt
fi

if [[ $package ]]; then
  cp "$package" "$root/tmp/pliant.deb"
  inside use_package
else
  git clone --quiet --no-hardlinks . "$root/root/pliant"
  inside first_command
  inside second_command
fi
announce "Passed"

#!/usr/bin/env bash
# Runs a simulation from each way of getting Pliant, with the source and the build out of reach.
# Usage: tests/packages/check.sh BUILD_FOLDER PACKAGES_FOLDER [CHECK...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/setup.sh
(($# >= 2)) || fail "usage: $0 BUILD_FOLDER PACKAGES_FOLDER [installed|archive|deb|library|npm|fetched|wheel|pip_git]..."

# Mounts in a namespace of our own hide folders from this script alone, and nothing has to be moved back.
if [[ ${PLIANT_HAS_NAMESPACE:-} != yes ]]; then
  unshare --map-root-user --mount true || fail "this system allows no user namespaces. Run $0 as root."
  PLIANT_HAS_NAMESPACE=yes exec unshare --map-root-user --mount tests/packages/check.sh "$@"
fi

build=$(realpath "$1") packages=$(realpath "$2") project=$PWD
shift 2
(($#)) || set -- installed archive deb library npm fetched wheel pip_git
work=$(mktemp -d "${TMPDIR:-/tmp}/pliant packages.XXXXXX") server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT
unset PLIANT_WEB PLIANT_TOKEN PYTHONPATH

expect() { [[ $1 == "$2" ]] || fail "expected \"$2\", and got \"$1\"."; }

hash_from() { "$1" run tendon_beam --json | jq -r .state_hash; }

# Usage: check_page COMMAND... The command must serve the playground.
check_page() {
  local line
  exec 3< <(exec "$@" --port 0)
  server=$!
  read -r -t 60 line <&3
  curl -fsS --noproxy '*' "$(grep -o 'http://[^/]*' <<<"$line")/" | cmp - index.html
  kill "$server"
  wait "$server" || [[ $* == *" view "* ]] # which does not catch the signal
  server=
}

check_program() {
  expect "$(hash_from "$1/bin/pliant")" "$hash"
  "$1/bin/pliant" render tendon_beam -o beam.png
  "$1/bin/pliant" export tendon_beam -o beam.html
  check_page "$1/bin/pliant" serve --data "$1.jobs"
  check_page "$1/bin/pliant" view user/examples/tendon_beam.json --no-browser
}

# Usage: check_user_project FOLDER CMAKE_OPTION...
check_user_project() {
  cmake -S user --log-level=WARNING -B "$@"
  cmake --build "$1" --target bend_a_beam
  expect "$("$1/bend_a_beam")" "$bend"
}

check_installed() {
  check_program moved
  mkdir -p linked/bin
  ln -s "$work/moved/bin/pliant" linked/bin
  check_program linked
}

check_archive() {
  mkdir archive
  tar -xf pliant-*.tar.gz -C archive --strip-components 1
  check_program archive
}

check_deb() {
  apt-get -qq install --simulate ./*.deb
  for package in ./*.deb; do
    dpkg-deb --field "$package" Package Depends
    dpkg-deb --extract "$package" deb
  done
  check_program deb/usr
  check_user_project deb.build "-DCMAKE_PREFIX_PATH=$work/deb/usr"
}

check_library() {
  check_user_project found "-DCMAKE_PREFIX_PATH=$work/moved"
  cmake --build found
  expect "$(cd user && ../found/steer_a_batch)" "$steer"
  expect "$(found/evolve_walker walker.json 1 4)" "$walk"
}

check_npm() {
  mkdir app
  echo '{}' >app/package.json
  npm --prefix app install --offline --no-audit --no-fund "$work"/pliant-web-*.tgz
  echo "import 'pliant-web';
    import { examples, run } from 'pliant-web/engine';
    console.log((await run(examples.tendon_beam)).state_hash);" >app/main.mjs
  expect "$(node app/main.mjs)" "$hash"
}

# This builds the last commit. It is not optimised, which is quicker to compile and must give the same result.
check_fetched() { check_user_project fetched "-DPLIANT_GIT=file://$work/pliant.git" "-DPLIANT_COMMIT=$commit"; }

# Usage: check_pip FOLDER WHAT. The system's packages stand in for an index.
check_pip() {
  "$python" -m venv --system-site-packages "$1"
  "$1/bin/pip" install --quiet --no-index --no-build-isolation "$2"
  expect "$("$1/bin/python" -c 'import pliant.diff2dfem; print(pliant.run("tendon_beam")["state_hash"])')" "$hash"
}

check_wheel() {
  check_pip from_wheel ./pliant-*.whl
  from_wheel/bin/python -c 'import pliant; assert pliant.Scene("tendon_beam")._repr_html_()'
}

check_pip_git() { check_pip from_git "git+file://${work// /%20}/pliant.git@$commit"; }

announce "Finding the results to expect"
cmake --build "$build" --target bend_a_beam steer_a_batch evolve_walker
hash=$(hash_from "$build/bin/pliant")
bend=$("$build/bin/bend_a_beam")
steer=$("$build/bin/steer_a_batch")
walk=$("$build/bin/evolve_walker" "$work/walker.json" 1 4)
commit=$(git rev-parse HEAD)

cmake --install "$build" --prefix "$work/installed" >/dev/null
mv "$work/installed" "$work/moved"
git clone --quiet --bare . "$work/pliant.git"
mkdir "$work/user"
cp -r examples tests/packages/CMakeLists.txt "$work/user"
cp web/dist/index.html "$packages"/*.{tar.gz,deb,tgz,whl} "$work"

cd "$work"
for folder in "$build" "$project"; do mount -t tmpfs hidden "$folder"; done
[[ ! -e $project/CMakeLists.txt ]] || fail "the source is still in reach."

for check; do
  announce "Checking: $check"
  "check_$check"
done
announce "Passed: $*"

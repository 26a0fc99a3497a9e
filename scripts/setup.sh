# shellcheck shell=bash
# Finds and installs the tools, and configures the builds. Sourced from the project's root.

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}

# The Python package is built for the system's own Python, which is the one that has Debian's packages.
python=${PYTHON:-$([[ -f /etc/debian_version ]] && echo /usr/bin/python3 || echo python3)}

is_debian() { grep -qsx ID=debian /etc/os-release; }

# Each row: the part that needs it, its Debian package, and the commands, headers, paths or Python modules (py:) of which
# one shows it is there.
requirements="
native      g++                 ${CXX:-c++}
native      cmake               cmake
native      ninja-build         ninja
native      libeigen3-dev       eigen3/Eigen/Core
native      nlohmann-json3-dev  nlohmann/json.hpp
native      rapidjson-dev       rapidjson/reader.h
native      libfast-float-dev   fast_float/fast_float.h
native      libutfcpp-dev       utf8/checked.h utf8cpp/utf8/checked.h
native      libcli11-dev        CLI/CLI.hpp
native      libtbb-dev          oneapi/tbb.h
native      pkg-config          pkg-config
native      libboost-dev        boost/beast.hpp
native      liburiparser-dev    uriparser/Uri.h
native      zlib1g-dev          zlib.h
native      libsqlite3-dev      sqlite3.h
native      libsqlitecpp-dev    SQLiteCpp/SQLiteCpp.h
native      libpng-dev          png.h
native      libcairo2-dev       cairo/cairo.h
native      libcgif-dev         cgif.h
native      libnlopt-dev        nlopt.h
web         emscripten          emcmake
web         nodejs              node
web         npm                 npm
web         xz-utils            xz
simd        clang-16            clang++-16
python      python3-dev         $python-config
python      pybind11-dev        pybind11/pybind11.h
python      python3-numpy       py:numpy
python      python3-tqdm        py:tqdm
pytest      python3-pytest      py:pytest
pytest      python3-distributed py:distributed
pytest      python3-matplotlib  py:matplotlib
googletest  libgtest-dev        gtest/gtest.h
googletest  libgmock-dev        gmock/gmock.h
tools       curl                curl
tools       jq                  jq
tools       git                 git
packages    file                file
packages    dpkg-dev            dpkg-shlibdeps
newcomer    debootstrap         debootstrap
fuzz        clang               clang++
fuzz        libclang-rt-dev     clang/14/include/fuzzer/FuzzedDataProvider.h
packages    python3-venv        py:ensurepip
packages    python3-pip         py:pip
packages    python3-setuptools  py:setuptools
packages    python3-wheel       py:wheel
packages    python3-pybind11    py:pybind11
lint        clang-format        clang-format
lint        clang-tidy          clang-tidy
lint        shellcheck          shellcheck
lint        flake8              flake8
lint        mypy                mypy
"
# Ubuntu has no PyTorch, and its browsers are snaps, which neither see the tests' files nor run in a container.
if is_debian; then
  requirements+="
pytest      python3-torch            py:torch
browser     chromium-headless-shell  chromium-headless-shell chromium google-chrome
browser     firefox-esr              ${FIREFOX:-firefox-esr}
browser     libegl1                  /usr/lib/*/libEGL_mesa.so.0
browser     libgl1                   /usr/lib/*/libGL.so.1
"
fi

announce() { printf '\n== %s\n' "$1"; }

fail() {
  printf 'error: %s\n' "$1" >&2
  exit 2
}

has_command() { command -v "$1" >/dev/null; }

has_module() { "$python" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec(sys.argv[1]))' "$1" 2>/dev/null; }

has_any() {
  local name folder
  for name; do
    if [[ $name == py:* ]] && has_module "${name#py:}"; then return; fi
    if [[ $name == /* ]] && compgen -G "$name" >/dev/null; then return; fi
    if has_command "$name"; then return; fi
    for folder in /usr/include /usr/local/include /opt/homebrew/include; do
      if [[ -f $folder/$name ]]; then return; fi
    done
  done
  return 1
}

is_wanted() { [[ " ${*:2} " == *" $1 "* || ($2 == all && ! $1 =~ ^(simd|packages|newcomer|fuzz)$) ]]; }

# Usage: require PART..., or require all, which is all that .ci/run needs
require() {
  install_packages "$@"
  is_wanted web "$@" || return 0
  require_recent_node
  # cmake/emscripten.cmake says why.
  if [[ $(em++ -v 2>&1) =~ clang\ version\ 1[0-5] ]]; then install_packages simd; fi
}

install_packages() {
  local row missing=() as_root=()
  while read -ra row; do
    if ((${#row[@]})) && is_wanted "${row[0]}" "$@" && ! has_any "${row[@]:2}"; then
      missing+=("${row[1]}")
    fi
  done <<<"$requirements"
  ((${#missing[@]})) || return 0

  has_command apt-get || fail "install these with your system's package manager, then try again: ${missing[*]}
(The names are Debian's. The program alone needs only: cmake -S . -B build && cmake --build build)"
  if ((EUID != 0)); then
    has_command sudo || fail "some packages are missing. Ask an administrator to run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  announce "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  # One unreachable source fails the update, though the others may have all that we need.
  "${as_root[@]}" apt-get -qq update || echo "warning: apt-get update failed; trying with the lists at hand." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends --no-remove -o Dpkg::Use-Pty=0 "${missing[@]}"
}

cmake_options=(--log-level=WARNING "-DPLIANT_UNITY=${PLIANT_UNITY:-ON}" ${PLIANT_WERROR:+"-DPLIANT_WERROR=$PLIANT_WERROR"})

# Usage: configure FOLDER [CMAKE_OPTION...]
configure() { cmake -S . "${cmake_options[@]}" -B "$@"; }

require_recent_node() {
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 100 + +minor < 1818 ? 1 : 0)' ||
    fail "the page needs Node.js 18.18 or later, and $(command -v node) is $(node --version). Put a newer one on the PATH."
}

# Usage: configure_wasm FOLDER
configure_wasm() {
  # Debian's Emscripten keeps its JavaScript modules where only Debian's own Node looks.
  export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
  emcmake cmake -S . "${cmake_options[@]}" -B "$1"
}

install_npm_packages() {
  if [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]]; then return; fi
  announce "Installing the page's npm packages in web/node_modules"
  npm --prefix web ci --no-audit --no-fund
}

# Where the system has no Chromium that tests can drive, Playwright has a build of its own.
provide_chromium() {
  if is_debian || [[ ${CHROMIUM:-} ]]; then return; fi
  local folder=$PWD/build/chromium
  if ! compgen -G "$folder/*/*/headless_shell" >/dev/null; then
    announce "Installing Playwright's Chromium in build/chromium"
    PLAYWRIGHT_BROWSERS_PATH=$folder web/node_modules/.bin/playwright-core install --with-deps --only-shell chromium
  fi
  CHROMIUM=$(compgen -G "$folder/*/*/headless_shell")
  export CHROMIUM
}

# shellcheck disable=SC2034 # for the scripts that source this one
python_options=(-DPLIANT_PYTHON=ON "-DPython_EXECUTABLE=$python")

# Debian 12 has no Gymnasium. Without micromamba to take it from conda-forge, its tests are skipped.
provide_gymnasium() {
  local folder=$PWD/build/gymnasium
  if has_module gymnasium || ! has_command micromamba; then return; fi
  if [[ ! -d $folder/lib ]]; then
    announce "Installing Gymnasium from conda-forge in build/gymnasium"
    # It is pure Python, and what it needs came with Dask.
    micromamba create -qy -p "$folder" -c conda-forge --override-channels --no-deps 'gymnasium=1.2' farama-notifications
  fi
  PYTHONPATH+=$(printf ':%s' "$folder" "$folder"/lib/python*/site-packages)
}

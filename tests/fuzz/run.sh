#!/usr/bin/env bash
# Fuzzes the readers that are named, or all, under the sanitizers. What it learns is kept in build/fuzz/corpus.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/setup.sh

(($#)) || set -- scene expression mesh mask table request
for reader; do
  [[ $reader == scene || -d tests/fuzz/seeds/$reader ]] || fail "there is no reader \"$reader\" in tests/fuzz/readers.cpp."
done
require native googletest fuzz
configure build/fuzz -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1" \
  -DPLIANT_TESTS=ON -DPLIANT_SANITIZE=ON -DPLIANT_FUZZ=ON
cmake --build build/fuzz --target pliant_fuzz

for reader; do
  announce "Fuzzing: $reader"
  corpus=build/fuzz/corpus/$reader
  mkdir -p "$corpus"
  case $reader in
    scene) cp tests/core/scene/everything.json tests/releases/0.1/scene.json tests/gradients/scenes/*.json "$corpus" ;;
    mask) cp tests/fuzz/seeds/mask/* tests/docs/samples/finger.png "$corpus" ;;
    *) cp "tests/fuzz/seeds/$reader"/* "$corpus" ;;
  esac
  # A few bytes can rightly ask for millions of elements, so the limits are wide.
  PLIANT_READER=$reader UBSAN_OPTIONS=print_stacktrace=1 build/fuzz/bin/pliant_fuzz "$corpus" -verbosity=0 -print_funcs=0 \
    -print_final_stats=1 "-max_total_time=${FUZZ_SECONDS:-600}" -rss_limit_mb=8192 "-artifact_prefix=build/fuzz/$reader-" ||
    fail "to see that again: PLIANT_READER=$reader build/fuzz/bin/pliant_fuzz FILE"
done

#!/usr/bin/env bash
# Runs every linter on all code, tests too, and fails at the end if any of them complained.
# Given files or folders, as paths from the project's root, it checks only the C++ there and the rest of its batches.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/setup.sh

# Usage: files PATTERN... Lists those that git has or would add, for xargs -0.
files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

# Usage: batches_of BUILD FILE... Lists the batch that includes each file, or the file itself if it stands alone.
batches_of() {
  local file batch
  for file in "${@:2}"; do
    batch=$(grep -rlF --include='unity_*.cxx' "\"$PWD/$file\"" "$1" | sort | head -n 1) || true
    printf '%s\0' "${batch:-$file}"
  done | sort -zu
}

# Usage: tidy BUILD [ARG...] < FILES. The filter drops the count of what was ignored in other people's headers.
tidy() { xargs -0 -n 1 -P "$jobs" clang-tidy --quiet -p "$@" 2>&1 | sed -E '/^[0-9]+ warnings? generated/d'; }

# CMake leaves behind the batch of a folder that is gone.
forget_batches() { if [[ -d $1 ]]; then find "$1" -name 'unity_*.cxx' -delete; fi; }

format_cpp() { clang-format --dry-run --Werror "${cpp_files[@]}"; }

# clang-tidy reads how each file is compiled from builds of its own, which are configured and never run.
tidy_native() {
  ((${#native_sources[@]})) || return 0
  forget_batches build/lint/native
  configure build/lint/native -DPLIANT_TESTS=ON -DPLIANT_CUDA=OFF "${python_options[@]}" >/dev/null || return
  batches_of build/lint/native "${native_sources[@]}" | tidy build/lint/native
}

tidy_wasm() {
  ((${#wasm_sources[@]})) || return 0
  forget_batches build/lint/wasm
  configure_wasm build/lint/wasm >/dev/null || return
  local flags
  read -ra flags < <(em++ --cflags)
  batches_of build/lint/wasm "${wasm_sources[@]}" | tidy build/lint/wasm "${flags[@]/#/--extra-arg=}"
}

lint_shell() { files run .ci/run '*.sh' | xargs -0 shellcheck --external-sources; }
lint_python() { files '*.py' | xargs -0 flake8; }
typecheck_python() { files '*.py' '*.pyi' ':!tests/python' | xargs -0 mypy --python-executable "$python"; }
lint_web() { npm --prefix web run lint; }
typecheck_web() { npm --prefix web run typecheck; }

require native python web googletest tools lint
checks=(format_cpp tidy_wasm tidy_native)
if (($# == 0)); then
  install_npm_packages
  checks+=(lint_shell lint_python typecheck_python lint_web typecheck_web)
fi

cpp_files=() native_sources=() wasm_sources=()
while IFS= read -rd '' file; do
  case $file in
    wasm/*.cpp) wasm_sources+=("$file") ;;
    *.cpp) native_sources+=("$file") ;;
    *.hpp | *.cu | *.cuh) ;;
    *) continue ;;
  esac
  cpp_files+=("$file")
done < <(files "$@")
((${#cpp_files[@]})) || fail "git knows no C++ file in: ${*:-.}"

failed=()
for check in "${checks[@]}"; do
  announce "$check"
  "$check" || failed+=("$check")
done
((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}"

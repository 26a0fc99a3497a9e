#!/usr/bin/env bash
# Runs every linter on all code, tests too, and fails at the end if any of them complained.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/setup.sh

require native web googletest lint
# clang-tidy reads how each file is compiled from these builds.
configure build -DPLIANT_TESTS=ON
configure_wasm
install_npm_packages

# Usage: files PATTERN... Lists those that git has or would add, for xargs -0.
files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

format_cpp() { files '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror; }

# Usage: tidy ARG... < FILES. The filter drops the count of what was ignored in other people's headers.
tidy() { xargs -0 -n 1 -P "$jobs" clang-tidy --quiet "$@" 2>&1 | sed -E '/^[0-9]+ warnings? generated/d'; }

tidy_native() { files '*.cpp' ':!wasm' | tidy -p build; }

tidy_wasm() {
  local flags
  read -ra flags < <(em++ --cflags)
  files 'wasm/*.cpp' | tidy -p build/wasm "${flags[@]/#/--extra-arg=}"
}

lint_shell() { files run .ci/run '*.sh' | xargs -0 shellcheck --external-sources; }
lint_python() { files '*.py' | xargs -0 flake8; }
typecheck_python() { files '*.py' | xargs -0 mypy; }
lint_web() { npm --prefix web run lint; }
typecheck_web() { npm --prefix web run typecheck; }

failed=()
for check in format_cpp lint_shell lint_python typecheck_python lint_web typecheck_web tidy_wasm tidy_native; do
  announce "$check"
  "$check" || failed+=("$check")
done
((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}"

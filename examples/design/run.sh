#!/usr/bin/env bash
# Runs the design examples of docs/optimising.md, and prints what each achieved and the time that it took.
#
#     run.sh PROGRAMS_FOLDER RESULTS_FOLDER [--short] [NAME...]
set -euo pipefail
if (($# < 2)); then
  echo "usage: $0 PROGRAMS_FOLDER RESULTS_FOLDER [--short] [NAME...]" >&2
  exit 2
fi
bin=$1 out=$2 short=
shift 2
if [[ ${1:-} == --short ]]; then short=yes && shift; fi
(($#)) || set -- walker hook_cmaes hook_lbfgs gripper gait density
mkdir -p "$out"

# Usage: optimize NAME ARGUMENT...
optimize() { "$bin/pliant" optimize "${@:2}" --out "$out/$1.json" --overwrite; }

hook() {
  optimize "hook_$1" design/inverse_pneunet --method "$1" --vary k{1..8} "${@:2}" ${short:+--set refine=1} \
    --minimize "sqrt((d1^2 + d2^2 + d3^2 + d4^2 + d5^2 + d6^2 + d7^2 + d8^2) / 8)"
}

# Usage: size FULL SHORT
size() { if [[ $short ]]; then echo "$2"; else echo "$1"; fi; }

example() {
  case $1 in
    walker) "$bin/evolve_walker" "$out/walker.json" "$(size 20 2)" "$(size 48 8)" ;;
    hook_cmaes) hook cmaes --evaluations "$(size 251 61)" ;;
    hook_lbfgs) hook lbfgs --evaluations "$(size 40 5)" ;;
    gripper)
      optimize gripper design/gripper_finger --maximize "(grip.x + grip.y) / sqrt(2)" --fill finger --volume 0.3 \
        --set "rows=$(size 128 32)" --evaluations "$(size 120 24)"
      ;;
    gait)
      optimize gait design/crawler_gait --maximize advance.x --vary peak{1..6} rise{1..6} --method lbfgs \
        --evaluations "$(size 60 4)"
      ;;
    density) "$bin/density_gradient" "$out/density.svg" "$(size 24 8)" ;;
    *) echo "error: there is no design example \"$1\"." >&2 && exit 2 ;;
  esac
}

TIMEFORMAT='%1R s, and %1U s of processor time'
for name; do
  printf '\n== %s\n' "$name"
  time example "$name"
done

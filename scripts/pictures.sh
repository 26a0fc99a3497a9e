#!/usr/bin/env bash
# Draws the pictures in docs/pictures with build/bin/pliant.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
mkdir -p docs/pictures

# Usage: robot NAME WIDTH HEIGHT [OPTION...]
robot() {
  build/bin/pliant render "$1" -o "docs/pictures/$1.gif" --width "$2" --height "$3" --hide title,time,legend \
    --frames 36 --fps 14 --colours 40 "${@:4}"
}

for name in pneunet soft_arm bone_finger pinch_and_lift muscle_arm magnetic_beam; do robot "$name" 280 250; done
robot crawler 560 250 --frames 45 --field material

sed -n '/^{$/,/^}$/p' docs/tutorial.md >build/finger.json
build/bin/pliant render build/finger.json --rest --width 700 -o docs/pictures/tutorial.png
build/bin/pliant render pneunet --time 0 --time 0.25 --time 0.54 --plot all --width 1050 -o docs/pictures/figure.png
build/bin/pliant render tendon_beam --sweep T=20:80:4 --field signed_strain --rest --plot tip --width 1050 \
  -o docs/pictures/sweep.png

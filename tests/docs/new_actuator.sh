#!/usr/bin/env bash
# Adds the actuator of CONTRIBUTING.md to a copy of the source, as one file and one registration, and uses it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/setup.sh
require native tools

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z | xargs -0 cp --parents -t "$copy"
cd "$copy"

awk '/^```$/ { inside = 0 } inside; /^```cpp$/ { inside = 1 }' CONTRIBUTING.md >core/src/actuators/winch.hpp
sed -i -e '/tendon.hpp/a #include "actuators/winch.hpp"' -e 's/Joint>/Joint, Winch>/' core/src/actuators/kinds.hpp

announce "Building with the winch, unoptimised"
configure build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 "$@"
cmake --build build --target pliant_cli

cat >bar.json <<'END'
{
  "pliant": 1, "integrator": "static", "dt": 1, "duration": 1, "depth": "10 mm", "solver": {"tolerance": 1e-8},
  "parameters": {"pull": 2},
  "materials": {"rubber": {"E": "1 MPa", "nu": 0.3, "density": 1000}},
  "bodies": [{"name": "bar", "material": "rubber", "pixels": {"grid": [8, 2], "size": [0.04, 0.01], "center": [0, 0]}}],
  "actuators": [
    {"name": "wall", "type": "hold", "body": "bar", "nodes": {"side": "left"}},
    {"name": "hoist", "type": "winch", "body": "bar", "at": [0.02, 0], "to": [1, 0], "tension": "pull"}
  ],
  "probes": [{"name": "grip", "type": "reaction", "actuator": "wall"}]
}
END

announce "The wall balances the tension T, so its force squared is T² = 4, with a derivative of 2 T = 4"
build/bin/pliant grad bar.json --of 'grip.x^2 + grip.y^2' --json | tee result.json
jq -e '[.value, .gradient.pull] | all(. - 4 | fabs < 1e-5)' result.json
build/bin/pliant render bar.json -o bar.png
announce "Passed"

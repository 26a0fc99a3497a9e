#!/usr/bin/env bash
# Adds the actuator, the law and the probe of CONTRIBUTING.md to a copy of the source, and uses them.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/setup.sh
require native tools

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z | xargs -0 cp --parents -t "$copy"
cd "$copy"

# Each example's first line is a comment with its path.
awk '/^```$/ { file = "" } file { print >file } starts { file = "core/src/" $2 } { starts = /^```cpp$/ }' CONTRIBUTING.md
# Usage: register FOLDER FILE NAME
register() { sed -i -z -E "s#\n\nnamespace#\n\#include \"$1/$2\"&#; s#>;\n#, $3>;\n#" "core/src/$1/kinds.hpp"; }
register terms/actuators tether.hpp Tether
register terms/laws demiray.hpp Demiray
register probes momentum.hpp Momentum

announce "Building with all three, unoptimised"
configure build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 "$@"
cmake --build build --target pliant_cli

cat >bar.json <<'END'
{
  "pliant": 2, "dt": 0.01, "duration": 0.1, "solver": {"tolerance": 1e-9}, "plane": "stress",
  "parameters": {"tau": 0.04, "stiffening": 5},
  "materials": {"tissue": {"model": "demiray", "shear_modulus": "10 kPa", "b": "stiffening"}},
  "integrator": "euler",
  "bodies": [
    {"name": "post", "kind": "kinematic", "pixels": {"grid": [1, 1], "size": [0.01, 0.01], "center": [0.005, 0.105]}},
    {"name": "bar", "material": "tissue", "order": 2, "pixels": {"grid": [4, 2], "size": [0.04, 0.01], "center": [0, 0]}}
  ],
  "actuators": [
    {"name": "fixed", "type": "tether", "body": "post", "at": [0, 0.1], "to": [-0.01, 0.1], "stiffness": 100, "relaxation": "tau"},
    {"name": "tow", "type": "tether", "body": "bar", "at": [0.02, 0], "to": [0.03, 0.002], "stiffness": 2000, "relaxation": "tau"}
  ],
  "probes": [
    {"name": "relaxed", "type": "pull", "actuator": "fixed"},
    {"name": "towing", "type": "pull", "actuator": "tow"},
    {"name": "p", "type": "momentum", "body": "bar"}
  ]
}
END

announce "Held at 10 mm, a tether's force is -k d (τ / (τ + dt))¹⁰, and its derivative by τ is 10 dt / (τ (τ + dt)) times that"
build/bin/pliant grad bar.json --of relaxed.x --json | tee result.json
jq -e 'pow(0.8; 10) as $force | [.value + $force, .gradient.tau + 50 * $force] | all(fabs < 1e-9)' result.json

announce "The momentum of the towed bar is the tether's impulse"
build/bin/pliant grad bar.json --of 'p.x - 0.1 * mean(towing.x)' --json | jq -e '.value | fabs < 1e-9'

announce "Its derivatives are those of finite differences"
momentum() { build/bin/pliant run bar.json --json --set "$1" | jq '.probes.p[0]'; }
build/bin/pliant grad bar.json --of p.x --json | tee result.json
jq -e "[.gradient.tau * 2e-5 / ($(momentum tau=0.04001) - ($(momentum tau=0.03999))),
        .gradient.stiffening * 2e-2 / ($(momentum stiffening=5.01) - ($(momentum stiffening=4.99)))] | all(. - 1 | fabs < 1e-3)" result.json

announce "Each tether is drawn as a coil of 22 points, in its own ink"
build/bin/pliant render bar.json -o bar.svg
[[ $(grep -cE 'stroke="#a0522d".* d="M([^ ]+ ){43}[^ ]+"' bar.svg) == 2 ]]
announce "Passed"

#!/usr/bin/env bash
# Records what this version makes of FOLDER/scene.json, for later versions to open: its result, a server's
# database, and the server's answers about it. Put the playground's link to the scene in FOLDER/link.txt.
# Usage: tests/releases/record.sh FOLDER
set -euo pipefail
folder=$(realpath "${1:?name a folder that holds scene.json}")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/setup.sh
[[ ! -e $folder/jobs.sqlite ]] || fail "$folder is recorded already, and must stay as it is."
data=$(mktemp -d) server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$data"' EXIT

build/bin/pliant run "$folder/scene.json" --json | jq '{steps, time, probes}' >"$folder/result.json"

exec 3< <(PLIANT_TOKEN='' exec build/bin/pliant serve --port 0 --threads 1 --data "$data")
server=$!
read -r line <&3
ask() { curl -fsS --noproxy '*' "${line##* }api/v1/$1" "${@:2}"; }

# Usage: post KEY KEYS_OF_THE_JOB. Prints the job's path.
post() {
  build/bin/pliant examples tendon_beam | jq -c ".parameters.time = 0.01 | .duration = \"time\" | {scene: .} + $2" |
    ask jobs -H "Idempotency-Key: $1" --data-binary @- | jq -r '"jobs/" + .id'
}
await_result() { until (($(ask "$1" | jq .done) > 0)); do sleep 0.02; done; }

finished=$(post finished '{table: [{name: "soft, µ", E: "0.5 MPa"}, {name: "=A1"}, {name: "invalid", E: -1}],
                           sweep: {T: {from: 10, to: 20, count: 2}}}')
ask "$finished/events" >/dev/null
cancelled=$(post cancelled '{table: [{}, {time: 1000}]}')
await_result "$cancelled"
ask "$cancelled/cancel" -X POST >/dev/null
for path in {"$finished","$cancelled"}{"",/request,/results,/results?format=csv,/events}; do
  ask "$path" | jq --raw-input --slurp --arg path "$path" '{($path): .}'
done | jq --slurp add >"$folder/answers.json"

# The server stops between this job's two results.
await_result "$(post unfinished '{table: [{}, {time: 20}]}')"
kill "$server"
cat <&3
server=
[[ ! -s $data/jobs.sqlite-wal ]] || fail "the database is not all in one file."
cp "$data/jobs.sqlite" "$folder"

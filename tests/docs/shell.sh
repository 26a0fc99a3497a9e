# shellcheck shell=bash
# The shell in which the manual's commands run. PROGRAM is the real pliant.
set -euo pipefail

# Starts a server on any free port, waits for its address, and stops it. Its folder is free only once it has ended.
visit() {
  local line server
  exec 3< <(PLIANT_TOKEN=0123456789abcdef exec "$PROGRAM" "${@/#8470/0}")
  server=$!
  read -r line <&3
  kill "$server"
  wait "$server" || [[ $1 == view ]] # which does not catch the signal
  [[ $line == *http://127.0.0.1:* ]]
}

# With SHORT set, a simulation takes two steps, unless a later time is asked for.
pliant() {
  local short=()
  if [[ ${SHORT:-} && $* != *" --time "* ]]; then short=(--dt 2ms --duration 4ms); fi
  case $1 in
    serve) visit "$@" ;;
    view) visit "$@" --no-browser ;;
    optimize) "$PROGRAM" "$@" "${short[@]}" ${SHORT:+--evaluations 8} ;;
    run | batch | grad | converge | render) "$PROGRAM" "$@" "${short[@]}" ;;
    *) "$PROGRAM" "$@" ;;
  esac
}

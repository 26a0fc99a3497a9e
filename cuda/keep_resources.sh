#!/bin/sh
# Usage: keep_resources.sh FILE NVCC ARG...
# Keeps in FILE what ptxas says of each function's registers and spills, and shows only the other messages.
file=$1
shift
"$@" 2>"$file"
status=$?
grep -Ev '^ptxas info|bytes stack frame' "$file" >&2
exit $status

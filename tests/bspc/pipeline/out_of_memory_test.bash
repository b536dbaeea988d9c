#!/usr/bin/env bash
# However little memory the real program has, it compiles the map or says that there is too little. It never aborts.
# usage: out_of_memory_test.bash BSPC DEMO_FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

refusals=0
for run in "1 none" "4 none" "1 fast"; do
    read -r threads light <<<"$run"
    for ((megabytes = 20; ; megabytes += 10)); do
        status=0
        messages=$(ulimit -c 0 -v $((megabytes * 1024)) &&
            "$1" "$2/maps/cloister.map" --no-cache --light "$light" --threads "$threads" -o "$work/" 2>&1) || status=$?
        if ((status == 0)); then
            break
        elif ((status == 1)) && [[ $messages == *"out of memory"* ]]; then
            refusals=$((refusals + 1))
        elif ((status != 127 || megabytes > 2000)); then
            # With 127, the system could not even load the program's libraries.
            echo "With $megabytes MB, $threads threads and --light $light, the status is $status: $messages"
            exit 1
        fi
    done
done
((refusals > 0))

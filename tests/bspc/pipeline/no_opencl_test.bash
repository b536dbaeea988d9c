#!/usr/bin/env bash
# With no OpenCL driver, --opencl is an error that says so, and only for a map with terrain. Nothing else needs OpenCL.
# usage: no_opencl_test.bash BSPC DEMO_FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/drivers"
export OCL_ICD_VENDORS=$work/drivers OCL_ICD_FILENAMES=

options=(--no-cache --light none --emit proc -o "$work/")
status=0
messages=$("$1" "$2/maps/valley.map" --opencl "${options[@]}" 2>&1) || status=$?
echo "$messages"
((status == 1))
[[ $messages == *"OpenCL driver, or leave out --opencl"*"[no-opencl]"* && ! -e $work/valley.proc ]]

"$1" "$2/maps/two_rooms.map" --opencl "${options[@]}"
LD_DEBUG=libs LD_DEBUG_OUTPUT=$work/libraries "$1" "$2/maps/valley.map" "${options[@]}"
[[ -e $work/valley.proc && $(cat "$work"/libraries.*) != *libOpenCL* ]]

#!/usr/bin/env bash
# The example game builds as it is installed, with no library at all, and runs in the installed viewer.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

cmake -S "$prefix/share/doc/bspc/examples/game" -B "$work/example" "-DCMAKE_PREFIX_PATH=$prefix" \
    --no-warn-unused-cli -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON
cmake --build "$work/example"

if [[ -e $prefix/bin/bspview ]]; then
    bspc --quiet "$prefix/share/bspc/demo/maps/cloister.map" -o cloister.bmap --light none
    expect_within "$(bspview cloister.bmap --module "$work/example/game.so" --input "0 pitch=80 fire" 2>&1)" \
        "the shot hits textures/demo/"
fi

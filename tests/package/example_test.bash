#!/usr/bin/env bash
# The example builds against the installed package, with none of the compiler's dependencies.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

check_example "-DCMAKE_PREFIX_PATH=$prefix"
if ldd "$work/example/visible_from" | grep -E 'GL|epoxy|boost|tbb|fmt'; then
    fail "the loader pulls in these libraries"
fi

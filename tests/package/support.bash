# shellcheck shell=bash
# Sourced by each test, whose argument is the build folder. It installs bspc, moves it to $prefix as a user may move
# the tarball's folder, puts it on the PATH, and enters a game whose one level is maps/start.map.
set -euo pipefail

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix="$work/a prefix"
export PATH="$prefix/bin:$PATH" XDG_CACHE_HOME=$work/cache CMAKE_BUILD_PARALLEL_LEVEL=2

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "expected '$2', but got '$1'"
}

expect_within() {
    [[ $1 == *"$2"* ]] || fail "expected '$2' within '$1'"
}

# For the commands in the help and the manual, since there may be no display, or no viewer.
bspview() {
    [[ ! -e $prefix/bin/bspview ]] || "$prefix/bin/bspview" "$@" --stats --size 64x36
}

bspc() {
    if [[ ${1:-} != view || $* == *--help ]]; then
        command bspc "$@"
    elif [[ -e $prefix/bin/bspview ]]; then
        [[ " $* " == *" -- "* ]] || set -- "$@" --
        command bspc "$@" --stats --size 64x36
    fi
}

commands() {
    bspc --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'
}

# Builds the example with these options, and with every library but zlib hidden, and runs it.
check_example() {
    local package hidden=()
    for package in Boost Eigen3 fmt JPEG meshoptimizer nlohmann_json PkgConfig PNG Qhull TBB TinyGLTF; do
        hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
    done
    cmake -S "$checkout/examples/visible_from" -B "$work/example" --no-warn-unused-cli "${hidden[@]}" "$@"
    cmake --build "$work/example"

    local toward_door away
    toward_door=$("$work/example/visible_from" maps/start.bmap -160 0 64 0)
    away=$("$work/example/visible_from" maps/start.bmap -160 0 64 180)
    expect_within "$toward_door" $'chunks that may be seen: 0 1\nchunks in view: 2\ninstances in view: 1\n'
    expect_within "$toward_door" "textures/demo/floor"
    expect_within "$away" $'chunks that may be seen: 0 1\nchunks in view: 1\ninstances in view: 0\n'
    expect_equal "$("$work/example/visible_from" maps/start.bmap 0 0 9999)" "that point is in solid space"
}

cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$prefix"

cp -r "$prefix/share/bspc/demo" "$work/game"
cd "$work/game"
mv maps/two_rooms.map start.map
rm maps/*
mv start.map maps
bspc --quiet maps/start.map

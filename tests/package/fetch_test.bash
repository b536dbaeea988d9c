#!/usr/bin/env bash
# The example builds with bspc fetched from a git URL, and leaves its own installation alone.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

# A repository of the working tree, so that what is not yet committed is tested too.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null
mkdir "$work/origin"
cp -r "$checkout"/{CMakeLists.txt,cmake,formats,libdecl,lwo2,platform,runtime_loader} "$work/origin"
git -C "$work/origin" init --quiet --initial-branch main
git -C "$work/origin" add .
git -C "$work/origin" -c user.name=test -c user.email= commit --quiet --message test

if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$work
    unset XDG_CACHE_HOME
fi
check_example "-DBSPC_URL=file://$work/origin"

cmake --install "$work/example" --prefix "$work/theirs"
[[ ! -e $work/theirs ]] || fail "bspc installs itself with the project that fetches it"

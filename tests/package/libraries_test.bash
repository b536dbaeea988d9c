#!/usr/bin/env bash
# The installed headers are the public ones and need no others, each component brings all that it links, and the
# libraries link into a shared one.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

mkdir "$work/user"
cat >"$work/user/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(user CXX)
find_package(bspc REQUIRED)
if(NOT TARGET bspc::bspc OR NOT TARGET bspc::loader OR TARGET bspc::compiler)
    message(FATAL_ERROR "With no components, expected the programs and the loader")
endif()
find_package(bspc REQUIRED COMPONENTS compiler navigation OPTIONAL_COMPONENTS renderer)
add_executable(user main.cpp)
target_link_libraries(user PRIVATE bspc::compiler bspc::navigation bspc::loader $<TARGET_NAME_IF_EXISTS:bspc::renderer>)
add_library(plugin SHARED main.cpp)
target_link_libraries(plugin PRIVATE bspc::compiler bspc::navigation bspc::loader)
END
headers=$(find "$prefix/include/bspc" -type f -printf '%P\n' | sort)
for header in $headers; do
    compgen -G "$checkout/*/include/$header" >/dev/null || compgen -G "$checkout/*/*/include/$header" >/dev/null ||
        fail "$header is not a public header"
    echo "#include \"$header\""
done >"$work/user/main.cpp"
cat >>"$work/user/main.cpp" <<'END'
int main(int, char** argv) {
    decl::Diagnostics diagnostics;
    const decl::Library library(decl::dialect(decl::DialectId::native));
    const auto map = formats::parse_map({argv[1], formats::read_file(argv[1])}, diagnostics);
    const bspc::CompileResult result = bspc::compile(map.value(), library, {}, diagnostics);
    const loader::World world(bmap::read(result.bmap).map.value());
    return world.map().areas.size() == 2 && !navigation::open(world.map()).mesh ? 0 : 1;
}
END
cmake -S "$work/user" -B "$work/user/build" "-DCMAKE_PREFIX_PATH=$prefix"
cmake --build "$work/user/build"
"$work/user/build/user" maps/start.map

if refusal=$(cmake -S "$work/user" -B "$work/user/build" -DCMAKE_DISABLE_FIND_PACKAGE_{PNG,TBB}=ON 2>&1); then
    fail "the compiler was found without PNG and TBB"
fi
expect_within "$refusal" "'compiler' needs PNG, TBB."

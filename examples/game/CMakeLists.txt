# A game that bspview runs. It builds by itself, and needs only one header of bspc:
#
#   cmake -S examples/game -B build/game -DCMAKE_PREFIX_PATH=PREFIX    with bspc installed in PREFIX
#   cmake --build build/game
#   bspview cloister.bmap --module build/game/game.so
cmake_minimum_required(VERSION 3.22)
project(game CXX)

find_package(bspc 0.1 REQUIRED COMPONENTS module)

add_library(game MODULE game.cpp)
set_target_properties(game PROPERTIES PREFIX "")
target_compile_features(game PRIVATE cxx_std_20)
target_link_libraries(game PRIVATE bspc::module)

cmake_minimum_required(VERSION 3.22)
project(bspc VERSION 0.1.0 DESCRIPTION "Map compiler for id Tech 4 style content" LANGUAGES CXX)

option(BSPC_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(BSPC_BUILD_VIEWER "Build the renderer and bspview, if their libraries are found" ON)
option(BSPC_WERROR "Treat compiler warnings as errors" OFF)
set(BSPC_SANITIZERS "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(libdecl)
add_subdirectory(lwo2)
add_subdirectory(formats)
add_subdirectory(runtime_loader)
add_subdirectory(bspc)

include(cmake/Install.cmake)

if(BSPC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

# A program that uses bspc's loader. It builds by itself, and needs only zlib beside bspc:
#
#   cmake -S examples/visible_from -B build/example -DCMAKE_PREFIX_PATH=PREFIX    with bspc installed in PREFIX
#   cmake -S examples/visible_from -B build/example -DBSPC_URL=URL                with bspc's git repository
cmake_minimum_required(VERSION 3.22)
project(visible_from CXX)

set(BSPC_URL "" CACHE STRING "The git repository to fetch bspc from, if it is not installed")
set(BSPC_TAG main CACHE STRING "The commit, tag or branch to fetch")

if(BSPC_URL)
    include(FetchContent)
    set(BSPC_LOADER_ONLY ON)
    FetchContent_Declare(bspc GIT_REPOSITORY "${BSPC_URL}" GIT_TAG "${BSPC_TAG}")
    FetchContent_MakeAvailable(bspc)
else()
    find_package(bspc 0.1 REQUIRED COMPONENTS loader)
endif()

add_executable(visible_from main.cpp)
target_link_libraries(visible_from PRIVATE bspc::loader)

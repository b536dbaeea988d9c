# Everything comes from the system; scripts/install-packages has the Debian names.
# What an installed library links is found again in bspcConfig.cmake.
list(PREPEND CMAKE_PREFIX_PATH ${BSPC_OWN_LIBRARIES})
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

if(BSPC_LOADER_ONLY)
    # With it, a game gets bspc::navigation too.
    find_package(RecastNavigation QUIET)
    return()
endif()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt 8 REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PNG REQUIRED)
find_package(Qhull REQUIRED)
find_package(RecastNavigation REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(TinyGLTF REQUIRED)

# Optional: the program is a fifth faster with it.
find_package(mimalloc QUIET)

# libzip's own CMake package fails to load unless its command-line tools are installed too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)

# Only the header: compiled with our flags, it gives the same blocks on every CPU.
find_path(BSPC_STB_INCLUDE_DIR stb_dxt.h PATH_SUFFIXES stb REQUIRED)

# Only the headers: the library is loaded when light is baked, so that nothing else waits for it.
find_path(BSPC_EMBREE_INCLUDE_DIR embree3/rtcore.h REQUIRED)
if(WIN32)
    find_file(BSPC_EMBREE_DLL bin/libembree3.dll PATHS / REQUIRED)
    configure_file("${BSPC_EMBREE_DLL}" "${PROJECT_BINARY_DIR}/bin/libembree3.dll" COPYONLY)
endif()

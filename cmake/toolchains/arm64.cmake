# Builds for ARM64 Linux on another processor, with Debian's cross compiler. scripts/arm64-libraries fills both folders.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# GCC notes each type that versions before 10.1 passed in another way.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)

if(DEFINED ENV{XDG_CACHE_HOME})
    set(BSPC_ARM64_HOME "$ENV{XDG_CACHE_HOME}/bspc-arm64")
else()
    set(BSPC_ARM64_HOME "$ENV{HOME}/.cache/bspc-arm64")
endif()
set(CMAKE_SYSROOT "${BSPC_ARM64_HOME}/root")
set(CMAKE_FIND_ROOT_PATH "${BSPC_ARM64_HOME}/prefix")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")

cmake_path(SET CMAKE_CROSSCOMPILING_EMULATOR NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../scripts/qemu")
set(BSPC_TESTS_LEFT_OUT arm64.txt)

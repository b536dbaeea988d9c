# Builds for 64-bit Windows with Debian's mingw-w64. scripts/windows-libraries fills the prefix.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# The other variant has no std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

if(DEFINED ENV{XDG_CACHE_HOME})
    set(BSPC_WINDOWS_PREFIX "$ENV{XDG_CACHE_HOME}/bspc-windows/prefix")
else()
    set(BSPC_WINDOWS_PREFIX "$ENV{HOME}/.cache/bspc-windows/prefix")
endif()
set(CMAKE_FIND_ROOT_PATH "${BSPC_WINDOWS_PREFIX}" /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${BSPC_WINDOWS_PREFIX}/lib/pkgconfig")
set(PKG_CONFIG_ARGN --static)

# A folder's unit has more sections than a plain object file can hold.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# For Windows, GCC 12 relies on which registers its own copy of an inline function leaves alone, though the linker may
# take another unit's copy. Without this flag, programs crash.
string(APPEND CMAKE_CXX_FLAGS_INIT " -fno-ipa-ra")
# Nothing needs the compiler's own DLLs.
foreach(kind IN ITEMS EXE MODULE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -static)
endforeach()
# The limits on nesting are set for the stack that Linux gives.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,--stack,8388608")

cmake_path(SET CMAKE_CROSSCOMPILING_EMULATOR NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../scripts/wine")
set(BSPC_TESTS_LEFT_OUT windows.txt)

# All that differs between Windows and other systems. src/posix/ and src/windows/ implement the same headers.
if(BSPC_LOADER_ONLY)
    return()
endif()

set(system posix)
bspc_add_library(platform
    src/common/shared_library.cpp
    src/${system}/environment.cpp
    src/${system}/shared_library.cpp
    src/${system}/temporary_folder.cpp)
target_link_libraries(bspc_platform PRIVATE ${CMAKE_DL_LIBS})

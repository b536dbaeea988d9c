# All that differs between Windows and other systems. src/posix/ and src/windows/ implement the same headers.
if(BSPC_LOADER_ONLY)
    return()
endif()

bspc_add_library(platform
    src/common/shared_library.cpp
    src/${BSPC_SYSTEM}/child_process.cpp
    src/${BSPC_SYSTEM}/console.cpp
    src/${BSPC_SYSTEM}/environment.cpp
    src/${BSPC_SYSTEM}/files.cpp
    src/${BSPC_SYSTEM}/shared_library.cpp
    src/${BSPC_SYSTEM}/temporary_folder.cpp)
target_link_libraries(bspc_platform PRIVATE ${CMAKE_DL_LIBS})

if(WIN32)
    target_sources(bspc_platform PRIVATE src/windows/path_text.cpp)
    target_link_libraries(bspc_platform PRIVATE $<BUILD_INTERFACE:Boost::headers>)
    # The functions of libstdc++ that src/windows/path_text.cpp takes the place of.
    foreach(function IN ITEMS
            _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_
            _ZNKSt25__codecvt_utf8_utf16_baseIwE5do_inERiPKcS3_RS3_PwS5_RS5_
            _ZNKSt25__codecvt_utf8_utf16_baseIwE6do_outERiPKwS3_RS3_PcS5_RS5_)
        target_link_options(bspc_platform INTERFACE "LINKER:--wrap=${function},--undefined=__wrap_${function}")
    endforeach()
endif()

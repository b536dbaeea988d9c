# How every target of this project is compiled.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The folder of platform/src/ that is built.
set(BSPC_SYSTEM posix)
if(WIN32)
    set(BSPC_SYSTEM windows)
endif()

if(PROJECT_IS_TOP_LEVEL)
    find_program(BSPC_CCACHE ccache)
    if(BSPC_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # With a base directory, checkouts in different folders share their cache entries.
        set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${BSPC_CCACHE}")
    endif()
endif()

# Compiles the sources of each folder as one unit, so that their headers are parsed and their templates made once.
function(bspc_unite_sources target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
        set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${BSPC_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
endfunction()

function(bspc_add_gnu_options target)
    # A fused multiply-add rounds differently, so the output would depend on the CPU.
    # The same goes for char, which on ARM64 has no sign by default.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fsigned-char -fno-math-errno)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor -Wold-style-cast
        -Wimplicit-fallthrough -Wno-missing-field-initializers $<$<BOOL:${BSPC_WERROR}>:-Werror>)
    # GCC takes a source that a unit includes for a header, in which a type of an unnamed namespace would be a fault.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC bug 105329: a false warning for a literal plus a std::string.
        target_compile_options(${target} PRIVATE -Wno-restrict)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        # Clang 19 warns of a deprecated call inside libstdc++ 12's stable_sort. GCC still reports our own.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()

function(bspc_configure_target target)
    bspc_unite_sources(${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        # From Visual Studio 2022 on, /fp:precise fuses no multiply with an add. clang-cl must be told.
        target_compile_options(${target} PRIVATE /fp:precise /permissive- /utf-8 /Zc:__cplusplus
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        bspc_add_gnu_options(${target})
    endif()
    if(EMSCRIPTEN)
        # A damaged file is refused by way of an exception, and by default Emscripten catches none.
        target_compile_options(${target} PUBLIC -fwasm-exceptions)
        target_link_options(${target} PUBLIC -fwasm-exceptions)
    endif()
    if(BSPC_SANITIZERS)
        target_compile_options(${target} PRIVATE
            -fsanitize=${BSPC_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PUBLIC -fsanitize=${BSPC_SANITIZERS})
    endif()
endfunction()

# bspc_add_library(<name> <source>...) makes bspc_<name>, known as bspc::<name>, whose public headers are in ./include.
function(bspc_add_library name)
    add_library(bspc_${name} STATIC ${ARGN})
    add_library(bspc::${name} ALIAS bspc_${name})
    set_target_properties(bspc_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    # Nothing replaces our functions at load time, so the compiler may still inline them.
    if(NOT MSVC AND NOT EMSCRIPTEN)
        target_compile_options(bspc_${name} PRIVATE -fno-semantic-interposition)
    endif()
    target_include_directories(bspc_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    bspc_configure_target(bspc_${name})
endfunction()

# bspc_add_internal_library(<name> <source>...) makes bspc_<name>, known as bspc::<name>, which is not installed. Its
# headers lie beside its sources, and are included by way of the folder's name.
function(bspc_add_internal_library name)
    add_library(bspc_${name} STATIC ${ARGN})
    add_library(bspc::${name} ALIAS bspc_${name})
    target_include_directories(bspc_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
    bspc_configure_target(bspc_${name})
    # These libraries only hand work to the others, so optimising them further would only lengthen the build.
    if(NOT name STREQUAL verify)
        target_compile_options(bspc_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endfunction()

# bspc_add_program(<name> <source>...) makes a program in the build folder's bin/.
function(bspc_add_program name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    bspc_configure_target(${name})
    if(WIN32)
        target_sources(${name} PRIVATE "${PROJECT_SOURCE_DIR}/platform/src/windows/program.rc")
    endif()
endfunction()

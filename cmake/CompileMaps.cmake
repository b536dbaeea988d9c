cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# bspc_compile_maps(<target> GAME <folder>... MAPS <map>... [OUT_DIR <folder>] [EMIT <kind>...] [OPTIONS <option>...])
#
# Adds a target, built by default, that compiles each map when it or anything that it uses has changed.
# A map is named by its path in the game, as maps/a.map, and its outputs have that path under OUT_DIR.
function(bspc_compile_maps target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUT_DIR" "GAME;MAPS;EMIT;OPTIONS")
    if(NOT arg_GAME OR NOT arg_MAPS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: bspc_compile_maps(<target> GAME <folder>... MAPS <map>... "
            "[OUT_DIR <folder>] [EMIT <kind>...] [OPTIONS <option>...])")
    endif()
    if(NOT arg_OUT_DIR)
        set(arg_OUT_DIR baked)
    endif()
    if(NOT arg_EMIT)
        set(arg_EMIT bmap)
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    list(JOIN arg_EMIT "," kinds)
    # In the order of the depfile's targets, the first of which Ninja takes for the rule's.
    set(extensions "")
    foreach(kind IN ITEMS bmap proc gltf cm)
        if(kind IN_LIST arg_EMIT)
            string(REPLACE gltf glb extension ${kind})
            list(APPEND extensions ${extension})
        endif()
    endforeach()
    # Which .aas files there are depends on the map, so they cannot be the rule's outputs.
    if(NOT extensions)
        message(FATAL_ERROR "bspc_compile_maps: EMIT needs one of bmap, proc, gltf and cm")
    endif()
    set(games "")
    foreach(folder IN LISTS arg_GAME)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND games --game "${folder}")
    endforeach()

    # The compiler starts in a folder with no maps, so that it looks each one up in the game folders.
    set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.bspc")
    file(MAKE_DIRECTORY "${work}")
    set(all_outputs "")
    foreach(map IN LISTS arg_MAPS)
        if(IS_ABSOLUTE "${map}")
            message(FATAL_ERROR "bspc_compile_maps: name '${map}' by its path in the game, as maps/a.map")
        endif()
        cmake_path(REMOVE_EXTENSION map LAST_ONLY OUTPUT_VARIABLE stem)
        cmake_path(APPEND arg_OUT_DIR "${stem}" OUTPUT_VARIABLE base)
        list(TRANSFORM extensions PREPEND "${base}." OUTPUT_VARIABLE outputs)
        add_custom_command(
            OUTPUT ${outputs}
            COMMAND bspc::bspc compile "${map}" ${games} -o "${base}.bmap" --emit ${kinds}
                --depfile "${work}/${stem}.d" ${arg_OPTIONS}
            DEPENDS bspc::bspc
            DEPFILE "${work}/${stem}.d"
            WORKING_DIRECTORY "${work}"
            COMMENT "Compiling ${map}"
            VERBATIM)
        list(APPEND all_outputs ${outputs})
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${all_outputs})
endfunction()

cmake_policy(POP)

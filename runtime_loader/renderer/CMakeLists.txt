# Draws what the loader finds, with OpenGL 3.3. It makes no window and no context.
bspc_add_library(renderer
    src/deforms.cpp
    src/draw_list.cpp
    src/environments.cpp
    src/geometry.cpp
    src/light_list.cpp
    src/lightmap.cpp
    src/materials.cpp
    src/parameters.cpp
    src/passes.cpp
    src/poses.cpp
    src/probes.cpp
    src/programs.cpp
    src/properties.cpp
    src/quake_fog.cpp
    src/quake_shaders.cpp
    src/quake_skies.cpp
    src/renderer.cpp
    src/shadow_layers.cpp
    src/shadow_maps.cpp
    src/shadow_plan.cpp
    src/sprites.cpp
    src/stage_code.cpp
    src/stage_rows.cpp
    src/targets.cpp
    src/terrain_layers.cpp
    src/texture_motion.cpp
    src/textures.cpp)
target_link_libraries(bspc_renderer PUBLIC bspc::loader PRIVATE PkgConfig::epoxy)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.frag shaders/*.glsl shaders/*.vert)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(shader_rows "")
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    file(READ "${shader}" text)
    string(APPEND shader_rows "    BuiltInShader{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
configure_file(src/built_in_shaders.hpp.in generated/built_in_shaders.hpp @ONLY)
target_include_directories(bspc_renderer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Optimised, unlike the tests themselves: its checks are brute force.
add_library(compiler_test_support STATIC support/aas_game.cpp support/compiled.cpp support/prop_game.cpp
    support/quake_text.cpp support/sight.cpp support/test_map.cpp support/textured.cpp
    support/written_shadows.cpp)
bspc_configure_target(compiler_test_support)
target_include_directories(compiler_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(compiler_test_support PUBLIC bspc::compiler bspc::loader bspc_stages cli_test_support)

bspc_add_tests(compiler_tests
    SOURCES
        collision/cm_test.cpp
        commands/compile_test.cpp
        commands/compiled_map_test.cpp
        commands/map_faults_test.cpp
        commands/quake_maps_test.cpp
        geometry/cell_test.cpp
        geometry/meshes_test.cpp
        geometry/overlaps_test.cpp
        geometry/triangulate_test.cpp
        input/conventions_test.cpp
        input/map_meshes_test.cpp
        input/model_materials_test.cpp
        input/model_sources_test.cpp
        input/objects_test.cpp
        input/prefabs_test.cpp
        input/rbdoom_maps_test.cpp
        invariance_test.cpp
        lighting/baking/sources_test.cpp
        lighting/baking/stage_test.cpp
        lighting/baking/transport_test.cpp
        lighting/shadows_test.cpp
        limits_test.cpp
        navigation/aas_faults_test.cpp
        navigation/aas_test.cpp
        parallel_test.cpp
        space/area_portals_test.cpp
        space/brushes_test.cpp
        space/diagnose_test.cpp
        space/flood_test.cpp
        space/locations_test.cpp
        space/seal_test.cpp
        surfaces/carving_test.cpp
        surfaces/hidden_faces_test.cpp
        surfaces/patch_test.cpp
        surfaces/quads_test.cpp
        surfaces/scatter_test.cpp
        surfaces/terrain_layers_test.cpp
        surfaces/terrain_opencl_test.cpp
        surfaces/terrain_test.cpp
        visibility/chunks_test.cpp
        visibility/visibility_test.cpp
        write/to_bmap_test.cpp
        write/to_gltf_test.cpp
        write/to_proc_test.cpp
    LIBRARIES bspc::loader cli_test_support compiler_test_support TinyGLTF::TinyGLTF)
target_compile_definitions(compiler_tests PRIVATE BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps")

bspc_add_tests(towns_tests
    SOURCES towns/caves_test.cpp towns/path_search_test.cpp towns/roads_test.cpp towns/settled.cpp towns/towns_test.cpp
    LIBRARIES bspc::loader cli_test_support compiler_test_support)
target_compile_definitions(towns_tests PRIVATE BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps")

bspc_add_benchmark(towns_benchmark SOURCES ../benchmarks/towns_benchmark.cpp LIBRARIES compiler_test_support)
add_subdirectory(animation)

bspc_add_benchmark(visibility_benchmark SOURCES ../benchmarks/visibility_benchmark.cpp LIBRARIES compiler_test_support)

bspc_add_program(generate_map ../benchmarks/generate_map.cpp)
target_link_libraries(generate_map PRIVATE compiler_test_support)

bspc_add_tests(viewer_tests
    SOURCES
        baked_light_test.cpp
        culling_test.cpp
        deforms_test.cpp
        effects_test.cpp
        gpu/feedback.cpp
        gpu/glsl_test.cpp
        gpu/instance_stages_test.cpp
        gpu/skinning_test.cpp
        game_test.cpp
        host_test.cpp
        lights_test.cpp
        loop_test.cpp
        materials_test.cpp
        module_test.cpp
        overlay_test.cpp
        play_test.cpp
        process.cpp
        program_test.cpp
        quake_looks_test.cpp
        screen_${BSPC_SYSTEM}.cpp
        shadows_test.cpp
        studio.cpp
        terrain_test.cpp
        views_test.cpp
        window_test.cpp
    LIBRARIES bspc::navigation bspc::project bspc::viewer cli_test_support compiler_test_support PkgConfig::epoxy
        PkgConfig::imgui ZLIB::ZLIB)
add_dependencies(viewer_tests bspc bspview example_game)
# windows.h would take many names from the tests.
set_source_files_properties(screen_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(viewer_tests PRIVATE
    BSPC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BSPC_BSPC="$<TARGET_FILE:bspc>" BSPC_BSPVIEW="$<TARGET_FILE:bspview>")
target_compile_definitions(viewer_tests PRIVATE
    BSPC_COMPILER="${CMAKE_CXX_COMPILER}" BSPC_GAME="$<TARGET_FILE:example_game>")

bspc_add_benchmark(module_benchmark
    SOURCES ../../benchmarks/module_benchmark.cpp
    LIBRARIES bspc::viewer cli_test_support)
if(TARGET module_benchmark)
    add_dependencies(module_benchmark example_game)
    target_compile_definitions(module_benchmark PRIVATE
        BSPC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BSPC_GAME="$<TARGET_FILE:example_game>")
endif()

bspc_add_benchmark(instance_benchmark
    SOURCES ../../benchmarks/instance_benchmark.cpp studio.cpp
    LIBRARIES bspc::viewer compiler_test_support)

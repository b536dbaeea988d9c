bspc_add_tests(viewer_tests
    SOURCES
        baked_light_test.cpp
        culling_test.cpp
        deforms_test.cpp
        effects_test.cpp
        lights_test.cpp
        loop_test.cpp
        materials_test.cpp
        overlay_test.cpp
        play_test.cpp
        process.cpp
        program_test.cpp
        quake_looks_test.cpp
        screen_${BSPC_SYSTEM}.cpp
        shadows_test.cpp
        studio.cpp
        views_test.cpp
        window_test.cpp
    LIBRARIES bspc::project bspc::viewer cli_test_support compiler_test_support PkgConfig::imgui ZLIB::ZLIB)
# windows.h would take many names from the tests.
set_source_files_properties(screen_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(viewer_tests bspc bspview)
target_compile_definitions(viewer_tests PRIVATE
    BSPC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BSPC_BSPC="$<TARGET_FILE:bspc>" BSPC_BSPVIEW="$<TARGET_FILE:bspview>")

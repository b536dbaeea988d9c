bspc_add_tests(viewer_tests
    SOURCES
        culling_test.cpp
        lights_test.cpp
        materials_test.cpp
        overlay_test.cpp
        play_test.cpp
        process.cpp
        program_test.cpp
        studio.cpp
        views_test.cpp
        window_test.cpp
    LIBRARIES bspc::viewer cli_test_support compiler_test_support PkgConfig::imgui ZLIB::ZLIB)
add_dependencies(viewer_tests bspview)
target_compile_definitions(viewer_tests PRIVATE
    BSPC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BSPC_BSPVIEW="$<TARGET_FILE:bspview>")

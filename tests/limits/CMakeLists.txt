# The limits that the docs state, but for those that are tested beside their own subject.
bspc_add_tests(limits_tests
    SOURCES
        ../bspc/lsp/editor.cpp
        classes_test.cpp
        collision_test.cpp
        compiled_maps_test.cpp
        declarations_test.cpp
        files_test.cpp
        light_test.cpp
        lsp_test.cpp
        maps_test.cpp
        models_test.cpp
        navigation_test.cpp
        reports_test.cpp
        terrain_test.cpp
    LIBRARIES bspc::lsp bspc::navigation bspc::project cli_test_support compiler_test_support)

bspc_add_tests(animation_tests
    SOURCES baking_test.cpp commands_test.cpp playing_test.cpp
    LIBRARIES bspc::loader cli_test_support compiler_test_support)
target_compile_definitions(animation_tests PRIVATE BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps")

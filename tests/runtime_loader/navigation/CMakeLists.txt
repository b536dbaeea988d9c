bspc_add_tests(navigation_tests
    SOURCES commands_test.cpp forgery_test.cpp paths_test.cpp
    LIBRARIES allocation_counter bspc::navigation cli_test_support compiler_test_support)
target_compile_definitions(navigation_tests PRIVATE BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps")

bspc_add_tests(cli_tests
    SOURCES
        check_test.cpp
        dump_eval_test.cpp
        entities_test.cpp
        fix_test.cpp
        init_test.cpp
        report_test.cpp
        settings_test.cpp
    LIBRARIES bspc::project cli_test_support)
target_compile_definitions(cli_tests PRIVATE BSPC_DOCS="${PROJECT_SOURCE_DIR}/docs")

bspc_add_tests(libdecl_tests
    SOURCES
        lexer_test.cpp
        source_test.cpp
    LIBRARIES bspc::decl)

bspc_add_tests(loader_tests
    SOURCES loader_test.cpp
    LIBRARIES allocation_counter bspc::loader cli_test_support compiler_test_support)

# Optimised, unlike the tests themselves.
add_library(collision_test_support STATIC brute_force.cpp)
bspc_configure_target(collision_test_support)
target_link_libraries(collision_test_support PUBLIC compiler_test_support)

bspc_add_tests(collision_tests
    SOURCES contents_test.cpp mover_test.cpp trace_test.cpp
    LIBRARIES allocation_counter collision_test_support)
target_compile_definitions(collision_tests PRIVATE BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps"
    BSPC_VERSION_1_FILE="${PROJECT_SOURCE_DIR}/tests/formats/maps/version_1.bmap")

bspc_add_benchmark(collision_benchmark
    SOURCES ../../benchmarks/collision_benchmark.cpp
    LIBRARIES collision_test_support)

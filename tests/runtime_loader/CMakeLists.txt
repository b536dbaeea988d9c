bspc_add_tests(loader_tests
    SOURCES entities_test.cpp lights_test.cpp loader_test.cpp pools_test.cpp streamer_test.cpp
    LIBRARIES allocation_counter bspc::loader cli_test_support compiler_test_support)

bspc_add_benchmark(open_benchmark SOURCES ../benchmarks/open_benchmark.cpp LIBRARIES bspc::loader compiler_test_support)
bspc_add_benchmark(pool_benchmark SOURCES ../benchmarks/pool_benchmark.cpp LIBRARIES bspc::loader compiler_test_support)
bspc_add_benchmark(terrain_benchmark
    SOURCES ../benchmarks/terrain_benchmark.cpp
    LIBRARIES bspc::loader compiler_test_support)

add_subdirectory(collision)
add_subdirectory(navigation)

if(TARGET bspc::viewer)
    add_subdirectory(viewer)
endif()

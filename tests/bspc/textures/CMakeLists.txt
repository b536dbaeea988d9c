bspc_add_tests(texture_tests SOURCES bake_test.cpp programs_test.cpp LIBRARIES bspc::compiler bspc_stages cli_test_support)

bspc_add_benchmark(texture_benchmark
    SOURCES ../../benchmarks/texture_benchmark.cpp
    LIBRARIES bspc::compiler bspc_stages cli_test_support)

bspc_add_tests(texture_table_tests
    SOURCES stored_textures_test.cpp table_test.cpp
    LIBRARIES compiler_test_support)

bspc_add_benchmark(streaming_benchmark SOURCES ../../benchmarks/streaming_benchmark.cpp LIBRARIES compiler_test_support)

bspc_add_benchmark(check_benchmark SOURCES check_benchmark.cpp LIBRARIES cli_test_support fmt::fmt)

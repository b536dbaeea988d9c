bspc_add_benchmark(check_benchmark SOURCES check_benchmark.cpp LIBRARIES cli_test_support fmt::fmt)
bspc_add_benchmark(lsp_benchmark SOURCES lsp_benchmark.cpp LIBRARIES bspc::lsp cli_test_support fmt::fmt)

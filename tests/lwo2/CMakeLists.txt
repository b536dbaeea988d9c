# A program of its own, which shows that the reader links alone.
bspc_add_tests(lwo2_tests SOURCES lwo2_test.cpp LIBRARIES bspc::lwo2)

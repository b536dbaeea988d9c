add_library(cli_test_support STATIC game_folder.cpp json.cpp tool.cpp)
bspc_configure_target(cli_test_support)
target_include_directories(cli_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(cli_test_support PUBLIC bspc::cli PRIVATE nlohmann_json::nlohmann_json PkgConfig::libzip)
target_compile_options(cli_test_support PRIVATE -O0)

# Replaces operator new in whatever links it.
add_library(allocation_counter OBJECT allocations.cpp)
bspc_configure_target(allocation_counter)
target_include_directories(allocation_counter PUBLIC "${PROJECT_SOURCE_DIR}/tests")

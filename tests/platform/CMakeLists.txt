bspc_add_program(echo_arguments echo_arguments.cpp)
target_link_libraries(echo_arguments PRIVATE bspc::platform)

bspc_add_tests(platform_tests
    SOURCES commands_test.cpp files_test.cpp process_test.cpp
    LIBRARIES bspc::bmap bspc::lsp_protocol bspc::project cli_test_support)
add_dependencies(platform_tests echo_arguments)
target_compile_definitions(platform_tests PRIVATE BSPC_ECHO="$<TARGET_FILE:echo_arguments>"
    BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps")
# Wine starts a Windows program by itself.
if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT WIN32)
    target_compile_definitions(platform_tests PRIVATE BSPC_EMULATOR="${CMAKE_CROSSCOMPILING_EMULATOR}")
endif()

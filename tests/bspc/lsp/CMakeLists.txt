bspc_add_tests(lsp_tests
    SOURCES
        diagnostics_test.cpp
        editor.cpp
        maps_test.cpp
        protocol_test.cpp
        requests_test.cpp
    LIBRARIES bspc::lsp cli_test_support)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME Lsp.NeovimWorksWithTheManualsLines
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/neovim_test.bash" $<TARGET_FILE_DIR:bspc>)

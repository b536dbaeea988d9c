# The C interface between bspview and a game module. It is one header, and a module links nothing.
add_library(bspc_module INTERFACE)
add_library(bspc::module ALIAS bspc_module)
set_target_properties(bspc_module PROPERTIES EXPORT_NAME module)
target_include_directories(bspc_module INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# scripts/demo runs it.
if(PROJECT_IS_TOP_LEVEL AND NOT BSPC_LOADER_ONLY)
    add_library(example_game MODULE "${PROJECT_SOURCE_DIR}/examples/game/game.cpp")
    bspc_configure_target(example_game)
    target_link_libraries(example_game PRIVATE bspc::module)
    set_target_properties(example_game PROPERTIES
        OUTPUT_NAME game PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

# bspc as its users get it: installed, or fetched by another project.
if(NOT BSPC_INSTALL OR CMAKE_CROSSCOMPILING)
    return()
endif()

# Built here as well, so that it gets the warnings and the linter.
bspc_add_program(visible_from "${PROJECT_SOURCE_DIR}/examples/visible_from/main.cpp")
target_link_libraries(visible_from PRIVATE bspc::loader)

# bspc_add_package_test(<name> <script>) runs the script in a folder of its own. See support.bash.
function(bspc_add_package_test name script)
    add_test(NAME Package.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(Package.${name} PROPERTIES
        ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endfunction()

bspc_add_package_test(TheExampleBuildsWithOnlyZlibInstalled example_test.bash)
bspc_add_package_test(TheExampleBuildsThroughFetchContent fetch_test.bash)
bspc_add_package_test(TheGameBuildsAgainstTheInstalledHeader game_test.bash)
bspc_add_package_test(EveryLibraryLinks libraries_test.bash)
bspc_add_package_test(HelpIsRightAndTheManPagesHoldIt help_test.bash)
bspc_add_package_test(CompletionOffersWhatTheProgramsTake completion_test.bash)
bspc_add_package_test(TheFirstMapCanBeMadeAsTheManualSays first_map_test.bash)

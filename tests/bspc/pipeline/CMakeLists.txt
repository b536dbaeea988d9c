bspc_add_tests(pipeline_tests
    SOURCES
        aas_files_test.cpp
        assets_test.cpp
        cache_test.cpp
        depfile_test.cpp
        engine_files_test.cpp
        incremental_test.cpp
        mission_test.cpp
        preview_test.cpp
        provenance_test.cpp
        quake_files_test.cpp
        rebake_test.cpp
        sample_game.cpp
        strangers_test.cpp
        watch_test.cpp
    LIBRARIES compiler_test_support)
if(NOT WIN32)
    target_sources(pipeline_tests PRIVATE old_outputs_test.cpp)
    bspc_unite_sources(pipeline_tests)
endif()

bspc_add_tests(same_bytes_tests SOURCES same_bytes/same_bytes_test.cpp
    LIBRARIES compiler_test_support meshoptimizer::meshoptimizer)
target_compile_definitions(same_bytes_tests PRIVATE BSPC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
    BSPC_BUILD_FOLDER="${PROJECT_BINARY_DIR}")

bspc_add_benchmark(rebuild_benchmark SOURCES ../../benchmarks/rebuild_benchmark.cpp LIBRARIES compiler_test_support)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME Install.AGameBuildsItsMapsWithTheCMakeFunction
    COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DDEMO=${PROJECT_SOURCE_DIR}/maps"
        "-DGENERATOR=${CMAKE_GENERATOR}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/install test"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake")

if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Program.NeedsOpenClOnlyWhenAskedForIt
        COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/no_opencl_test.bash" $<TARGET_FILE:bspc> "${PROJECT_SOURCE_DIR}/maps")
endif()

if(NOT BSPC_SANITIZERS)
    add_test(NAME Program.SaysWhenItRunsOutOfMemory
        COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/out_of_memory_test.bash" $<TARGET_FILE:bspc> "${PROJECT_SOURCE_DIR}/maps")
endif()

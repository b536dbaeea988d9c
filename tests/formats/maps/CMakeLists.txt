bspc_add_tests(map_file_tests
    SOURCES
        bmap_test.cpp
        editor_classes_test.cpp
        parse_map_test.cpp
        write_proc_test.cpp
    LIBRARIES bspc::bmap bspc::map_files)
# The container is tested with sections that the writer would never make.
target_include_directories(map_file_tests PRIVATE "${PROJECT_SOURCE_DIR}/formats/src")
target_compile_definitions(map_file_tests PRIVATE
    BSPC_VERSION_1_FILE="${CMAKE_CURRENT_SOURCE_DIR}/version_1.bmap")

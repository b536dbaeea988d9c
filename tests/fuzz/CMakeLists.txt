# bspc_add_fuzz_library(<name> <library>...) makes fuzz_<name>_code of <name>.cpp.
function(bspc_add_fuzz_library name)
    add_library(fuzz_${name}_code STATIC ${name}.cpp)
    bspc_configure_target(fuzz_${name}_code)
    target_include_directories(fuzz_${name}_code PUBLIC "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(fuzz_${name}_code PRIVATE ${ARGN})
    if(NOT BSPC_SANITIZERS)
        target_compile_options(fuzz_${name}_code PRIVATE -O0)
    endif()
endfunction()

bspc_add_fuzz_library(mutations)
bspc_add_fuzz_library(play bspc::loader bspc::navigation)

bspc_add_fuzz_library(archive cli_test_support)
bspc_add_fuzz_library(bmap bspc::loader cli_test_support fuzz_mutations_code fuzz_play_code)
bspc_add_fuzz_library(cache bspc::compiler bspc_stages cli_test_support)
bspc_add_fuzz_library(classes bspc::map_files fuzz_mutations_code)
bspc_add_fuzz_library(declarations bspc::decl fuzz_mutations_code)
bspc_add_fuzz_library(image bspc::images bspc::map_files)
bspc_add_fuzz_library(library fuzz_mutations_code)
target_sources(fuzz_library_code PRIVATE "${PROJECT_SOURCE_DIR}/runtime_loader/bspview/whole_library.cpp")
target_include_directories(fuzz_library_code PRIVATE "${PROJECT_SOURCE_DIR}/runtime_loader")
bspc_add_fuzz_library(lsp bspc::lsp_protocol)
bspc_add_fuzz_library(map bspc::compiler bspc::game_files bspc::loader fuzz_mutations_code fuzz_play_code)
bspc_add_fuzz_library(models bspc::models fuzz_mutations_code)
bspc_add_fuzz_library(news bspc::platform)
# It needs no GL, so it is fuzzed without the rest of the viewer.
target_sources(fuzz_news_code PRIVATE "${PROJECT_SOURCE_DIR}/runtime_loader/bspview/news.cpp")
target_include_directories(fuzz_news_code PRIVATE "${PROJECT_SOURCE_DIR}/runtime_loader")
bspc_add_fuzz_library(wad bspc::images)
target_include_directories(fuzz_bmap_code PRIVATE "${PROJECT_SOURCE_DIR}/formats/src")
target_compile_definitions(fuzz_map_code PRIVATE BSPC_DEMO_FOLDER="${PROJECT_SOURCE_DIR}/maps")

bspc_add_tests(fuzz_tests
    SOURCES replay_test.cpp
    LIBRARIES bspc::game_files fuzz_archive_code fuzz_bmap_code fuzz_cache_code fuzz_declarations_code fuzz_image_code
        fuzz_library_code
        fuzz_classes_code fuzz_lsp_code fuzz_map_code fuzz_models_code fuzz_news_code fuzz_wad_code)
target_compile_definitions(fuzz_tests PRIVATE BSPC_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# bspc_add_fuzzer(<name> <constant> <library>) makes the program fuzz_<name>. Each links only what it needs, since
# libFuzzer reads every counter after every input.
function(bspc_add_fuzzer name constant library)
    bspc_add_program(fuzz_${name} libfuzzer_main.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE BSPC_FUZZ_TARGET=${constant})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_${library}_code)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

if(BSPC_SANITIZERS MATCHES fuzzer)
    # Tracing comparisons finds a parser's keywords, but only slows geometry.
    target_compile_options(bspc_compiler PRIVATE -fno-sanitize-coverage=trace-cmp)
    target_compile_options(bspc_cli PRIVATE -fno-sanitize-coverage=trace-cmp)

    bspc_add_fuzzer(archive kArchive archive)
    bspc_add_fuzzer(ase kAse models)
    bspc_add_fuzzer(bmap kBmap bmap)
    bspc_add_fuzzer(cache kCache cache)
    bspc_add_fuzzer(classes kClasses classes)
    bspc_add_fuzzer(declarations kDeclarations declarations)
    bspc_add_fuzzer(gltf kGltf models)
    bspc_add_fuzzer(image kImage image)
    bspc_add_fuzzer(library kLibrary library)
    bspc_add_fuzzer(lsp kLsp lsp)
    bspc_add_fuzzer(lwo kLwo models)
    bspc_add_fuzzer(map kMap map)
    bspc_add_fuzzer(md3 kMd3 models)
    bspc_add_fuzzer(md5anim kMd5Anim models)
    bspc_add_fuzzer(md5mesh kMd5Mesh models)
    bspc_add_fuzzer(news kNews news)
    bspc_add_fuzzer(obj kObj models)
    bspc_add_fuzzer(wad kWad wad)
else()
    # So that every build compiles and lints it.
    bspc_add_fuzz_library(libfuzzer_main)
    target_compile_definitions(fuzz_libfuzzer_main_code PRIVATE BSPC_FUZZ_TARGET=kMap)
endif()

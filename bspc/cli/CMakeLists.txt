# All of the program but main(), so that tests can run it in-process.
bspc_add_internal_library(cli
    bmap_operand.cpp
    collision_answers.cpp
    commands.cpp
    commands/assets.cpp
    commands/check.cpp
    commands/compile.cpp
    commands/dmap.cpp
    commands/dump.cpp
    commands/eval.cpp
    commands/info.cpp
    commands/init.cpp
    commands/lsp.cpp
    commands/preview.cpp
    commands/query.cpp
    commands/verify.cpp
    commands/view.cpp
    declaration_json.cpp
    light_answers.cpp
    path_answers.cpp
    progress.cpp
    provenance_summary.cpp
    report/json.cpp
    report/repeats.cpp
    report/text.cpp
    run.cpp
    texture_summary.cpp
    viewer_news.cpp)
target_compile_definitions(bspc_cli PRIVATE BSPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(bspc_cli PUBLIC bspc::game_files PRIVATE bspc::jobs bspc::lsp bspc::navigation bspc::verify)

bspc_add_program(bspc main.cpp)
add_executable(bspc::bspc ALIAS bspc)
target_link_libraries(bspc PRIVATE bspc::cli)

# A sanitizer has an allocator of its own.
if(mimalloc_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BSPC_SANITIZERS)
    target_sources(bspc PRIVATE heap.cpp)
    target_link_libraries(bspc PRIVATE mimalloc)
endif()

# All of the program but main(), so that tests can run it in-process.
add_library(bspc_cli STATIC
    assets/listing.cpp
    assets/pack.cpp
    bmap_operand.cpp
    command_line.cpp
    commands.cpp
    commands/assets.cpp
    commands/check.cpp
    commands/compile.cpp
    commands/dmap.cpp
    commands/dump.cpp
    commands/eval.cpp
    commands/info.cpp
    commands/preview.cpp
    commands/query.cpp
    commands/verify.cpp
    compile_outputs.cpp
    declaration_inputs.cpp
    declaration_json.cpp
    invocation.cpp
    map_inputs.cpp
    operand_groups.cpp
    pipeline/cache_settings.cpp
    pipeline/depfile.cpp
    pipeline/job.cpp
    pipeline/job_report.cpp
    pipeline/map_operands.cpp
    pipeline/rebake.cpp
    pipeline/receipts.cpp
    pipeline/watch.cpp
    pointfiles.cpp
    progress.cpp
    protect_sources.cpp
    provenance_summary.cpp
    report/baseline.cpp
    report/json.cpp
    report/relative_paths.cpp
    report/repeats.cpp
    report/report.cpp
    report/text.cpp
    rules.cpp
    run.cpp
    settings.cpp
    texture_summary.cpp
    verify/sight_lines.cpp
    verify/structure.cpp
    verify/triangles.cpp)
add_library(bspc::cli ALIAS bspc_cli)
bspc_configure_target(bspc_cli)
set_target_properties(bspc_cli PROPERTIES UNITY_BUILD OFF)
target_include_directories(bspc_cli PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_definitions(bspc_cli PRIVATE BSPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(bspc_cli
    PUBLIC bspc::decl bspc::game_files
    PRIVATE bspc::compiler bspc::images bspc::loader bspc_stages Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)

bspc_add_program(bspc main.cpp)
add_executable(bspc::bspc ALIAS bspc)
target_link_libraries(bspc PRIVATE bspc::cli)

# A sanitizer has an allocator of its own.
if(mimalloc_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BSPC_SANITIZERS)
    target_sources(bspc PRIVATE heap.cpp)
    target_link_libraries(bspc PRIVATE mimalloc)
endif()

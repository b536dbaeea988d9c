# A game as a whole: finding it, its bspc.cfg, and the commands that read all of it. Nothing here prints.
bspc_add_internal_library(project
    asset_graph.cpp
    baseline.cpp
    check.cpp
    configuration.cpp
    declaration_inputs.cpp
    game_paths.cpp
    map_operands.cpp
    operand_groups.cpp
    output_guard.cpp
    pack.cpp
    preview.cpp
    relative_paths.cpp
    report.cpp
    rules.cpp
    settings.cpp
    survey.cpp
    test_room.cpp
    user_cache.cpp
    uses.cpp
    words.cpp
    workspace.cpp)
target_link_libraries(bspc_project PUBLIC bspc::compiler bspc::options bspc_stages nlohmann_json::nlohmann_json
    PRIVATE bspc::verify)

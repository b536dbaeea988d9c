# Messages, URIs and positions. It knows nothing of games.
bspc_add_internal_library(lsp_protocol
    protocol/messages.cpp
    protocol/positions.cpp
    protocol/text.cpp
    protocol/uri.cpp)
target_link_libraries(bspc_lsp_protocol PUBLIC bspc::decl nlohmann_json::nlohmann_json)

# The language server.
bspc_add_internal_library(lsp
    completion.cpp
    diagnostics.cpp
    disk_watch.cpp
    document.cpp
    hover.cpp
    live_game.cpp
    map_checks.cpp
    maps.cpp
    navigation.cpp
    serve.cpp
    server.cpp
    session.cpp
    symbols.cpp
    unpacked_files.cpp)
target_link_libraries(bspc_lsp PUBLIC bspc::lsp_protocol bspc::project PRIVATE Threads::Threads)
target_compile_definitions(bspc_lsp PRIVATE BSPC_VERSION="${PROJECT_VERSION}")

// The outline of a file, and the search for a declaration by its name.

#include <algorithm>

#include "decl/text.hpp"
#include "lsp/maps.hpp"
#include "lsp/requests.hpp"

namespace bspc::lsp {
namespace {

constexpr std::size_t kMostSymbolsFound = 200;

/// The protocol's SymbolKind.
enum class SymbolKind { type = 5, array = 18, object = 19 };

/// As a SymbolInformation, which every client takes.
Json to_symbol(const decl::Symbol& symbol, std::string_view container, Json location) {
    const SymbolKind kind = symbol.type == decl::DeclType::table ? SymbolKind::array : SymbolKind::object;
    return {{"name", decl::trimmed(symbol.name).empty() ? "\"\"" : decl::to_utf8(symbol.name)},
            {"kind", symbol.type == decl::DeclType::entity_def ? SymbolKind::type : kind},
            {"containerName", decl::to_utf8(container)},
            {"location", std::move(location)}};
}

}  // namespace

Json document_symbols(Session& session, const Json& params) {
    const std::optional<View> view = view_for(session, params);
    if (!view) {
        return nullptr;
    }
    const Ruler ruler(*view->source, session.encoding);
    Json list = Json::array();
    for (const decl::Symbol& symbol :
         view->file ? view->game->analysis().symbols(*view->file) : entities_in_map(*view->map)) {
        list.push_back(to_symbol(symbol, view->file ? to_string(symbol.type) : "entity",
                                 {{"uri", params["textDocument"]["uri"]}, {"range", ruler.range(symbol.span)}}));
    }
    return list;
}

Json workspace_symbols(Session& session, const Json& params) {
    struct Match {
        int rank;
        const LiveGame* game;
        decl::FileId file;
        decl::Symbol symbol;
    };
    const auto query = params.at("query").get<std::string>();
    std::vector<Match> matches;
    std::set<Path> searched;
    for (const LiveGame* game : session.games()) {
        for (const decl::FileId file : game->analysis().files()) {
            if (!searched.insert(game->path_of(file)).second) {
                continue;
            }
            for (const decl::Symbol& symbol : game->analysis().symbols(file)) {
                if (const std::optional<int> rank = rank_of_match(symbol.name, query)) {
                    matches.push_back({*rank, game, file, symbol});
                }
            }
        }
    }
    const auto last = matches.begin() + static_cast<std::ptrdiff_t>(std::min(matches.size(), kMostSymbolsFound));
    std::ranges::partial_sort(matches, last, {}, [](const Match& match) {
        return std::tuple(match.rank, match.symbol.name.size(), match.symbol.name, match.file);
    });
    Json list = Json::array();
    std::map<Path, std::string> uris;
    for (const auto& [rank, game, file, symbol] : std::span(matches.begin(), last)) {
        std::string& uri = uris[game->path_of(file)];
        uri = uri.empty() ? uri_of_file(session, *game, file) : uri;
        list.push_back(to_symbol(symbol, to_string(symbol.type),
                                 location_of(uri, game->analysis().source(file), symbol.name_span, session.encoding)));
    }
    return list;
}

}  // namespace bspc::lsp

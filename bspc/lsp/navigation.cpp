// From a name to its definition, and to all that mentions it.

#include <algorithm>

#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "lsp/maps.hpp"
#include "lsp/requests.hpp"

namespace bspc::lsp {
namespace {

bool is_name(const decl::Mention& mention) {
    using enum decl::Role;
    return mention.role != keyword && mention.role != expression && mention.role != described;
}

/// Whether it means something only within its own map.
bool is_local(const decl::Mention& mention) {
    return mention.role == decl::Role::entity || mention.role == decl::Role::team;
}

/// Whether two mentions lead to the same declaration or file, or would if it were there.
bool name_the_same(const decl::Mention& a, const decl::Mention& b) {
    if (is_local(a)) {
        return a.role == b.role && decl::equals_ignoring_case(a.name, b.name);
    }
    return a.role == b.role && (a.role != decl::Role::declaration || a.type == b.type) &&
           decl::canonical_name(a.name) == decl::canonical_name(b.name);
}

void add_declaration_references(Session& session, const LiveGame& game, const decl::Mention& target,
                                bool with_declarations, Json& locations) {
    const auto is_wanted = [&](const decl::Mention& mention) { return name_the_same(mention, target); };
    const decl::Analysis& analysis = game.analysis();
    for (const decl::FileId file : analysis.files()) {
        std::vector<decl::Span> spans;
        for (const decl::Symbol& symbol : with_declarations ? analysis.symbols(file) : std::vector<decl::Symbol>()) {
            if (symbol.type == target.type &&
                is_wanted({decl::Role::declaration, {}, std::string(symbol.name), symbol.type})) {
                spans.push_back(symbol.name_span);
            }
        }
        for (const decl::Mention& mention : analysis.find_mentions(file, target.name, is_wanted)) {
            spans.push_back(mention.span);
        }
        const std::string uri = spans.empty() ? "" : uri_of_file(session, game, file);
        for (const decl::Span span : spans) {
            locations.push_back(location_of(uri, analysis.source(file), span, session.encoding));
        }
    }
}

void add_map_references(Session& session, LiveGame& game, const decl::Mention& target, Json& locations) {
    const auto add_from = [&](const Path& path, const MapText& map) {
        const std::string uri = session.uri_of(path);
        for (const decl::Mention& mention : mentions_in_map(map, game)) {
            if (name_the_same(mention, target)) {
                locations.push_back(location_of(uri, map.source(), mention.span, session.encoding));
            }
        }
    };
    for (const auto& [path, document] : session.documents()) {
        if (const auto view = session.view_of(path); view && view->map != nullptr && view->game == &game) {
            add_from(path, *view->map);
        }
    }
    for (const formats::GameFile* file : game.all_files()) {
        if (!file->archive && is_level(file->name) && session.document(identity_of(file->location)) == nullptr) {
            add_from(identity_of(file->location), MapText({file->location.string(), game.files().read(*file)}));
        }
    }
}

/// Those of a map's own mentions of an entity or a team that pass the test.
Json local_locations(const Session& session, const View& view, const decl::Mention& target,
                     const std::function<bool(const decl::Mention&)>& test) {
    Json locations = Json::array();
    for (const decl::Mention& mention : mentions_in_map(*view.map, *view.game)) {
        if (name_the_same(mention, target) && test(mention)) {
            locations.push_back(location_of(session.uri_of(view.path), *view.source, mention.span, session.encoding));
        }
    }
    return locations;
}

}  // namespace

std::optional<View> view_for(Session& session, const Json& params) {
    return session.view_of_uri(params.at("textDocument").at("uri").get<std::string>());
}

std::vector<decl::Mention> mentions_for(const Session& session, const View& view, const Json& params) {
    const std::size_t offset = Ruler(*view.source, session.encoding).offset_of(position_from(params.at("position")));
    return view.file ? view.game->analysis().mentions_at(*view.file, offset)
                     : mentions_in_map_at(*view.map, *view.game, offset);
}

const formats::GameFile* file_for(const LiveGame& game, const decl::Mention& mention) {
    const bool is_declared = mention.role == decl::Role::declaration;
    // A file of that name stands in for a material or a sound.
    if (mention.role == decl::Role::image || (is_declared && mention.type == decl::DeclType::material)) {
        const auto image = decl::find_image_file(game.files().finder(), game.library().dialect(), mention.name);
        return image ? game.files().find(image->spelling) : nullptr;
    }
    const formats::GameFile* exact = game.files().find(mention.name);
    if (mention.role == decl::Role::sample || (is_declared && mention.type == decl::DeclType::sound)) {
        return exact != nullptr ? exact : game.files().find(Path(mention.name).replace_extension(".ogg").string());
    }
    return is_name(mention) && !is_declared && !is_local(mention) ? exact : nullptr;
}

std::optional<std::pair<decl::FileId, decl::Symbol>> symbol_for(const LiveGame& game, const decl::Mention& mention) {
    const auto found =
        mention.role == decl::Role::declaration ? game.library().find(mention.type, mention.name) : std::nullopt;
    for (const decl::FileId file : found ? game.analysis().files() : std::vector<decl::FileId>()) {
        if (&game.analysis().source(file) == found->source) {
            const std::vector<decl::Symbol> symbols = game.analysis().symbols(file);
            const auto end_of = [](const decl::Symbol& symbol) { return symbol.span.end(); };
            return std::pair(file, *std::ranges::lower_bound(symbols, found->body.end(), {}, end_of));
        }
    }
    return std::nullopt;
}

Json location_of(const std::string& uri, const decl::Source& source, decl::Span span, Encoding encoding) {
    return {{"uri", uri}, {"range", Ruler(source, encoding).range(span)}};
}

std::string uri_of_file(Session& session, const LiveGame& game, decl::FileId file) {
    return session.uri_of(game, game.path_of(file), [&] { return decl::to_utf8(game.analysis().source(file).text()); });
}

Json definition(Session& session, const Json& params) {
    const std::optional<View> view = view_for(session, params);
    for (const decl::Mention& mention : view ? mentions_for(session, *view, params) : std::vector<decl::Mention>()) {
        const LiveGame& game = *view->game;
        if (is_local(mention) && view->map != nullptr) {
            return local_locations(session, *view, mention, &decl::Mention::is_definition);
        }
        if (const auto found = symbol_for(game, mention)) {
            const auto& [file, symbol] = *found;
            return Json::array({location_of(uri_of_file(session, game, file), game.analysis().source(file),
                                            symbol.name_span, session.encoding)});
        }
        if (const formats::GameFile* file = file_for(game, mention)) {
            const auto bytes = [&] { return game.files().read(*file); };
            const std::string uri = session.uri_of(game, identity_of(file->location), bytes);
            return Json::array({location_of(uri, {"", ""}, {}, session.encoding)});
        }
    }
    return nullptr;
}

Json references(Session& session, const Json& params) {
    const std::optional<View> view = view_for(session, params);
    std::vector<decl::Mention> mentions = view ? mentions_for(session, *view, params) : std::vector<decl::Mention>();
    std::erase_if(mentions, std::not_fn(is_name));
    if (mentions.empty()) {
        return nullptr;
    }
    // A model that is not declared is a file.
    const decl::Mention& target = symbol_for(*view->game, mentions.front()) ? mentions.front() : mentions.back();
    const bool with_declarations = params.value("/context/includeDeclaration"_json_pointer, false);
    if (is_local(target) && view->map != nullptr) {
        return local_locations(session, *view, target,
                               [&](const decl::Mention& each) { return with_declarations || !each.is_definition; });
    }
    Json locations = Json::array();
    add_declaration_references(session, *view->game, target, with_declarations, locations);
    add_map_references(session, *view->game, target, locations);
    return locations;
}

}  // namespace bspc::lsp

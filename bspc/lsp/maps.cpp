#include "lsp/maps.hpp"

#include <algorithm>
#include <set>

#include "decl/lexer.hpp"
#include "input/conventions.hpp"
#include "input/quake/wads.hpp"
#include "project/checks/base_game.hpp"
#include "project/checks/known_classes.hpp"
#include "project/map_operands.hpp"

namespace bspc::lsp {
namespace {

MapGame game_of(const MapText& map, const LiveGame& game) {
    return {game.library(), game.files(), map_on_disk(map.source().name(), game.settings()).name};
}

KnownClasses classes_of(const MapText& map, const LiveGame& game) {
    decl::Diagnostics not_the_maps;
    const Conventions& conventions = choose_conventions(*map.parsed, game.library(), &game.files());
    return {*map.parsed, game_of(map, game), conventions.has_quake_entities, not_the_maps};
}

/// The keys that an editor would list for the entity that holds the offset.
std::vector<decl::Mention> described_keys(const MapText& map, const LiveGame& game, std::size_t offset) {
    const auto& entities = map.parsed->entities;
    const auto next = std::ranges::upper_bound(entities, offset, {}, [](const auto& each) { return each.span.offset; });
    KnownClasses classes = classes_of(map, game);
    const KnownClass& known = classes.of(next == entities.begin() ? *next : *std::prev(next));
    std::vector<decl::Mention> keys;
    std::set<std::string> listed;
    for (const auto& [key, description] : known.defaults.pairs) {
        const std::string_view name = decl::trimmed(std::string_view(key).substr(std::min(key.find(' '), key.size())));
        if (key.starts_with("editor_") && known.types.contains(decl::to_lower(name)) &&
            listed.insert(decl::to_lower(name)).second) {
            keys.push_back({.role = decl::Role::described, .name = std::string(name), .meaning = description});
        }
    }
    for (const auto& [name, type] : known.types) {
        if (!listed.contains(name)) {
            keys.push_back({.role = decl::Role::described, .name = name});
        }
    }
    return keys;
}

/// The classes of the game's .fgd and .def files.
std::vector<decl::Mention> described_classes(const MapText& map, const LiveGame& game) {
    const KnownClasses classes = classes_of(map, game);
    std::vector<decl::Mention> list;
    for (const auto& [name, each] : classes.editor_classes().all()) {
        if (!each.is_base) {
            list.push_back({.role = decl::Role::described, .name = each.name, .meaning = each.description});
        }
    }
    return list;
}

/// The string that starts the offset's line, if the offset is within it.
std::optional<decl::Token> key_at(const decl::Source& source, std::size_t offset) {
    const decl::Token key = decl::Lexer(source, source.line_at(offset), 1).next();
    const bool is_within =
        offset > key.span.offset && (key.kind == decl::TokenKind::unclosed_string ||
                                     (key.kind == decl::TokenKind::string && offset < key.span.end()));
    return is_within ? std::optional(key) : std::nullopt;
}

bool names_a_class(const decl::Mention& mention) {
    return mention.role == decl::Role::declaration && mention.type == decl::DeclType::entity_def;
}

MapText with_change(const decl::Source& source, decl::Span span, std::string_view text) {
    return MapText({source.name(), std::string(source.text()).replace(span.offset, span.length, text)});
}

void add_choices_for(const decl::Mention& mention, const MapText& map, const LiveGame& game,
                     std::span<const decl::Mention> all, std::vector<decl::Mention>& choices) {
    if (mention.role == decl::Role::entity || mention.role == decl::Role::team) {
        std::ranges::copy_if(all, std::back_inserter(choices), [&](const decl::Mention& other) {
            return other.role == mention.role && &other != &mention && !mention.is_definition &&
                   (other.is_definition || other.role == decl::Role::team);
        });
        return;
    }
    const std::string folder =
        mention.name.substr(0, mention.name.size() - std::min<std::size_t>(mention.span.length, mention.name.size()));
    choices.push_back({.role = mention.role, .name = folder, .type = mention.type});
    if (!folder.empty()) {
        // In such a map an image needs no material.
        choices.push_back({.role = decl::Role::image, .name = folder});
        const MapGame own = game_of(map, game);
        for (std::string& name : textures_in_wads(*map.parsed, own.map_name, own.library, own.files)) {
            choices.push_back({.role = decl::Role::described, .name = std::move(name)});
        }
    }
    if (names_a_class(mention)) {
        std::ranges::move(described_classes(map, game), std::back_inserter(choices));
    }
}

}  // namespace

MapText::MapText(decl::Source text) : parsed(formats::parse_map(text, faults_of_syntax)) {
    if (!parsed) {
        unparsed = std::move(text);
    }
}

void remove_those_among(std::span<const decl::Diagnostic> others, std::vector<decl::Diagnostic>& faults) {
    std::set<std::tuple<int, int, std::string_view>> places;
    for (const decl::Diagnostic& other : others) {
        places.emplace(other.line, other.column, other.rule);
    }
    std::erase_if(faults,
                  [&](const decl::Diagnostic& each) { return places.contains({each.line, each.column, each.rule}); });
}

std::vector<decl::Diagnostic> faults_of_map(const MapText& map, const LiveGame& game,
                                            std::span<const decl::Diagnostic> compiled) {
    decl::Diagnostics found = map.faults_of_syntax;
    if (map.parsed) {
        // A baseline knows a missing name only by its first use.
        found.append(
            check_entities(*map.parsed, game_of(map, game), game.settings().baseline ? Repeats::first : Repeats::each));
    }
    std::vector<decl::Diagnostic> faults(compiled.begin(), compiled.end());
    remove_those_among(found.list(), faults);
    std::ranges::move(found.take(), std::back_inserter(faults));
    std::erase_if(faults, [&](const decl::Diagnostic& fault) { return fault.file != map.source().name(); });
    if (game.has_base_game() && !game.settings().mission_without_base) {
        sum_up_missing_base_game(game.settings(), game.library(), game.files(), faults);
    }
    return faults;
}

std::vector<decl::Mention> mentions_in_map(const MapText& map, const LiveGame& game) {
    std::vector<decl::Mention> mentions;
    if (map.parsed) {
        for (const MapReference& reference : list_references(*map.parsed, game_of(map, game))) {
            for (decl::Mention& mention : decl::mentions_of({reference.referent, reference.name}, reference.span)) {
                mention.is_definition = reference.is_definition;
                mentions.push_back(std::move(mention));
            }
        }
    }
    return mentions;
}

std::vector<decl::Mention> mentions_in_map_at(const MapText& map, const LiveGame& game, std::size_t offset) {
    std::vector<decl::Mention> mentions = mentions_in_map(map, game);
    std::erase_if(mentions, [&](const auto& each) { return offset < each.span.offset || offset > each.span.end(); });
    const auto add_description = [&](const std::vector<decl::Mention>& list, const std::string& name, decl::Span span) {
        const auto found =
            std::ranges::find(list, decl::to_lower(name), [](const auto& each) { return decl::to_lower(each.name); });
        if (found != list.end()) {
            mentions.emplace_back(*found).span = span;
        }
    };
    if (!mentions.empty() && names_a_class(mentions.front())) {
        add_description(described_classes(map, game), mentions.front().name, mentions.front().span);
    } else if (const auto key = key_at(map.source(), offset); key && map.parsed) {
        add_description(described_keys(map, game, offset), std::string(key->text), key->span);
    }
    return mentions;
}

decl::Expected expected_in_map(const MapText& map, const LiveGame& game, std::size_t offset) {
    const decl::Source& source = map.source();
    const decl::Span line = source.line_at(offset);
    const auto cursor = static_cast<std::uint32_t>(offset);
    if (const auto key = key_at(source, offset)) {
        const MapText rest = with_change(source, line, "");
        return {{key->span.offset + 1, cursor - key->span.offset - 1},
                rest.parsed ? described_keys(rest, game, line.offset) : std::vector<decl::Mention>()};
    }
    // With a letter at the cursor, there is a name there for the map's reader to find.
    const MapText probe =
        with_change(source, {cursor, 0}, std::ranges::count(source.text(line), '"') % 2 == 1 ? "q\"" : "q");
    const std::vector<decl::Mention> mentions = mentions_in_map(probe, game);
    decl::Expected expected;
    for (const decl::Mention& mention : mentions) {
        if (mention.span.offset <= cursor && cursor < mention.span.end()) {
            expected.typed = {mention.span.offset, cursor - mention.span.offset};
            add_choices_for(mention, probe, game, mentions, expected.choices);
        }
    }
    return expected;
}

std::vector<decl::Symbol> entities_in_map(const MapText& map) {
    std::vector<decl::Symbol> symbols;
    for (const formats::MapEntity& entity :
         map.parsed ? std::span(map.parsed->entities) : std::span<const formats::MapEntity>()) {
        if (!symbols.empty()) {
            symbols.back().span.length = entity.span.offset - 1 - symbols.back().span.offset;
        }
        const auto rest = static_cast<std::uint32_t>(map.source().text().size()) - entity.span.offset;
        decl::Symbol& symbol =
            symbols.emplace_back(decl::Symbol{decl::DeclType::entity_def, "", entity.span, {entity.span.offset, rest}});
        for (const char* key : {"classname", "targetname", "name"}) {
            if (const auto* property = entity.find(key)) {
                symbol.name = property->value;
            }
        }
    }
    return symbols;
}

}  // namespace bspc::lsp

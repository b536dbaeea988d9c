#include "project/map_parts.hpp"

#include <algorithm>
#include <set>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "input/conventions.hpp"
#include "input/entity_keys.hpp"
#include "input/quake/prefabs.hpp"

namespace bspc {
namespace {

using GameFileSet = std::set<const formats::GameFile*>;

/// Nothing if the map lacks this word, or has a fault, which is for its compile to report.
std::optional<formats::Map> parse_map_with(std::string_view word, const formats::GameFile& file,
                                           const formats::GameFiles& game) {
    try {
        decl::Source source(file.name, game.read(file));
        decl::Diagnostics ignored;
        return source.text().find(word) != std::string_view::npos ? formats::parse_map(std::move(source), ignored)
                                                                  : std::nullopt;
    } catch (const formats::FileError&) {
        return std::nullopt;
    }
}

GameFileSet maps_at_and_above(const std::vector<MapOperand>& maps, const formats::GameFiles& game) {
    std::set<std::filesystem::path> folders;
    for (const MapOperand& map : maps) {
        for (std::filesystem::path folder = map.name; folder.has_relative_path();) {
            folder = folder.parent_path();
            folders.insert(folder);
        }
    }
    GameFileSet files;
    for (const std::filesystem::path& folder : folders) {
        for (const formats::GameFile* file : game.list(folder.generic_string())) {
            if (decl::to_lower(file->name).ends_with(".map")) {
                files.insert(file);
            }
        }
    }
    return files;
}

/// The prefabs of these maps, and those of their prefabs.
GameFileSet placed_by(GameFileSet users, const formats::GameFiles& game) {
    GameFileSet placed;
    for (std::vector waiting(users.begin(), users.end()); !waiting.empty();) {
        const formats::GameFile& user = *waiting.back();
        waiting.pop_back();
        const std::optional<formats::Map> map = parse_map_with("misc_external_map", user, game);
        for (const formats::GameFile* prefab :
             map ? prefabs_of(*map, user.name, game) : std::vector<const formats::GameFile*>()) {
            if (prefab != &user && placed.insert(prefab).second && users.insert(prefab).second) {
                waiting.push_back(prefab);
            }
        }
    }
    return placed;
}

bool has_player_start(formats::Map& map) {
    remove_omitted_layers(map);
    for (int number = 0; number < static_cast<int>(map.entities.size()); ++number) {
        if (is_player_start(EntityKeys(map, number))) {
            return true;
        }
    }
    return false;
}

}  // namespace

void remove_map_parts(std::vector<MapOperand>& maps, const formats::GameFiles& game) {
    const GameFileSet placed = placed_by(maps_at_and_above(maps, game), game);
    std::erase_if(maps, [&](const MapOperand& map) {
        const formats::GameFile* file = game.find(map.name);
        const bool is_placed = placed.contains(file);
        if (file == nullptr || (!is_placed && !decl::starts_with_ignoring_case(map.path.filename().string(), "b_")) ||
            identity_of(file->location) != identity_of(map.path)) {
            return false;
        }
        std::optional<formats::Map> parsed = parse_map_with("", *file, game);
        return parsed && (is_placed || parsed->quake_family) && !has_player_start(*parsed);
    });
}

}  // namespace bspc

#include "project/map_operands.hpp"

#include <algorithm>
#include <set>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "project/map_parts.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// The map that a later game folder has in place of this one.
std::optional<MapOperand> override_of(const MapOperand& map, Workspace& workspace) {
    const Settings& settings = *map.settings;
    if (settings.game_folders.size() < 2 || !name_in_game(map.path, settings)) {
        return std::nullopt;
    }
    const formats::GameFiles& game = workspace.game(settings).files;
    const formats::GameFile* winner = game.find(map.name);
    if (winner == nullptr || identity_of(winner->location) == identity_of(map.path)) {
        return std::nullopt;
    }
    return map_in_game(*winner, settings);
}

MapOperand find_map(Workspace& workspace, const std::string& operand) {
    std::error_code ignored;
    const fs::path path = !fs::is_regular_file(operand, ignored) && fs::is_regular_file(operand + ".map", ignored)
                              ? operand + ".map"
                              : operand;
    if (formats::is_archive(path)) {
        throw UsageError("'" + operand + "' is an archive; give it to --game, and name a map in it");
    }
    const Settings& settings = workspace.settings_for(path);
    if (!fs::exists(path, ignored) && path.is_relative() && !workspace.given().game_folders.empty()) {
        const formats::GameFiles& game = workspace.game(settings).files;
        for (const std::string& name : {operand, operand + ".map"}) {
            if (const formats::GameFile* file = game.find(name)) {
                return map_in_game(*file, settings);
            }
        }
    }
    MapOperand map = map_on_disk(path, settings);
    if (const std::optional<MapOperand> other = override_of(map, workspace)) {
        decl::Diagnostics warning;
        warning.add(kMapOverridden, path.string(),
                    "'" + other->path.string() +
                        "' overrides this map in the game, but this file was named, so it is "
                        "the one used; name the other, or a folder, to use that");
        workspace.report().add(std::move(warning), settings);
    }
    return map;
}

/// A folder may hold several games. The maps keep their order.
void remove_parts_of_each_game(std::vector<MapOperand>& maps, Workspace& workspace) {
    std::vector<MapOperand> levels;
    for (auto start = maps.begin(); start != maps.end();) {
        const Settings* settings = start->settings;
        const auto end = std::find_if(start, maps.end(), [&](const auto& map) { return map.settings != settings; });
        std::vector<MapOperand> of_game(start, end);
        remove_map_parts(of_game, workspace.game(*settings).files);
        levels.insert(levels.end(), of_game.begin(), of_game.end());
        start = end;
    }
    maps = std::move(levels);
}

std::vector<MapOperand> maps_in(Workspace& workspace, const fs::path& folder) {
    std::vector<MapOperand> maps;
    decl::Diagnostics of_no_concern;
    const std::vector<fs::path> own = workspace.given().game_folders.empty()
                                          ? std::vector{formats::find_game_folder(folder)}
                                          : workspace.given().game_folders;
    const formats::GameFiles tree({&folder, 1}, of_no_concern, {own, workspace.given().follow_links});
    for (const formats::GameFile* file : tree.list_all()) {
        if (file->archive || !decl::to_lower(file->name).ends_with(".map")) {
            continue;
        }
        // A folder that has no maps/ holds its levels itself.
        const MapOperand map = map_on_disk(file->location, workspace.settings_for(file->location));
        const bool lies_bare = file->name.find('/') == std::string::npos && is_level("maps/" + file->name);
        if ((is_level(map.name) || lies_bare) && !is_skipped(map.path, map.name, *map.settings)) {
            maps.push_back(override_of(map, workspace).value_or(map));
        }
    }
    remove_parts_of_each_game(maps, workspace);
    for (const fs::path& link : tree.refused_links()) {
        if (std::error_code ignored; fs::is_directory(link, ignored) || link.extension() == ".map") {
            workspace.refuse_link(link, workspace.settings_for(link.parent_path()));
        }
    }
    if (maps.empty()) {
        workspace.settings_for(folder);
        workspace.report().add_fatal(kNothingToRead, folder.string(), "there is no level in this folder");
    }
    return maps;
}

}  // namespace

MapOperand map_on_disk(const fs::path& path, const Settings& settings) {
    return {path, name_in_game(path, settings).value_or(path.filename().string()), &settings};
}

MapOperand map_in_game(const formats::GameFile& file, const Settings& settings) {
    return {file.location, file.name, &settings, file.archive.has_value()};
}

std::string MapOperand::read(const formats::GameFiles& game) const {
    const formats::GameFile* file = is_packed ? game.find(name) : nullptr;
    return file != nullptr ? game.read(*file) : read_within_game(path, *settings);
}

std::vector<MapOperand> find_maps(Workspace& workspace, std::span<const std::string> operands) {
    std::vector<MapOperand> maps;
    std::set<fs::path> seen;
    for (const std::string& operand : operands) {
        std::error_code ignored;
        const bool is_folder = fs::is_directory(operand, ignored) && !fs::is_regular_file(operand + ".map", ignored);
        for (MapOperand& map : is_folder ? maps_in(workspace, operand) : std::vector{find_map(workspace, operand)}) {
            if (seen.insert(identity_of(map.path)).second) {
                maps.push_back(std::move(map));
            }
        }
    }
    return maps;
}

fs::path find_dmap_operand(std::string name, const Settings& given) {
    std::ranges::replace(name, '\\', '/');
    if (const std::string lower = decl::to_lower(name); !lower.ends_with(".map") && !lower.ends_with(".reg")) {
        name += ".map";
    }
    const fs::path in_game = decl::starts_with_ignoring_case(name, "maps/") ? name : "maps/" + name;
    std::error_code ignored;
    if (fs::path(name).is_absolute()) {
        return name;
    }
    const std::vector<fs::path> folders =
        given.game_folders.empty() ? std::vector<fs::path>{formats::find_game_folder("."), "."} : given.game_folders;
    // The compile refuses a link that leads out of the game, and says so.
    decl::Diagnostics reported_by_the_compile;
    const formats::GameFiles game(folders, reported_by_the_compile, {.anywhere = true});
    if (const formats::GameFile* file = game.find(in_game.generic_string()); file != nullptr && !file->archive) {
        return file->location;
    }
    return fs::is_regular_file(name, ignored) ? fs::path(name) : in_game;
}

}  // namespace bspc

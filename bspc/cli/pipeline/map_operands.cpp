#include "cli/pipeline/map_operands.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "cli/command.hpp"
#include "cli/operand_groups.hpp"
#include "cli/rules.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

MapOperand on_disk(const fs::path& path, const Settings& settings) {
    return {path, name_in_game(path, settings).value_or(path.filename().string()), &settings};
}

MapOperand in_game(const formats::GameFile& file, const Settings& settings) {
    return {file.location, file.name, &settings, file.archive.has_value()};
}

bool is_skipped(const MapOperand& map) {
    return std::ranges::any_of(map.settings->values("skip-maps"), [&](const std::string& skipped) {
        return is_inside(identity_of(map.path), identity_of(skipped));
    });
}

/// The map that a later game folder has in place of this one.
std::optional<MapOperand> override_of(const MapOperand& map) {
    const Settings& settings = *map.settings;
    if (settings.game_folders().size() < 2 || !name_in_game(map.path, settings)) {
        return std::nullopt;
    }
    decl::Diagnostics reported_later;
    const formats::GameFiles game(settings.game_folders(), reported_later);
    const formats::GameFile* winner = game.find(map.name);
    if (winner == nullptr || identity_of(winner->location) == identity_of(map.path)) {
        return std::nullopt;
    }
    return in_game(*winner, settings);
}

MapOperand find_map(Invocation& invocation, const std::string& operand) {
    std::error_code ignored;
    const fs::path path = !fs::is_regular_file(operand, ignored) && fs::is_regular_file(operand + ".map", ignored)
                              ? operand + ".map"
                              : operand;
    if (formats::is_archive(path)) {
        throw UsageError("'" + operand + "' is an archive; give it to --game, and name a map in it");
    }
    const Settings& settings = invocation.settings_for(path);
    if (!fs::exists(path, ignored) && path.is_relative() && invocation.command_line_settings().value("game")) {
        decl::Diagnostics reported_later;
        const formats::GameFiles game(settings.game_folders(), reported_later);
        for (const std::string& name : {operand, operand + ".map"}) {
            if (const formats::GameFile* file = game.find(name)) {
                return in_game(*file, settings);
            }
        }
    }
    MapOperand map = on_disk(path, settings);
    if (const std::optional<MapOperand> other = override_of(map)) {
        decl::Diagnostics warning;
        warning.add(kMapOverridden, path.string(),
                    "'" + other->path.string() +
                        "' overrides this map in the game, but this file was named, so it is "
                        "the one used; name the other, or a folder, to use that");
        invocation.report().add(std::move(warning), settings);
    }
    return map;
}

std::vector<MapOperand> maps_in(Invocation& invocation, const fs::path& folder) {
    std::vector<MapOperand> maps;
    decl::Diagnostics of_no_concern;
    const formats::GameFiles tree({&folder, 1}, of_no_concern);
    for (const formats::GameFile* file : tree.list_all()) {
        if (file->archive || !decl::to_lower(file->name).ends_with(".map")) {
            continue;
        }
        // A folder that has no maps/ holds its levels itself.
        const MapOperand map = on_disk(file->location, invocation.settings_for(file->location));
        const bool lies_bare = file->name.find('/') == std::string::npos && is_level("maps/" + file->name);
        if ((is_level(map.name) || lies_bare) && !is_skipped(map)) {
            maps.push_back(override_of(map).value_or(map));
        }
    }
    if (maps.empty()) {
        invocation.settings_for(folder);
        invocation.report().add_fatal(kNothingToRead, folder.string(), "there is no level in this folder");
    }
    return maps;
}

}  // namespace

std::string MapOperand::read(const formats::GameFiles& game) const {
    const formats::GameFile* file = is_packed ? game.find(name) : nullptr;
    return file != nullptr ? game.read(*file) : formats::read_file(path);
}

std::vector<MapOperand> find_maps(Invocation& invocation, std::span<const std::string> operands) {
    std::vector<MapOperand> maps;
    std::set<fs::path> seen;
    for (const std::string& operand : operands) {
        std::error_code ignored;
        const bool is_folder = fs::is_directory(operand, ignored) && !fs::is_regular_file(operand + ".map", ignored);
        for (MapOperand& map : is_folder ? maps_in(invocation, operand) : std::vector{find_map(invocation, operand)}) {
            if (seen.insert(identity_of(map.path)).second) {
                maps.push_back(std::move(map));
            }
        }
    }
    return maps;
}

std::vector<MapOperand> levels_of(const formats::GameFiles& game, const Settings& settings) {
    std::vector<MapOperand> maps;
    for (const formats::GameFile* file : game.list_all()) {
        if (is_level(file->name)) {
            maps.push_back(in_game(*file, settings));
        }
    }
    return maps;
}

std::optional<std::string> name_in_game(const fs::path& path, const Settings& settings) {
    // As it is written first, so that a folder of the game may be a link to somewhere else.
    for (const bool follows_links : {false, true}) {
        const auto whole = [&](const fs::path& each) {
            return follows_links ? identity_of(each) : (fs::absolute(each) / "").lexically_normal().parent_path();
        };
        for (const fs::path& folder : settings.game_folders() | std::views::reverse) {
            if (is_inside(whole(path), whole(folder))) {
                return whole(path).lexically_relative(whole(folder)).generic_string();
            }
        }
    }
    return std::nullopt;
}

}  // namespace bspc::cli

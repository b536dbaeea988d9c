#include "project/game_paths.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "decl/text.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;
using formats::as_spelt;

/// The files of a package folder stand at the top of their game.
fs::path without_package(const fs::path& name) {
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (formats::is_package_folder(folder)) {
            return name.lexically_relative(folder);
        }
    }
    return name;
}

}  // namespace

std::optional<std::string> name_in_game(const fs::path& path, const Settings& settings) {
    // As it is spelt first, so that a folder of the game may be a link to somewhere else.
    for (const auto whole : {as_spelt, identity_of}) {
        for (const fs::path& folder : settings.game_folders | std::views::reverse) {
            if (is_inside(whole(path), whole(folder))) {
                return without_package(whole(path).lexically_relative(whole(folder))).generic_string();
            }
        }
    }
    return std::nullopt;
}

bool is_in_prefab_folder(std::string_view name) {
    const std::string text = "/" + decl::to_lower(name);
    return text.find("/prefab/") != std::string::npos || text.find("/prefabs/") != std::string::npos;
}

bool is_level(const fs::path& name) {
    const std::string text = decl::to_lower(name.generic_string());
    return text.starts_with("maps/") && text.ends_with(".map") && !text.ends_with("autosave.map") &&
           !formats::is_extra_entities_file(text) && !is_in_prefab_folder(text) &&
           std::ranges::none_of(std::array{"/autosave/", "/snapshots/"},
                                [&](const char* word) { return text.find(word) != std::string::npos; });
}

bool is_skipped(const fs::path& location, const std::string& name, const Settings& settings) {
    return std::ranges::any_of(settings.skipped_maps, [&](const fs::path& skipped) {
        const auto covers = [&](const fs::path& path) { return is_inside(identity_of(path), identity_of(skipped)); };
        // A map in an archive stands where it would if the archive were unpacked.
        const auto covers_unpacked = [&](const fs::path& folder) {
            return is_inside(identity_of(location), identity_of(folder)) && covers(folder / name);
        };
        return covers(location) || std::ranges::any_of(settings.game_folders, covers_unpacked);
    });
}

bool leaves_the_game(const fs::path& path, const Settings& settings) {
    const auto leaves = [&](const fs::path& folder) {
        const fs::path name = as_spelt(path).lexically_relative(as_spelt(folder));
        if (!is_inside(as_spelt(path), as_spelt(folder)) || identity_of(path) == identity_of(folder) / name ||
            name == ".") {
            return false;
        }
        std::vector<fs::path> allowed = settings.own_folders;
        allowed.push_back(folder);
        return formats::leads_out_of(path, allowed);
    };
    return !settings.follow_links && std::ranges::any_of(settings.game_folders, leaves);
}

std::string read_within_game(const fs::path& path, const Settings& settings) {
    if (leaves_the_game(path, settings)) {
        throw formats::FileError(path, kLinkRefusal);
    }
    return formats::read_file(path);
}

decl::Source text_of(const fs::path& path, std::string bytes) {
    decl::Source source(path.string(), std::move(bytes));
    if (source.saved_form().unmarked) {
        throw formats::FileError(path, std::string(decl::kUnmarkedText));
    }
    return source;
}

}  // namespace bspc

#pragma once

// Where a path on disk stands in a game.

#include "formats/files.hpp"
#include "project/settings.hpp"

namespace bspc {

using formats::identity_of;
using formats::is_inside;

/// The path within the last of the game folders that holds it, if one does.
std::optional<std::string> name_in_game(const std::filesystem::path& path, const Settings& settings);

/// Whether a path within a game leads through a folder named `prefab` or `prefabs`.
bool is_in_prefab_folder(std::string_view name);

/// Whether a file at this path within a game is a level: a .map in `maps`, but for editors' backups and prefabs.
bool is_level(const std::filesystem::path& name);

/// Whether `skip-maps` covers a map, either by where it lies or by its name in the game.
bool is_skipped(const std::filesystem::path& location, const std::string& name, const Settings& settings);

/// Whether the path is spelt as one within a game folder, but a link on the way leads out of the game.
bool leaves_the_game(const std::filesystem::path& path, const Settings& settings);

inline constexpr const char* kLinkRefusal =
    "a link here leads out of the game folders, so it is not followed; --follow-links allows it";

/// Reads a file by its path on disk. Throws FileError, also if it leaves the game.
std::string read_within_game(const std::filesystem::path& path, const Settings& settings);

/// The text of a bspc.cfg, a baseline or a keep-list. Throws FileError if it is UTF-16 with no byte order mark.
decl::Source text_of(const std::filesystem::path& path, std::string bytes);

}  // namespace bspc

#pragma once

// Where the editors and compilers of Quake and Half-Life look for a map's wads, and for their palette.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_files.hpp"
#include "formats/map.hpp"

namespace bspc {

/// The paths in the value of a `wad` key, with forward slashes.
std::vector<std::string> wad_paths(std::string_view value);

/// The way from the game to the map's folder, with a slash at its end, or empty at the top of the game.
std::string folder_of_map(const formats::Map& map, std::string_view map_name, const formats::GameFiles& files);

/// Tries the path as it is written, and then, since it may be from another computer, its last parts. Null if there is
/// no such wad.
const formats::GameFile* find_wad(const std::string& path, const std::string& map_folder,
                                  const formats::GameFiles& files);

/// The bytes of the game's gfx/palette.lmp, or else `in_wads`, or else one that lies near the game or the wads, as
/// id1/pak0.pak does for a mod. Empty if there is none. Throws formats::FileError.
std::string find_palette(std::span<const formats::GameFile* const> wads, std::string_view in_wads,
                         const formats::GameFiles& files);

}  // namespace bspc

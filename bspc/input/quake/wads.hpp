#pragma once

// The textures in the wads that a map names, as images of its game.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decl/library.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "formats/map.hpp"

namespace bspc {

/// The game's files, in which the wads' texture NAME is also the image `textures/NAME` unless the game has one. A
/// texture is decoded only when it is read. A map that names no wads gets Quake 2's .wal files in the same way. Nothing
/// if there is neither, or the dialect has no use for them. `missing` gets the paths that are reported as missing.
std::optional<formats::GameFiles> open_wads(const formats::Map& map, std::string_view map_name,
                                            const decl::Library& library, const formats::GameFiles* files,
                                            decl::Diagnostics& diagnostics,
                                            std::vector<std::string>* missing = nullptr);

/// The game's finder(), for checking declarations without a map. It also finds the images of the .wal files, and of the
/// wads at the top of the game and in `gfx`, `wads` and `maps`.
decl::FindFile finder_with_wads(const formats::GameFiles& files, const decl::Dialect& dialect);

/// The names of the textures in the wads that the map names, as its faces would write them.
std::vector<std::string> textures_in_wads(const formats::Map& map, std::string_view map_name,
                                          const decl::Library& library, const formats::GameFiles& files);

/// The size of the material's texture in the wads, even where an image of the game is drawn in its place.
std::optional<formats::ImageSize> size_in_wads(std::string_view material, const formats::GameFiles& files);

/// Adds a stage that draws the fullbright texels of each diffuse stage's image, if that is from a wad and has any.
void add_fullbright_stages(decl::Material& material, const formats::GameFiles& files);

}  // namespace bspc

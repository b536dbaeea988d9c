#pragma once

// What q3map2 works out from a map's shaders for the renderer.

#include "surfaces/level.hpp"

namespace bspc {

/// For each of the map's vertices: the alpha that terrain layers and `q3map_alphaMod` leave it with. The map must have
/// its surfaces and objects.
std::vector<std::uint8_t> paint_vertex_alpha(const bmap::Map& map, const Level& level);

/// One for each of the world's brushes whose shader has `fogParms`.
std::vector<bmap::Fog> find_fogs(const Level& level);

}  // namespace bspc

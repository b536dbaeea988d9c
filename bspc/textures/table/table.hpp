#pragma once

#include "formats/bmap.hpp"
#include "textures/table/footprints.hpp"

namespace bspc {

/// For each of the map's meshes, how finely it samples its textures.
std::vector<std::vector<bmap::MeshTexture>> find_mesh_textures(const bmap::Map& map, const Screen& screen);

/// A row for each chunk of a map that has its mesh textures. From anywhere in a chunk, no pixel of the screen that
/// shows the world or a static instance calls for a finer level than the chunk's row has. A row leaves out the textures
/// whose resident levels will do, even early.
std::vector<std::vector<bmap::TextureNeed>> build_texture_table(const bmap::Map& map, const Screen& screen);

}  // namespace bspc

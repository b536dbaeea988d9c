#pragma once

#include "formats/bmap.hpp"
#include "textures/table/footprints.hpp"

namespace bspc {

/// Fills in the map's texture_needs and mesh_textures. From anywhere in a chunk, no pixel of the screen that shows the
/// world or a static instance calls for a finer level than the chunk's row has. A row leaves out the textures whose
/// resident levels will do, even early.
void add_texture_table(bmap::Map& map, const Screen& screen);

}  // namespace bspc

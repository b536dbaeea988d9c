#pragma once

#include "pipeline/level.hpp"
#include "write/bmap_materials.hpp"

namespace bspc {

/// Adds the scene's objects and variants, which keep their indices, with their meshes and shapes.
void add_objects(BmapBuilder& out, const Level& level, MaterialStore& materials, Cache* cache);

}  // namespace bspc

#pragma once

#include "pipeline/level.hpp"
#include "write/bmap_materials.hpp"

namespace bspc {

/// Adds the entities and their lights. Model n of the map must be model n of the level.
/// `instances` has the index, or -1, of each of the scene's placed objects.
void add_entities(BmapBuilder& out, const Level& level, std::span<const std::int32_t> instances,
                  const formats::Map& source, MaterialStore& materials, Faults& faults);

}  // namespace bspc

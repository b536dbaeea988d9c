#pragma once

#include "level.hpp"
#include "output/bmap_materials.hpp"

namespace bspc {

/// Adds the entities and their lights. Model n of the map must be model n of the level.
void add_entities(BmapBuilder& out, const Level& level, const formats::Map& source, MaterialStore& materials,
                  Faults& faults);

}  // namespace bspc

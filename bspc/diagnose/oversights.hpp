#pragma once

// Things that compile, but that the builder is unlikely to have meant.

#include "areas/flood.hpp"

namespace bspc {

/// Brushes that repeat another's shape and materials. `origin` is where their model stands in the world.
void report_duplicate_brushes(const Brushes& brushes, const Vec3& origin, Faults& faults);

/// Entities in solid, of the kinds that cannot do their job there.
void report_buried_entities(const Flood& flood, const formats::Map& map, const Brushes& brushes, Faults& faults);

/// The sealed spaces with no entity that look like rooms: a player would fit, and the floor and walls are drawn.
void report_empty_rooms(const Flood& flood, const Brushes& brushes, const Materials& materials, Faults& faults);

}  // namespace bspc

#pragma once

#include <span>
#include <vector>

#include "formats/model.hpp"
#include "surfaces/surfaces.hpp"
#include "write/bmap_materials.hpp"

namespace bspc {

// These add vertices and indices to the map. They return surfaces that have no material, and are not yet in it.

/// One for each. A point that two of them share is the same point in both, whatever their origins, so no crack opens.
std::vector<bmap::Surface> add_geometry(bmap::Map& map, std::span<const Surface> surfaces);

/// As many as 16-bit indices call for, with the triangles in their order.
std::vector<bmap::Surface> add_geometry(bmap::Map& map, const formats::ModelPart& part);

}  // namespace bspc

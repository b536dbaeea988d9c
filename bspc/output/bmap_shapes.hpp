#pragma once

#include <vector>

#include "objects/scene.hpp"

namespace bspc {

/// Fits and adds each distinct physics shape. Returns each object's index among them, or -1.
std::vector<std::int32_t> add_shapes(bmap::Map& map, const Scene& scene);

}  // namespace bspc

#pragma once

#include <vector>

#include "input/scene.hpp"

namespace bspc {

class Cache;

/// Fits and adds each distinct physics shape. Returns each object's index among them, or -1.
std::vector<std::int32_t> add_shapes(bmap::Map& map, const Scene& scene, Cache* cache);

}  // namespace bspc

#pragma once

#include "lighting/baking/bake_scene.hpp"
#include "surfaces/level.hpp"

namespace bspc::baking {

/// `map` has its instances, lights and textures.
BakeScene describe_scene(const bmap::Map& map, const Level& level, const LightSources& sources, const Context& context);

}  // namespace bspc::baking

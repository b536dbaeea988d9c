#pragma once

#include "formats/map.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// Moves, turns, scales or mirrors the entity's brushes, patches and meshes. Their textures go with them. The transform
/// must have an inverse.
void move_primitives(formats::MapEntity& entity, const Eigen::Affine3d& transform);

}  // namespace bspc

#pragma once

#include "decl/library.hpp"
#include "input/faults.hpp"

namespace bspc {

/// RBDOOM-3-BFG seals a map with its `meshDef` primitives, and bspc only with brushes. So a mesh that has the shape and
/// the shading of a brush, as those of the engine's `convertMap` have, becomes that brush. In the world, each triangle
/// of another opaque mesh gets a thin backing brush, and each areaportal face gets a brush. A mesh that lies beyond the
/// world's limits is reported and left out.
void convert_meshes(formats::Map& map, const decl::Library& library, Faults& faults);

}  // namespace bspc

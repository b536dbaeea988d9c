#pragma once

#include <string>

#include "textures/gltf_materials.hpp"

namespace bspc {

/// The bytes of a .glb, in metres with y up. Each area is a node, and so is each instance, at its finest level of
/// detail.
std::string to_gltf(const bmap::Map& map, const GltfMaterials& looks);

}  // namespace bspc

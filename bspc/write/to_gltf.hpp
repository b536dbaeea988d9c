#pragma once

#include <span>
#include <string>

#include "lighting/punctual_lights.hpp"
#include "textures/gltf_materials.hpp"

namespace bspc {

/// The bytes of a .glb, in metres with y up. docs/gltf.md says what it holds.
std::string to_gltf(const bmap::Map& map, const MapSource& source, const GltfMaterials& looks,
                    std::span<const PunctualLight> lights);

}  // namespace bspc

#pragma once

#include <span>
#include <vector>

#include "input/model_sources.hpp"
#include "input/scene.hpp"
#include "space/areas.hpp"
#include "space/brushes.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {

/// The visible parts of the brushes' sides. Sides that share a plane, a material and a texture projection share sheets.
/// Discrete sides get the even numbers from 2 up.
std::vector<Sheet> brush_sheets(const Brushes& brushes, const Materials& materials, const AreaTree& tree);

/// The visible parts of the model's patches. Neighbouring triangles that are flat and shaded alike share sheets.
/// Discrete patches get the odd numbers. Patches that are invalid or have no area are reported and left out.
std::vector<Sheet> patch_sheets(const ModelSource& model, const Materials& materials, const AreaTree& tree,
                                Faults& faults);

/// The triangles of the model's patches, whole and with only their positions, as patch_sheets() cuts them. Those of
/// illusionary detail are left out.
std::vector<std::pair<TriangleMesh, MaterialId>> patch_meshes(const ModelSource& model, const Materials& materials);

TriangleMesh placed_mesh(const formats::ModelPart& part, const bmap::Placement& placement);

/// The visible parts of the models that go into the world. Discrete parts get numbers from 2^31 up.
std::vector<Sheet> inline_sheets(const Scene& scene, const Materials& materials, const AreaTree& tree);

/// The opening of each portal, seen from both its areas.
std::vector<Sheet> portal_sheets(std::span<const AreaPortal> portals, MaterialId material);

}  // namespace bspc

#pragma once

#include <utility>
#include <vector>

#include "input/model_sources.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {

/// The triangles of the model's `meshDef` primitives, in one mesh for each primitive and material.
std::vector<std::pair<TriangleMesh, MaterialId>> map_meshes(const ModelSource& model, const Materials& materials);

/// Each of the mesh's triangles that has an area.
std::vector<Polygon> polygons_of(const TriangleMesh& mesh);

/// Their visible parts. Discrete meshes get numbers from 2^30 up.
std::vector<Sheet> map_mesh_sheets(const ModelSource& model, const Materials& materials, const AreaTree& tree);

}  // namespace bspc

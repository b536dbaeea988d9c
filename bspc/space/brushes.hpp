#pragma once

#include <span>
#include <vector>

#include "geometry/cell.hpp"
#include "input/materials.hpp"
#include "input/model_sources.hpp"
#include "input/texture_projection.hpp"

namespace bspc {

struct BrushSide {
    PlaneId plane{};
    MaterialId material{};
    TextureProjection texture;
};

struct Brush {
    formats::MapPrimitive source;
    Cell cell;
    /// The sides that are faces of the cell, in file order.
    std::vector<BrushSide> sides;
    BrushContents contents;
    FaceStyle style;
    /// Its place among the brushes of the model's parts, valid or not.
    std::uint32_t number = 0;
};

/// One model's valid brushes, in an order that follows from their shapes rather than from the file.
struct Brushes {
    PlaneTable planes;
    /// Encloses all the brushes, with room to spare.
    BoxPlanes bounds{};
    std::vector<Brush> list;
};

/// Turns planes into solids, giving faces that were meant to be coplanar one plane. Invalid brushes are reported and
/// left out, as are areaportals anywhere but in the world. Brushes beyond `engine_limit` are reported, but kept.
Brushes build_brushes(const ModelSource& model, const Materials& materials, double engine_limit, Faults& faults);

/// Gives faces that were meant to be coplanar one plane, and returns for each id of `written` its id in `snapped`.
///
/// Nearness is measured at the faces' own vertices, so it means the same anywhere in the world. No vertex is more than
/// kSnap from its new plane, and faces that shared a plane still do. Neither the result nor the new ids depend on the
/// order of the cells. Only planes that are faces of the cells are mapped.
std::vector<PlaneId> snap_planes(const PlaneTable& written, std::span<const Cell> cells, PlaneTable& snapped);

}  // namespace bspc

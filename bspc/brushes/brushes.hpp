#pragma once

#include <vector>

#include "brushes/texture_projection.hpp"
#include "geometry/cell.hpp"
#include "materials/materials.hpp"
#include "sources/model_sources.hpp"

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

}  // namespace bspc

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
    /// Whether it seals, and hides what is inside it.
    bool opaque = false;
    bool has_areaportal = false;
};

/// One model's valid brushes, in an order that follows from their shapes rather than from the file.
struct Brushes {
    PlaneTable planes;
    /// Encloses all the brushes, with room to spare.
    BoxPlanes bounds{};
    std::vector<Brush> list;
};

struct BrushRules {
    /// Doom 3 decides whether a brush is opaque without looking at its first side.
    bool first_side_counts = true;
    /// Brushes beyond this are reported, but kept.
    double engine_limit = kCoordinateLimit;
};

/// Turns planes into solids, giving faces that were meant to be coplanar one plane. Invalid brushes are reported and
/// left out, as are areaportals anywhere but in the world.
Brushes build_brushes(const ModelSource& model, const Materials& materials, const BrushRules& settings, Faults& faults);

}  // namespace bspc

#pragma once

#include <vector>

#include "geometry/delaunay.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

/// Triangles over shared points. No edge has a point in its middle, except on discrete surfaces.
struct SheetMesh {
    std::vector<Vec3> points;
    /// For each sheet.
    std::vector<std::vector<Triangle>> triangles;
};

/// Merges each sheet's pieces, welds the sheets together, closes the T-junctions between them and triangulates each
/// once. Takes the pieces out of the sheets.
SheetMesh mesh_sheets(std::vector<Sheet>& sheets);

}  // namespace bspc

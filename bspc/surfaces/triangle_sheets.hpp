#pragma once

#include <vector>

#include "geometry/delaunay.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

struct TriangleMesh {
    std::vector<SurfaceVertex> vertices;
    std::vector<Triangle> triangles;
};

/// The visible parts of the triangles. Neighbours that are flat and shaded alike share sheets. `surface` gives all but
/// the area. The quads of a sprite, tube or flare stay whole. Nothing at all where no triangle has any area.
std::optional<std::vector<Sheet>> triangle_sheets(const TriangleMesh& mesh, SurfaceKey surface,
                                                  const Materials& materials, const AreaTree& tree);

}  // namespace bspc

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/triangulate.hpp"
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

// Sprites, tubes and flares: the deforms for which the renderer takes a surface's vertices four at a time.

QuadUse quad_use_of(const MaterialTraits& material);

struct Quads {
    /// Two triangles that share an edge.
    std::vector<std::array<Triangle, 2>> pairs;
    /// The triangles that have no partner.
    std::vector<Triangle> singles;
};

/// Pairs each triangle with the neighbour across its longest shared edge, which in a rectangle is the diagonal.
Quads find_quads(const TriangleMesh& mesh);

}  // namespace bspc

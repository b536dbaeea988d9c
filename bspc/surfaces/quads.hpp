#pragma once

// Sprites, tubes and flares: the deforms for which the renderer takes a surface's vertices four at a time.

#include <array>
#include <cstdint>
#include <vector>

#include "surfaces/triangle_sheets.hpp"

namespace bspc {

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

#pragma once

#include <span>

#include "formats/bmap.hpp"
#include "geometry/meshes.hpp"
#include "space/brushes.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {

/// Some volumes and triangles, in no body yet. Each of their material numbers is a MaterialId.
using Parts = bmap::Collision;

// Each of these adds nothing where the contents are 0.

/// The sides are the faces of the cell.
void add_volume(Parts& parts, const PlaneTable& planes, const Cell& cell, std::span<const BrushSide> sides,
                bmap::Contents contents);

/// The space behind all the planes, which must be bounded.
void add_volume(Parts& parts, std::span<const Plane> planes, MaterialId material, bmap::Contents contents);

/// Leaves out those that have no area.
void add_triangles(Parts& parts, const TriangleMesh& mesh, MaterialId material, bmap::Contents contents);

void add_parts(Parts& parts, const Parts& more);

/// The outward planes of a convex solid that holds the shape, which is not a mesh. A sphere or a cylinder gets flat
/// faces that touch it. `hull` has the triangles of a hull.
std::vector<Plane> planes_around(const bmap::Shape& shape, const CollisionMesh& hull);

}  // namespace bspc

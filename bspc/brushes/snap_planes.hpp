#pragma once

#include <span>
#include <vector>

#include "geometry/cell.hpp"

namespace bspc {

/// Gives faces that were meant to be coplanar one plane, and returns for each id of `written` its id in `snapped`.
///
/// Nearness is measured at the faces' own vertices, so it means the same anywhere in the world. No vertex is more than
/// kSnap from its new plane, and faces that shared a plane still do. Neither the result nor the new ids depend on the
/// order of the cells. Only planes that are faces of the cells are mapped.
std::vector<PlaneId> snap_planes(const PlaneTable& written, std::span<const Cell> cells, PlaneTable& snapped);

}  // namespace bspc

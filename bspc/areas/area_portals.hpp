#pragma once

#include <span>
#include <vector>

#include "areas/area_tree.hpp"
#include "areas/portal_faces.hpp"

namespace bspc {

/// A face that touches more than two areas gives one of these for each pair.
struct AreaPortal {
    formats::MapPrimitive source;
    Plane plane;
    /// The whole face, which may reach into the walls.
    Polygon polygon;
    /// The part of it that lies between the two areas.
    std::vector<Polygon> opening;
    /// The area that the face's normal points into.
    int front_area = 0;
    int back_area = 0;
};

/// Reports each face that separates nothing, or only what another already does.
std::vector<AreaPortal> find_area_portals(const AreaTree& tree, const PlaneTable& planes,
                                          std::span<const PortalFace> faces, Faults& faults);

}  // namespace bspc

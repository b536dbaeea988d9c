#pragma once

#include <optional>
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

/// A face that separates nothing, or only what another already does.
struct UnusedPortal {
    formats::MapPrimitive source;
    Plane plane;
    Polygon polygon;
    /// The parts of it with an area on both sides.
    std::vector<Polygon> opening;
    /// The portal that fills the same opening.
    std::optional<formats::MapPrimitive> cover;
};

struct AreaPortals {
    /// In the file's order.
    std::vector<AreaPortal> used;
    std::vector<UnusedPortal> unused;
};

AreaPortals find_area_portals(const AreaTree& tree, const PlaneTable& planes, std::span<const PortalFace> faces);

}  // namespace bspc

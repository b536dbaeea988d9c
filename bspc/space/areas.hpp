#pragma once

#include <optional>
#include <span>
#include <vector>

#include "space/area_tree.hpp"
#include "space/seal.hpp"

namespace bspc {

/// Carries the flooded seal's areas over to the world as it was drawn.
///
/// Each open leaf of the seal claims its own space and the kSkin round it that the growth took away. A leaf of the
/// exact tree goes to the area that claims it, and is divided if it runs through a hairline gap into another. Slivers
/// that nothing claims go to the area beside them, so that they leave no holes.
AreaTree assign_areas(ExactTree exact, const Seal& seal);

/// For a brush entity: all space outside its opaque brushes is area 0.
AreaTree one_area(ExactTree exact);

/// A face that touches more than two areas gives one of these for each pair.
struct AreaPortal {
    formats::MapPrimitive source;
    Plane plane;
    /// The whole face, which may reach into the walls.
    Polygon polygon;
    /// The part of it that lies between the two areas.
    std::vector<Polygon> opening;
    /// The area that the face's normal points into.
    AreaId front_area{};
    AreaId back_area{};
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

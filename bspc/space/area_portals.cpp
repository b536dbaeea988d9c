#include "space/areas.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "space/seal.hpp"

namespace bspc {
namespace {

using AreaPair = std::pair<AreaId, AreaId>;

/// The parts of a face with open space on both sides, by the areas in front and behind.
using Openings = std::map<AreaPair, std::vector<Polygon>>;

Openings openings_of(const AreaTree& tree, const PortalFace& face, const Vec3& normal) {
    constexpr CarveMargins kMargins{.coplanar = kRounding, .vertex = kRounding};
    Openings openings;
    for (const Piece& front : carve(tree, face.polygon, normal, kMargins)) {
        for (Piece& back : carve(tree, front.polygon, -normal, kMargins)) {
            openings[{front.owner, back.owner}].push_back(std::move(back.polygon));
        }
    }
    std::erase_if(openings, [](const auto& entry) { return !is_wider_than_a_hairline(entry.second); });
    return openings;
}

/// The portal already found that makes this opening needless, if there is one.
const AreaPortal* find_cover(std::vector<Polygon> opening, const Plane& plane, std::span<const AreaPortal> found,
                             std::span<const std::size_t> between_the_same_areas) {
    for (const std::size_t index : between_the_same_areas) {
        const AreaPortal& other = found[index];
        if (other.plane == plane || other.plane == plane.flipped()) {
            subtract(opening, grow_outline(other.polygon, other.plane.normal));
            if (opening.empty()) {
                return &found[index];
            }
        }
    }
    return nullptr;
}

UnusedPortal unused_portal(const PortalFace& face, const Plane& plane, const Openings& openings,
                           const AreaPortal* cover) {
    UnusedPortal unused{face.source, plane, face.polygon};
    for (const auto& [areas, pieces] : openings) {
        unused.opening.insert(unused.opening.end(), pieces.begin(), pieces.end());
    }
    if (cover != nullptr) {
        unused.cover = cover->source;
    }
    return unused;
}

}  // namespace

AreaPortals find_area_portals(const AreaTree& tree, const PlaneTable& planes, std::span<const PortalFace> faces) {
    const std::vector<Openings> openings =
        map_parallel(faces, [&](const PortalFace& face) { return openings_of(tree, face, planes[face.plane].normal); });

    // Of two portals in one opening, the larger stays.
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
        order.emplace_back(-area_of(faces[i].polygon), i);
    }
    std::ranges::sort(order);

    std::vector<AreaPortal> portals;
    std::vector<UnusedPortal> unused;
    std::map<AreaPair, std::vector<std::size_t>> portals_between;
    for (const auto& entry : order) {
        const PortalFace& face = faces[entry.second];
        const std::size_t before = portals.size();
        const AreaPortal* cover = nullptr;
        for (const auto& [areas, opening] : openings[entry.second]) {
            if (areas.first == areas.second) {
                continue;
            }
            std::vector<std::size_t>& others = portals_between[std::minmax(areas.first, areas.second)];
            cover = find_cover(opening, planes[face.plane], portals, others);
            if (cover == nullptr) {
                others.push_back(portals.size());
                portals.push_back({face.source, planes[face.plane], face.polygon, opening, areas.first, areas.second});
            }
        }
        if (portals.size() == before) {
            unused.push_back(unused_portal(face, planes[face.plane], openings[entry.second], cover));
        }
    }
    // A door takes the first portal that it touches, so the builder's order is kept.
    std::ranges::stable_sort(portals, {}, [](const AreaPortal& portal) { return portal.source.span.offset; });
    return {std::move(portals), std::move(unused)};
}

}  // namespace bspc

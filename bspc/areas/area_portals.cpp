#include "areas/area_portals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "areas/grow.hpp"
#include "geometry/tolerances.hpp"
#include "parallel.hpp"

namespace bspc {
namespace {

using AreaPair = std::pair<Contents, Contents>;

/// The parts of a face with open space on both sides, by the areas in front and behind.
using Openings = std::map<AreaPair, std::vector<Polygon>>;

/// Judges the opening as a whole, since the tree may have sliced it into slivers.
bool is_wider_than_a_hairline(std::span<const Polygon> pieces) {
    double area = 0;
    double length = 0;
    for (const Polygon& piece : pieces) {
        area += area_of(piece);
        length = std::max(length, bounds_of(piece).sizes().norm());
    }
    return area > kHairline * length;
}

Openings openings_of(const AreaTree& tree, const PortalFace& face, const Vec3& normal) {
    constexpr CarveMargins kMargins{.coplanar = kRounding, .vertex = kRounding};
    Openings openings;
    for (const Piece& front : carve(tree, face.polygon, normal, kMargins)) {
        for (Piece& back : carve(tree, front.polygon, -normal, kMargins)) {
            openings[{front.area, back.area}].push_back(std::move(back.polygon));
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

void report_unused(const PortalFace& face, const Openings& openings, const AreaPortal* cover, Faults& faults) {
    const Vec3 centre = centre_of(face.polygon);
    if (cover != nullptr) {
        faults.report(rules::kPortalOverlap, face.source,
                      fmt::format("the areaportal at {} is left out because the one on line {} fills the same opening; "
                                  "delete one of them",
                                  describe(centre), cover->source.line),
                      centre);
    } else if (openings.empty()) {
        faults.report(
            rules::kPortalBuried, face.source,
            fmt::format("the areaportal at {} is left out because it lies in or against a wall, or outside the "
                        "map; move it into an opening",
                        describe(centre)),
            centre);
    } else {
        faults.report(rules::kPortalBypassed, face.source,
                      fmt::format("the areaportal at {} is left out because the same area is on both sides; close the "
                                  "gap at its edge, or put a portal in the other way round",
                                  describe(centre)),
                      centre);
    }
}

}  // namespace

std::vector<AreaPortal> find_area_portals(const AreaTree& tree, const PlaneTable& planes,
                                          std::span<const PortalFace> faces, Faults& faults) {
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
            report_unused(face, openings[entry.second], cover, faults);
        }
    }
    // A door takes the first portal that it touches, so the builder's order is kept.
    std::ranges::stable_sort(portals, {}, [](const AreaPortal& portal) { return portal.source.span.offset; });
    return portals;
}

}  // namespace bspc

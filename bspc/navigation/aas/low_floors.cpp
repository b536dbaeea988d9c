// A plane of the tree that passes just above a floor leaves a region too low to hold even the origin of one who stands
// there. The game would then have to search for that AI's area at every step.

#include <algorithm>
#include <set>

#include "geometry/tolerances.hpp"
#include "navigation/aas/regions.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

/// In units. The game keeps a box a quarter of a unit clear of the floor, and asks about points a unit higher.
constexpr double kLeastHeadroom = 1.5;
/// In square units. Less floor than this is not worth further areas.
constexpr double kLeastLowFloor = 32;

/// Whether most of the opening is just above a floor. The thin end of a wedge does no harm.
bool is_low_lid(const Regions& regions, const Opening& opening, RegionIndex region, std::span<const Floor> floors) {
    const RegionIndex above = opening.beyond(region);
    if (opening.area < kLeastLowFloor || !regions.is_gap(opening, above) ||
        regions[above].contents != regions[region].contents) {
        return false;
    }
    return std::ranges::any_of(floors, [&](const Floor& floor) {
        const Plane limit = regions.planes()[floor.plane].flipped().moved(kLeastHeadroom);
        const auto [lowest, highest] = distance_range(opening.polygon, limit);
        return lowest < -kSnap &&
               (highest <= kSnap || area_of(split(opening.polygon, limit, kRounding).back) > opening.area / 2);
    });
}

/// Cuts the region upright along the outline. Returns the part within, and adds the others to `rest`.
RegionIndex cut_along(Regions& regions, RegionIndex region, const Polygon& outline, std::vector<RegionIndex>& rest) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3& to = outline[(i + 1) % outline.size()];
        if (const Plane side = upright_plane(outline[i], to);
            (to - outline[i]).head<2>().norm() > kNarrow && regions.is_crossed(region, side)) {
            const auto [inside, outside] = regions.cut(region, side);
            region = inside;
            rest.push_back(outside);
        }
    }
    return region;
}

}  // namespace

void raise_low_floors(Regions& regions) {
    std::vector<RegionIndex> pending = regions.living();
    std::set<std::pair<RegionIndex, RegionIndex>> refused;
    while (!pending.empty()) {
        const RegionIndex region = pending.back();
        pending.pop_back();
        const std::vector<Floor> floors = regions.floors_of(region);
        const auto lid = std::ranges::find_if(regions[region].openings, [&](std::uint32_t index) {
            const Opening& opening = regions.opening(index);
            return !floors.empty() && is_low_lid(regions, opening, region, floors) &&
                   !refused.contains({region, opening.beyond(region)});
        });
        if (lid == regions[region].openings.end()) {
            continue;
        }
        // Each is cut to the other's outline, and then the two stand one on the other like the halves of a column.
        const RegionIndex above = regions.opening(*lid).beyond(region);
        const PlaneId up = regions.opening(*lid).out_of(region);
        Polygon top = to_polygon(face_of(regions[region].cell, up));
        std::ranges::reverse(top);
        const Polygon bottom = to_polygon(face_of(regions[above].cell, flipped(up)));
        const RegionIndex lower = cut_along(regions, region, bottom, pending);
        const RegionIndex upper = cut_along(regions, above, top, pending);
        if (!regions.merge_pair(lower, upper)) {
            refused.emplace(lower, upper);
        }
        pending.insert(pending.end(), {lower, upper});
    }
}

}  // namespace bspc::aas

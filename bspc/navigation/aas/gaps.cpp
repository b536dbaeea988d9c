#include <algorithm>

#include "base/scratch.hpp"
#include "navigation/aas/regions.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

/// Whether the convex polygon, seen from above, holds the point.
bool covers(const Polygon& polygon, const Vec3& point) {
    bool left = false;
    bool right = false;
    const Vec3* previous = &polygon.back();
    for (const Vec3& corner : polygon) {
        const double turn = (corner - *previous).cross(point - corner).z();
        left = left || turn > 0;
        right = right || turn < 0;
        previous = &corner;
    }
    return left != right;
}

struct Underside {
    std::vector<Floor> faces;
    SmallVector<const Opening*> gaps;
    double floor_area = 0;
    double gap_area = 0;

    Underside(const Regions& regions, RegionIndex region) : faces(regions.undersides_of(region)) {
        for (const Floor& face : faces) {
            floor_area += area_of(face.polygon);
        }
        for (const std::uint32_t index : regions[region].openings) {
            if (const Opening& opening = regions.opening(index); regions.is_underfoot(opening.out_of(region))) {
                floor_area -= opening.area;
                if (!opening.is_narrow) {
                    gaps.push_back(&opening);
                    gap_area += opening.area;
                }
            }
        }
    }

    [[nodiscard]] bool is_floor_at(const Vec3& point) const {
        return std::ranges::any_of(faces, [&](const Floor& face) { return covers(face.polygon, point); }) &&
               std::ranges::none_of(gaps, [&](const Opening* gap) { return covers(gap->polygon, point); });
    }
};

/// The greater the better: a cut that leaves only floor on its far side, then one along the floor's edge, then a long
/// one.
using CutWorth = std::tuple<bool, bool, double>;

/// An upright plane through an edge of a gap.
std::optional<Plane> choose_gap_cut(const Regions& regions, RegionIndex region, const Underside& underside) {
    std::optional<Plane> best;
    CutWorth most;
    for (const Opening* gap : underside.gaps) {
        const Vec3 middle = centre_of(gap->polygon);
        for (std::size_t i = 0; i < gap->polygon.size(); ++i) {
            const Vec3& from = gap->polygon[i];
            const Vec3& to = gap->polygon[(i + 1) % gap->polygon.size()];
            const double length = (to - from).head<2>().norm();
            Plane plane = upright_plane(from, to);
            plane = plane.distance(middle) > 0 ? plane.flipped() : plane;
            const auto reaches_beyond = [&](const Polygon& polygon) {
                return distance_range(polygon, plane).second > kNarrow;
            };
            if (length < kNarrow || std::ranges::none_of(underside.faces, reaches_beyond, &Floor::polygon) ||
                !regions.is_crossed(region, plane)) {
                continue;
            }
            const CutWorth worth = {std::ranges::none_of(underside.gaps, reaches_beyond, &Opening::polygon),
                                    underside.is_floor_at((from + to) / 2 + kNarrow * plane.normal), length};
            if (!best || worth > most) {
                best = plane;
                most = worth;
            }
        }
    }
    return best;
}

}  // namespace

void part_floors_from_gaps(Regions& regions) {
    constexpr double kLeastFloor = 10 * kNarrow * kNarrow;
    std::vector<RegionIndex> pending = regions.living();
    while (!pending.empty()) {
        const RegionIndex region = pending.back();
        pending.pop_back();
        const Underside underside(regions, region);
        const bool is_mixed = underside.floor_area > kLeastFloor && !underside.gaps.empty();
        if (const std::optional<Plane> plane = is_mixed ? choose_gap_cut(regions, region, underside) : std::nullopt) {
            const auto parts = regions.cut(region, *plane);
            pending.insert(pending.end(), parts.begin(), parts.end());
        } else {
            regions.set_floor(region, underside.floor_area > std::max(underside.gap_area, kNarrow * kNarrow));
        }
    }
}

}  // namespace bspc::aas

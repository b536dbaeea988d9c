// The game makes routes along a ledge dear, and does not cut corners across one. That works by whole areas, so the
// strip of floor on which the middle of the box would be over the drop must be areas of its own.

#include <algorithm>

#include "base/parallel.hpp"
#include "base/scratch.hpp"
#include "geometry/tolerances.hpp"
#include "input/aas_box.hpp"
#include "navigation/aas/rays.hpp"
#include "navigation/aas/regions.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

/// The space that the box sweeps inwards of one ledge.
struct Strip {
    RegionIndex region = 0;
    double length = 0;
    Box bounds;
    /// The top and the bottom, and then the upright sides.
    std::vector<Plane> planes;

    [[nodiscard]] std::span<const Plane> sides() const { return std::span(planes).subspan(2); }
};

Strip strip_along(const Vec3& from, const Vec3& to, RegionIndex region, const formats::AasSettings& settings) {
    const Box box = box_of_size(settings);
    const Box edge = Box(from).extend(to);
    const Plane outer = upright_plane(from, to);
    const Vec3 up = (to - from).cross(outer.normal).normalized();
    const double step = settings.heights.step;
    Strip strip{region, (to - from).norm(), {edge.min() - box.max(), edge.max() - box.min()}};
    strip.bounds.min().z() = edge.min().z() - step;
    strip.bounds.max().z() = edge.max().z() + 2 * step;
    strip.planes = {Plane::through(from, up).moved(step), Plane::through(from, -up).moved(1),
                    outer.flipped().moved(outer.reach_of(box) + outer.normal.dot(box.center()))};
    for (int axis = 0; axis < 2; ++axis) {
        if (edge.sizes()[axis] > kSnap) {
            strip.planes.push_back(Plane::through(strip.bounds.min(), -Vec3::Unit(axis)));
            strip.planes.push_back(Plane::through(strip.bounds.max(), Vec3::Unit(axis)));
        }
    }
    strip.planes.push_back(outer);
    return strip;
}

/// Adds a strip for each stretch of the edge beside which there is open space more than a step down.
void find_strips(const Vec3& from, const Vec3& to, RegionIndex region, const CompactTree<AreaId>& tree,
                 const formats::AasSettings& settings, std::vector<Strip>& strips) {
    const double length = (to - from).head<2>().norm();
    if (length < 5 * kNarrow) {
        return;
    }
    const Vec3 out = upright_plane(from, to).normal * kConvex;
    const Vec3 down = out - Vec3::UnitZ() * (settings.heights.step + kJoined);
    SmallVector<std::array<double, 2>, 8> drops;
    follow_line(tree, from + down, to + down, [&](std::optional<AreaId> id, double enter, double leave) {
        if (id && !drops.empty() && drops.back()[1] == enter) {
            drops.back()[1] = leave;
        } else if (id) {
            drops.push_back({enter, leave});
        }
        return true;
    });
    const auto at = [&](double fraction) -> Vec3 { return from + (to - from) * fraction; };
    for (const auto& [enter, leave] : drops) {
        // Under a thin floor there may be open space that no one can fall into.
        if (const Vec3 middle = at((enter + leave) / 2);
            (leave - enter) * length > 5 * kNarrow && is_open_between(tree, middle + down, middle + out)) {
            strips.push_back(strip_along(at(enter), at(leave), region, settings));
        }
    }
}

/// The part of the floor that is in the strip, unless it is too slight to count.
Polygon part_in_strip(Polygon polygon, const Strip& strip) {
    for (const Plane& plane : strip.planes) {
        const auto [lowest, highest] = distance_range(polygon, plane);
        if (lowest > -kNarrow) {
            return {};
        }
        if (highest > kNarrow) {
            polygon = split(polygon, plane, kRounding).back;
        }
    }
    return polygon;
}

/// The regions that can be reached from the ledge without leaving the strip's bounds.
std::vector<RegionIndex> regions_along(const Strip& strip, const Regions& regions) {
    std::vector<RegionIndex> found = {strip.region};
    const Box bounds = padded(strip.bounds, -kNarrow);
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const std::uint32_t index : regions[found[i]].openings) {
            const Opening& opening = regions.opening(index);
            if (const RegionIndex beyond = opening.beyond(found[i]);
                bounds.intersects(bounds_of(opening.polygon)) && std::ranges::find(found, beyond) == found.end()) {
                found.push_back(beyond);
            }
        }
    }
    return found;
}

/// Cuts the region at the strip's sides. Adds the parts outside the strip to `rest`.
void cut_off_strip(Regions& regions, RegionIndex region, const Strip& strip, std::vector<RegionIndex>& rest) {
    // Less floor than this is left with the strip rather than made an area.
    constexpr double kLeastWidth = 1;
    std::vector<Floor> floors = regions.floors_of(region);
    if (std::ranges::all_of(floors, [&](const Floor& floor) { return part_in_strip(floor.polygon, strip).empty(); })) {
        rest.push_back(region);
        return;
    }
    for (const Plane& side : strip.sides()) {
        const auto reaches_out = [&](const Floor& floor) {
            return distance_range(floor.polygon, side).second > kLeastWidth;
        };
        if (std::ranges::any_of(floors, reaches_out) && regions.is_crossed(region, side)) {
            const auto [inside, outside] = regions.cut(region, side);
            rest.push_back(outside);
            region = inside;
            floors = regions.floors_of(region);
        }
    }
    regions.set_ledge(region);
}

}  // namespace

void mark_ledges(Regions& regions, const formats::AasSettings& settings) {
    const CompactTree<AreaId> tree = regions.locate();
    const std::vector<RegionIndex> living = regions.living();
    std::vector<Strip> strips = concatenate(map_parallel(living, [&](RegionIndex region) {
        std::vector<Strip> found;
        for (const auto& [plane, polygon] : regions.floors_of(region)) {
            for (std::size_t i = 0; i < polygon.size(); ++i) {
                find_strips(polygon[i], polygon[(i + 1) % polygon.size()], region, tree, settings, found);
            }
        }
        return found;
    }));
    // The long ones go first, and often leave nothing for the short ones to cut.
    std::ranges::stable_sort(strips, std::greater{}, &Strip::length);
    std::vector<std::vector<const Strip*>> strips_in(regions.size());
    for (const Strip& strip : strips) {
        for (const RegionIndex region : regions_along(strip, regions)) {
            strips_in[region].push_back(&strip);
        }
    }
    for (const RegionIndex region : living) {
        std::vector<RegionIndex> parts = {region};
        for (const Strip* strip : strips_in[region]) {
            for (const RegionIndex part : std::exchange(parts, {})) {
                cut_off_strip(regions, part, *strip, parts);
            }
        }
    }
}

}  // namespace bspc::aas

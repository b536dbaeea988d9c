#include "lighting/light_beams.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "formats/bmap_light.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// For one light, beyond those of the areas that it fills. Stacked portals could otherwise double the count with each.
constexpr std::size_t kMostBeams = 1024;

struct LightBeam {
    std::uint32_t area = 0;
    std::int32_t portal = -1;
    /// The light is in front of them. The first is the portal's own.
    std::vector<Plane> planes;
    /// The later beams that it gives rise to.
    std::vector<std::size_t> children;
};

/// Breadth first, starting with those of the areas that the light fills.
struct Reach {
    std::vector<LightBeam> beams;
    bool is_cut_short = false;
};

/// For a box in solid space, the nearest.
std::vector<std::uint32_t> areas_touching(const bmap::Map& map, const bmap::PlacedBox& box) {
    std::vector<std::uint32_t> areas;
    bmap::find_chunks(map, box, areas);
    std::ranges::transform(areas, areas.begin(), [&](std::uint32_t chunk) { return map.chunks[chunk].area; });
    areas.erase(std::unique(areas.begin(), areas.end()), areas.end());
    return areas;
}

/// The nearest open place along an axis, if there is one within the thickness of a wall.
Vec3 out_of_solid(const bmap::Map& map, const Vec3& point) {
    constexpr int kThickestWall = 64;
    for (int distance = 0; distance <= kThickestWall; ++distance) {
        for (int side = 0; side < 6; ++side) {
            Vec3 place = point + Vec3::Unit(side / 2) * (side % 2 == 0 ? distance : -distance);
            if (bmap::locate(map, to_array(place)).area >= 0) {
                return place;
            }
        }
    }
    return point;
}

/// Leaves nothing if none of it is clearly in front of them all.
void clip(Polygon& polygon, std::span<const Plane> planes) {
    for (auto plane = planes.begin(); plane != planes.end() && !polygon.empty(); ++plane) {
        const auto [lowest, highest] = distance_range(polygon, *plane);
        if (highest <= kSnap) {
            polygon.clear();
        } else if (lowest < -kSnap) {
            polygon = split(polygon, *plane, kSnap).front;
        }
    }
}

class LightFlow {
public:
    LightFlow(const bmap::Map& map, const bmap::Light& light)
        : map_(map),
          light_(light),
          volume_(bmap::volume_of(light)),
          source_(to_vector(volume_.source)),
          is_parallel_(light.kind == bmap::Light::Kind::parallel) {
        for (const auto& [a, b, c, d] : volume_.sides()) {
            const double length = Vec3(a, b, c).norm();
            const Plane side = length > 0 ? Plane{Vec3(a, b, c) / length, d / length} : Plane{Vec3::Zero(), d};
            // Light that starts behind a side may pass through a portal there on its way into the volume.
            if (is_parallel_ || side.distance(source_) > -kSnap) {
                sides_.push_back(side);
            }
        }
    }

    [[nodiscard]] Reach run(std::span<const AreaPortal> portals, std::span<const std::vector<Polygon>> windows,
                            const std::vector<bool>& has_sky) const {
        Reach reach;
        const std::vector<std::uint32_t> filled = filled_areas(has_sky);
        for (const std::uint32_t area : filled) {
            reach.beams.push_back({area});
        }
        for (std::size_t next = 0; next < reach.beams.size() && !bmap::passes_walls(map_, light_); ++next) {
            const std::uint32_t area = reach.beams[next].area;
            for (const std::uint32_t index : map_.areas[area].portals.of(map_.area_portals)) {
                const AreaPortal& portal = portals[index];
                const bool goes_forward = static_cast<std::uint32_t>(portal.back_area) == area;
                const auto beyond = static_cast<std::uint32_t>(goes_forward ? portal.front_area : portal.back_area);
                if (std::ranges::binary_search(filled, beyond)) {
                    continue;
                }
                for (const Polygon& window : windows[index]) {
                    std::vector<Plane> planes = narrowed(reach.beams[next].planes, window,
                                                         goes_forward ? portal.plane : portal.plane.flipped());
                    if (planes.empty()) {
                        continue;
                    }
                    if (reach.beams.size() == filled.size() + kMostBeams) {
                        reach.is_cut_short = true;
                        return reach;
                    }
                    reach.beams[next].children.push_back(reach.beams.size());
                    reach.beams.push_back({beyond, static_cast<std::int32_t>(index), std::move(planes)});
                }
            }
        }
        return reach;
    }

private:
    /// Ascending. A sun shines into each area that has sky, wherever its entity stands.
    [[nodiscard]] std::vector<std::uint32_t> filled_areas(const std::vector<bool>& has_sky) const {
        if (bmap::passes_walls(map_, light_)) {
            return areas_touching(map_, volume_.bounds);
        }
        const bool is_in_the_open = !is_parallel_ && bmap::locate(map_, volume_.source).area >= 0;
        const Vec3 start = is_in_the_open ? source_ : out_of_solid(map_, to_vector(light_.placement.origin));
        std::vector<std::uint32_t> areas = areas_touching(map_, {{}, {to_array(start)}});
        if (is_parallel_) {
            for (const std::uint32_t area : areas_touching(map_, volume_.bounds)) {
                if (has_sky[area] && std::ranges::count(areas, area) == 0) {
                    areas.push_back(area);
                }
            }
            std::ranges::sort(areas);
        }
        return areas;
    }

    /// What gets through a window whose plane faces the way that the light must go. Nothing if none does.
    [[nodiscard]] std::vector<Plane> narrowed(std::span<const Plane> beam, Polygon window, const Plane& plane) const {
        if ((is_parallel_ ? plane.normal.dot(source_) : plane.distance(source_)) > -kRounding) {
            return {};
        }
        clip(window, sides_);
        clip(window, beam);
        if (window.empty()) {
            return {};
        }
        const Vec3 centre = centre_of(window);
        std::vector<std::pair<double, Plane>> edges;
        for (std::size_t i = 0; i < window.size(); ++i) {
            const Vec3 edge = window[(i + 1) % window.size()] - window[i];
            if (edge.norm() > kSnap) {
                const Vec3 normal = edge.cross(is_parallel_ ? source_ : Vec3(source_ - window[i])).normalized();
                edges.emplace_back(edge.norm(),
                                   Plane::through(window[i], normal.dot(centre - window[i]) < 0 ? -normal : normal));
            }
        }
        // Leaving out the shortest edges only widens the beam.
        std::ranges::stable_sort(edges, std::greater{}, &std::pair<double, Plane>::first);
        std::vector<Plane> planes{plane};
        for (const auto& edge : std::span(edges).first(std::min(edges.size(), bmap::Beam::kMostPlanes - 1))) {
            planes.push_back(edge.second);
        }
        return edges.size() < 3 ? std::vector<Plane>{} : planes;
    }

    const bmap::Map& map_;
    const bmap::Light& light_;
    bmap::LightVolume volume_;
    Vec3 source_;
    bool is_parallel_;
    std::vector<Plane> sides_;
};

/// Each beam comes just before those that it gives rise to.
void flatten(LightBeams& all, std::span<const LightBeam> beams) {
    std::vector<std::uint32_t> descendants(beams.size());
    std::vector<std::size_t> pending;
    for (std::size_t index = beams.size(); index-- > 0;) {
        for (const std::size_t child : beams[index].children) {
            descendants[index] += 1 + descendants[child];
        }
        if (beams[index].portal < 0) {
            pending.push_back(index);
        }
    }
    while (!pending.empty()) {
        const std::size_t index = pending.back();
        const LightBeam& beam = beams[index];
        pending.pop_back();
        pending.insert(pending.end(), beam.children.rbegin(), beam.children.rend());
        // The margin leaves no dark seam between two beams, or along the portal itself.
        const auto widened = [](const Plane& plane) { return to_array(Plane{plane.normal, plane.d + kTouching}); };
        all.list.push_back({beam.area, beam.portal, descendants[index], append(all.planes, beam.planes, widened)});
    }
}

}  // namespace

LightBeams trace_light_beams(const bmap::Map& map, const Level& level, Context& context) {
    const World& world = level.world;
    const std::vector<AreaPortal>& portals = world.portals;
    std::vector<bool> has_sky(map.areas.size());
    for (const Surface& surface : world.surfaces) {
        has_sky[surface.area] = has_sky[surface.area] || level.source.materials[surface.material].sky;
    }
    const std::vector<std::vector<Polygon>> windows = map_parallel(portals, windows_of);
    const std::vector<Reach> reaches = map_parallel(
        map.lights, [&](const bmap::Light& light) { return LightFlow(map, light).run(portals, windows, has_sky); });
    LightBeams beams;
    for (std::size_t i = 0; i < reaches.size(); ++i) {
        const bmap::Light& light = map.lights[i];
        beams.of_light.push_back(appended_to(beams.list, [&] { flatten(beams, reaches[i].beams); }));
        if (reaches[i].is_cut_short) {
            context.faults.report(
                rules::kLightBounded, static_cast<int>(map.entities[light.entity].number), "origin",
                fmt::format("this light shines through the areaportals in more than {} ways, so the furthest "
                            "stay dark; make it smaller, or set 'noshadows'",
                            kMostBeams),
                to_vector(light.placement.origin));
        }
    }
    return beams;
}

}  // namespace bspc

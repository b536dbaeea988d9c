#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "formats/bmap_terrain.hpp"
#include "geometry/ray.hpp"
#include "geometry/tolerances.hpp"
#include "input/faults.hpp"
#include "loader/culler.hpp"
#include "verify/checks.hpp"

namespace bspc {
namespace {

/// A stretch of a line that is in one chunk.
struct Stretch {
    std::int32_t chunk = -1;
    double from = 0;
    double to = 0;
};

/// The stretches from the start to the first solid space, or to `length`.
std::vector<Stretch> trace(const bmap::Map& map, const Vec3& start, const Vec3& direction, double length) {
    std::vector<Stretch> stretches;
    const auto node_at = [&](std::int32_t link) {
        const auto& [plane, children] = map.nodes[link];
        return std::tuple{to_plane(plane), children[0], children[1]};
    };
    cast_ray({start, direction, 0, length}, 0, node_at, [&](std::int32_t leaf, double from, double to) {
        const std::int32_t chunk = map.leaves[-1 - leaf].chunk;
        if (chunk < 0) {
            return false;
        }
        if (stretches.empty() || stretches.back().chunk != chunk) {
            stretches.push_back({chunk, from});
        }
        stretches.back().to = to;
        return true;
    });
    return stretches;
}

/// How far the table answers for a line.
struct Reach {
    /// For an eye on it: to the far distance, or to where it is outdoors without being above the ground.
    double eyes = 0;
    /// For what is seen. This goes on under the ground, where the line has gone down a hole.
    double sights = 0;
};

void shorten_by_ground(const bmap::Map& map, const bmap::Terrain& terrain, const Vec3& start, const Vec3& direction,
                       Reach& reach) {
    constexpr double kMostSteps = 1 << 14;
    const bmap::TerrainView view(map, terrain);
    const double stride = std::max(std::ranges::min(terrain.cell_size) / 2, reach.sights / kMostSteps);
    bool was_above = false;
    bool is_down_a_hole = false;
    for (int step = 0; step * stride < reach.sights; ++step) {
        const Vec3 point = start + step * stride * direction;
        const auto ground = bmap::ground_at(terrain, terrain.heights.of(map.heights), point.x(), point.y());
        const bool is_above = ground && point.z() > ground->height;
        const bool goes_under = was_above && ground && !is_above;
        const Vec3 last = point - stride * direction;
        is_down_a_hole = goes_under ? !view.ground_at(point.x(), point.y()) && !view.ground_at(last.x(), last.y())
                                    : is_down_a_hole && !is_above;
        const std::int32_t area = is_above ? -1 : bmap::locate(map, to_array(point)).area;
        if (goes_under || (area >= 0 && map.areas[area].terrain == &terrain - map.terrains.data())) {
            reach.eyes = std::min(reach.eyes, std::max(0, step - 1) * stride);
            reach.sights = is_down_a_hole ? reach.sights : std::max(0, step - 1) * stride;
        }
        was_above = is_above;
    }
}

Reach reach_of_table(const bmap::Map& map, const Vec3& start, const Vec3& direction) {
    double length = map.areas[0].far_distance > 0 ? map.areas[0].far_distance : 4 * kWorldExtent;
    if (!map.terrains.empty()) {
        const std::vector<Stretch> stretches = trace(map, start, direction, length);
        length = stretches.empty() ? 0 : stretches.back().to;
    }
    Reach reach{length, length};
    for (const bmap::Terrain& terrain : map.terrains) {
        shorten_by_ground(map, terrain, start, direction, reach);
    }
    return reach;
}

/// Whether the line stays clear when it is moved a little any way, and so passes through no hairline gap.
bool has_clearance(const bmap::Map& map, const Vec3& start, const Vec3& direction, double length) {
    for (int side = 0; side < 6; ++side) {
        const Vec3 shift = Vec3::Unit(side / 2) * (side % 2 == 0 ? 2 : -2) * kHairline;
        const std::vector<Stretch> stretches = trace(map, start + shift, direction, length);
        if (stretches.empty() || stretches.back().to < length) {
            return false;
        }
    }
    return true;
}

/// Places that lines are drawn through: where a table errs first, at portals and beside walls.
class Places {
public:
    Places(const bmap::Map& map, std::uint32_t seed) : map_(map), random_(seed) {}

    Vec3 any() {
        const std::size_t kind = below(3);
        if (kind == 0 && !map_.portals.empty()) {
            const auto points = map_.portals[below(map_.portals.size())].points.of(map_.portal_points);
            Polygon polygon(points.size());
            std::ranges::transform(points, polygon.begin(), to_vector);
            return on(polygon);
        }
        if (const bmap::Cluster* cluster =
                map_.clusters.empty() ? nullptr : &map_.clusters[below(map_.clusters.size())];
            kind == 1 && cluster != nullptr && cluster->indices.count > 0) {
            const auto at = static_cast<std::uint32_t>(cluster->indices.first + 3 * below(cluster->indices.count / 3));
            const Polygon triangle = triangle_at(map_, map_.surfaces[cluster->surface], at);
            return on(triangle) + normal_of(triangle);
        }
        const bmap::Chunk& chunk = map_.chunks[below(map_.chunks.size())];
        const Vec3 low = to_vector(chunk.bounds[0]);
        return on({to_vector(chunk.point), low + (to_vector(chunk.bounds[1]) - low).cwiseProduct(in_unit_cube())});
    }

    /// Mostly near the horizontal, where the long lines are.
    Vec3 direction() { return (in_unit_cube() - Vec3::Constant(0.5)).cwiseProduct(Vec3(1, 1, share() * share())); }

private:
    // The standard's distributions differ between libraries, and a seed should mean the same lines everywhere.
    std::size_t below(std::size_t count) { return random_() % count; }
    double share() { return (static_cast<double>(random_()) + 0.5) / 0x1p32; }
    Vec3 in_unit_cube() { return to_vector({share(), share(), share()}); }

    /// More often near the corners.
    Vec3 on(const Polygon& polygon) {
        Vec3 sum = Vec3::Zero();
        double total = 0;
        for (const Vec3& corner : polygon) {
            const double weight = share() * share();
            sum += weight * corner;
            total += weight;
        }
        return sum / total;
    }

    const bmap::Map& map_;
    std::mt19937 random_;
};

void verify_line(const loader::World& world, loader::Culler& culler, const Vec3& start, const Vec3& direction,
                 std::span<const Stretch> stretches, double last_eye, Findings& findings) {
    const auto middle = [](const Stretch& stretch) { return (stretch.from + stretch.to) / 2; };
    const auto report = [&](const Stretch& from, const Stretch& to, std::string_view cause) {
        const Vec3 eye = start + middle(from) * direction;
        if (has_clearance(world.map(), eye, direction, middle(to) - middle(from))) {
            findings.add(kMissedSightLine,
                         fmt::format("the line from {} in chunk {} to {} in chunk {} is clear, but {}", describe(eye),
                                     from.chunk, describe(start + middle(to) * direction), to.chunk, cause),
                         eye);
        }
    };
    constexpr double kNarrow = 1e-3;
    const Vec3 right = direction.unitOrthogonal();
    const loader::Visible visible =
        culler.cull({to_array(start + middle(stretches[0]) * direction), to_array(direction), to_array(right),
                     to_array(right.cross(direction)), kNarrow, kNarrow});
    for (std::size_t far = 0; far < stretches.size(); ++far) {
        const Stretch& target = stretches[far];
        const auto nearer = stretches.first(far + 1);
        const auto blind = std::ranges::find_if(nearer, [&](const Stretch& near) {
            return near.from < last_eye && !world.may_see(near.chunk, target.chunk);
        });
        if (blind != nearer.end()) {
            report(*blind, target, "the visibility table rules it out");
        } else if (std::ranges::count(visible.chunks, static_cast<std::uint32_t>(target.chunk)) == 0) {
            report(stretches[0], target, "the portals or the chunk's bounds rule it out");
        }
    }
}

}  // namespace

std::size_t verify_sight_lines(const loader::World& world, int count, std::uint32_t seed, Findings& findings) {
    const bmap::Map& map = world.map();
    Places places(map, seed);
    loader::Culler culler(world);
    std::size_t traced = 0;
    // Some start in solid, or under the ground.
    constexpr std::int64_t kMostTries = 8;
    for (std::int64_t i = 0; std::cmp_less(traced, count) && i < kMostTries * count; ++i) {
        const Vec3 through = places.any();
        const Vec3 direction = (i % 2 == 0 ? places.direction() : Vec3(places.any() - through)).normalized();
        if (!direction.allFinite() || direction.isZero()) {
            continue;
        }
        const std::vector<Stretch> behind =
            trace(map, through, -direction, reach_of_table(map, through, -direction).eyes);
        if (behind.empty()) {
            continue;
        }
        const Vec3 start = through - direction * std::max(0.0, behind.back().to - 1);
        const Reach reach = reach_of_table(map, start, direction);
        if (const std::vector<Stretch> stretches = trace(map, start, direction, reach.sights);
            !stretches.empty() && reach.eyes > 0) {
            verify_line(world, culler, start, direction, stretches, reach.eyes, findings);
            ++traced;
        }
    }
    return traced;
}

}  // namespace bspc

// A map has few starts, so a scan of its collision for each takes less time than building the loader's trees would.

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "collision/collision.hpp"
#include "formats/bmap_terrain.hpp"

namespace bspc {
namespace {

constexpr bmap::Contents kCarriesPlayers =
    bmap::contents_of(decl::Content::solid, decl::Content::player_clip, decl::Content::water);

/// In units. A player whose middle is over a gap still stands if a corner this far out is not.
constexpr double kFootReach = 15;

/// Bounds the time that the scans take.
constexpr std::size_t kMostStarts = 256;

/// The nearest thing under a point.
class Plumb {
public:
    Plumb(const bmap::Map& map, const Vec3& point) : collision_(map.collision) {
        lower_to(collision_.bodies[0], point, -Vec3::UnitZ());
        for (std::size_t i = 0; i < map.terrains.size(); ++i) {
            const auto ground = bmap::TerrainView(map, map.terrains[i]).ground_at(point.x(), point.y());
            if (ground && (collision_.terrains[i].contents & kCarriesPlayers) != 0) {
                meet(point.z() - ground->height, collision_.terrains[i].material);
            }
        }
        for (const bmap::Pool& pool : map.pools) {
            for (const bmap::Instance& instance : pool.instances.of(map.instances)) {
                lower_to(map.objects[map.variants[instance.variant].object], pool.placement_of(instance), point);
            }
        }
    }

    /// An index into the collision's materials.
    [[nodiscard]] std::optional<std::uint32_t> material() const { return material_; }

private:
    void meet(double depth, std::uint32_t material) {
        if (depth >= 0 && depth < depth_) {
            depth_ = depth;
            material_ = material;
        }
    }

    void lower_to(const bmap::Object& object, const bmap::Placement& placement, const Vec3& point) {
        const bmap::PlacedBox box(object.bounds, placement);
        // Only a model is sure to collide near where it is drawn.
        const bool is_far = object.shape >= 0 && (to_vector(box.centre) - point).head<2>().norm() > 2 * box.radius();
        if (object.body >= 0 && !is_far) {
            Eigen::Matrix3d axes;
            axes << from_floats(placement.axes[0]), from_floats(placement.axes[1]), from_floats(placement.axes[2]);
            const Eigen::Matrix3d inverse = axes.inverse();
            lower_to(collision_.bodies[object.body], inverse * (point - to_vector(placement.origin)), -inverse.col(2));
        }
    }

    void lower_to(const bmap::Body& body, const Vec3& from, const Vec3& down) {
        for (const bmap::Volume& volume : body.volumes.of(collision_.volumes)) {
            if ((volume.contents & kCarriesPlayers) != 0) {
                lower_to(volume, from, down);
            }
        }
        for (const bmap::CollisionTriangle& triangle : body.triangles.of(collision_.triangles)) {
            const auto corner = [&](std::size_t i) -> Vec3 {
                return to_vector(collision_.points[triangle.points[i]]) - from;
            };
            const Vec3 a = corner(0);
            const Vec3 b = corner(1);
            const Vec3 c = corner(2);
            const Vec3 shares(down.dot(b.cross(c)), down.dot(c.cross(a)), down.dot(a.cross(b)));
            if ((triangle.contents & kCarriesPlayers) != 0 && shares.minCoeff() * shares.maxCoeff() >= 0) {
                meet(a.dot(b.cross(c)) / shares.sum(), triangle.material);
            }
        }
    }

    void lower_to(const bmap::Volume& volume, const Vec3& from, const Vec3& down) {
        double enter = 0;
        double leave = kInfinity;
        std::uint32_t material = collision_.sides[volume.sides.first].material;
        for (const bmap::VolumeSide& side : volume.sides.of(collision_.sides)) {
            const Vec3 normal(side.plane.data());
            const double gap = normal.dot(from) + side.plane[3];
            const double rate = normal.dot(down);
            if (gap > 0 && rate >= 0) {
                return;
            }
            if (rate > 0) {
                leave = std::min(leave, -gap / rate);
            } else if (gap > 0 && -gap / rate > enter) {
                enter = -gap / rate;
                material = side.material;
            }
        }
        if (enter <= leave) {
            meet(enter, material);
        }
    }

    const bmap::Collision& collision_;
    double depth_ = kInfinity;
    std::optional<std::uint32_t> material_;
};

bool has_floor(const bmap::Map& map, const Materials& materials, const Vec3& origin) {
    constexpr std::array<std::array<double, 2>, 5> kFeet{{{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};
    return std::ranges::any_of(kFeet, [&](const auto& foot) {
        // In id Tech 4 the origin is at the feet, and may be a little under the floor.
        const auto material = Plumb(map, origin + kFootReach * Vec3(foot[0], foot[1], 1)).material();
        return material && !materials[materials.id_of(map.text(map.collision.materials[*material].name))].sky;
    });
}

}  // namespace

void check_player_starts(const bmap::Map& map, const MapSource& source, Context& context) {
    std::vector<Seed> starts;
    for (const Seed& seed : source.seeds) {
        if (starts.size() < kMostStarts && is_player_start(EntityKeys(source.map(), seed.entity))) {
            starts.push_back(seed);
        }
    }
    std::vector<char> stands(starts.size());
    for_each_index(starts.size(), [&](std::size_t i) {
        stands[i] = static_cast<char>(has_floor(map, source.materials, starts[i].position));
    });
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (stands[i] == 0) {
            context.faults.report(rules::kStartWithoutFloor, starts[i].entity, "origin",
                                  fmt::format("{} has no floor under it, so a player would fall out of the level; move "
                                              "it, or put something solid under it",
                                              describe_entity(source.map(), starts[i].entity)),
                                  starts[i].position);
        }
    }
}

}  // namespace bspc

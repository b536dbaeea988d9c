#include "lighting/baking/islands.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"

namespace bspc::baking {
namespace {

/// The cosine of the largest angle between two vertices' normals that is no crease: about 2 degrees.
constexpr float kSmoothCosine = 0.9994F;
/// A projection may stretch a texel to twice its size.
constexpr float kLeastFacing = 0.5F;
/// In texels. It bounds the size of a chart.
constexpr float kWidestShell = 2040;

/// For each vertex, a number that it shares with those of its entity at the same place.
std::vector<std::uint32_t> weld_points(const BakeScene& scene) {
    std::vector<std::tuple<std::uint32_t, float, float, float, std::uint32_t>> places;
    for (const Receiver& receiver : scene.receivers) {
        for (const std::uint32_t vertex : receiver.vertices.indices()) {
            const Vec3f& at = scene.lit.vertices[vertex].position;
            places.emplace_back(receiver.entity, at.x(), at.y(), at.z(), vertex);
        }
    }
    std::ranges::sort(places);
    const auto place_of = [](const auto& each) {
        return std::tie(std::get<0>(each), std::get<1>(each), std::get<2>(each), std::get<3>(each));
    };
    std::vector<std::uint32_t> points(places.size());
    for (std::uint32_t i = 0, point = 0; i < places.size(); ++i) {
        point = place_of(places[i]) == place_of(places[point]) ? point : i;
        points[std::get<4>(places[i])] = point;
    }
    return points;
}

std::vector<SmoothEdge> find_smooth_edges(const BakeScene& scene) {
    struct HalfEdge {
        std::uint64_t points;
        std::uint32_t triangle;
        std::uint32_t from;
        std::uint32_t to;
    };
    const Mesh& mesh = scene.lit;
    const std::vector<std::uint32_t> points = weld_points(scene);
    std::vector<HalfEdge> halves;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = mesh.triangles[triangle].corners[i];
            const std::uint32_t to = mesh.triangles[triangle].corners[(i + 1) % 3];
            const auto [low, high] = std::minmax(points[from], points[to]);
            halves.push_back({std::uint64_t{low} << 32 | high, triangle, from, to});
        }
    }
    std::ranges::stable_sort(halves, {}, &HalfEdge::points);
    const auto agree = [&](std::uint32_t a, std::uint32_t b) {
        return points[a] == points[b] && mesh.vertices[a].normal.dot(mesh.vertices[b].normal) > kSmoothCosine;
    };
    // More triangles than this on one edge are copies of each other.
    constexpr std::size_t kMostAtEdge = 8;
    std::vector<SmoothEdge> edges;
    for (std::size_t i = 0; i < halves.size(); ++i) {
        const HalfEdge& one = halves[i];
        for (std::size_t j = i + 1; j < std::min(halves.size(), i + kMostAtEdge) && halves[j].points == one.points;
             ++j) {
            if (agree(one.from, halves[j].to) && agree(one.to, halves[j].from)) {
                edges.push_back({{one.triangle, halves[j].triangle},
                                 {mesh.vertices[one.from].position, mesh.vertices[one.to].position}});
            }
        }
    }
    return edges;
}

struct Shell {
    float area = 0;
    Box3f bounds;

    /// One ocean or hillside must not take the texels of all else.
    [[nodiscard]] float texel_size(float usual, const Effort& effort) const {
        while (4 * area > usual * usual * static_cast<float>(effort.most_texels) ||
               bounds.sizes().maxCoeff() > usual * kWidestShell) {
            usual *= 2;
        }
        return usual;
    }
};

float choose_texel_size(std::span<const Shell> shells, const Effort& effort) {
    for (int step = 0;; ++step) {
        const float size = std::ldexp(effort.texel_size * (step % 2 == 0 ? 1 : 1.5F), step / 2);
        const double texels = sum_of(shells, 0.0, [&](const Shell& shell) {
            const float own = shell.area > 0 ? shell.texel_size(size, effort) : size;
            return shell.area / (own * own);
        });
        if (!(texels > effort.most_texels)) {
            return size;
        }
    }
}

/// Grows islands from triangle to triangle, for as long as they face the first one's axis well enough.
class IslandGrower {
public:
    IslandGrower(const BakeScene& scene, std::span<const SmoothEdge> edges)
        : scene_(scene), island_of_(scene.lit.triangles.size(), kNoIndex) {
        for (const SmoothEdge& edge : edges) {
            links_.emplace_back(edge.triangles[0], edge.triangles[1]);
            links_.emplace_back(edge.triangles[1], edge.triangles[0]);
        }
        std::ranges::sort(links_);
    }

    /// Starts from all the triangles in the range, which must be in no island yet.
    Island grow(bmap::Range seeds, std::uint32_t number) {
        const Vec3f normal = is_tile(seeds.first) ? Vec3f::UnitZ() : normal_of(seeds.first);
        Island island;
        normal.cwiseAbs().maxCoeff(&island.projection.axis);
        const Vec3f facing = Vec3f::Unit(island.projection.axis) * std::copysign(1.0F, normal[island.projection.axis]);
        const auto take = [&](bmap::Range triangles) {
            for (const std::uint32_t triangle : triangles.indices()) {
                island_of_[triangle] = number;
                island.triangles.push_back(triangle);
            }
        };
        take(seeds);
        for (std::size_t next = 0; next < island.triangles.size();) {
            const std::uint32_t from = island.triangles[next++];
            for (const auto& [own, other] : std::ranges::equal_range(links_, from, {}, &Link::first)) {
                if (island_of_[other] == kNoIndex && (is_tile(other) || normal_of(other).dot(facing) >= kLeastFacing)) {
                    take(unit_of(other));
                }
            }
        }
        return island;
    }

    /// The triangles that must be in one island with this one.
    [[nodiscard]] bmap::Range unit_of(std::uint32_t triangle) const {
        return is_tile(triangle) ? receiver_of(triangle).triangles : bmap::Range{triangle, 1};
    }

    /// kNoIndex if it is in none yet.
    [[nodiscard]] std::uint32_t island_of(std::uint32_t triangle) const { return island_of_[triangle]; }

    [[nodiscard]] bool is_tile(std::uint32_t triangle) const { return receiver_of(triangle).is_tile; }

private:
    using Link = std::pair<std::uint32_t, std::uint32_t>;

    [[nodiscard]] const Receiver& receiver_of(std::uint32_t triangle) const {
        return scene_.receivers[scene_.lit.triangles[triangle].receiver];
    }

    /// A triangle with no area takes its first vertex's.
    [[nodiscard]] Vec3f normal_of(std::uint32_t triangle) const {
        const Vec3f own = scene_.lit.vertices[scene_.lit.triangles[triangle].corners[0]].normal;
        return (area_vector(scene_.lit.corners_of(triangle)) + 0.01F * own).normalized();
    }

    const BakeScene& scene_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> island_of_;
};

}  // namespace

Islands find_islands(const BakeScene& scene, const Effort& effort) {
    const auto count = static_cast<std::uint32_t>(scene.lit.triangles.size());
    const std::vector<SmoothEdge> edges = find_smooth_edges(scene);
    IslandGrower grower(scene, edges);
    DisjointSets sets(count);
    for (const SmoothEdge& edge : edges) {
        sets.join(edge.triangles[0], edge.triangles[1]);
    }
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        sets.join(triangle, grower.unit_of(triangle).first);
    }
    Islands islands;
    std::vector<Shell> shells(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        Shell& shell = shells[islands.shell_of.emplace_back(sets.find(triangle))];
        const std::array<Vec3f, 3> corners = scene.lit.corners_of(triangle);
        shell.area += area_vector(corners).norm() / 2;
        shell.bounds.extend(corners[0]).extend(corners[1]).extend(corners[2]);
    }
    islands.texel_size = choose_texel_size(shells, effort);

    // Tiles go first, since they can be projected only from above.
    for (const bool of_tiles : {true, false}) {
        for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
            if (grower.island_of(triangle) == kNoIndex && grower.is_tile(triangle) == of_tiles) {
                islands.list.push_back(
                    grower.grow(grower.unit_of(triangle), static_cast<std::uint32_t>(islands.list.size())));
                islands.list.back().projection.texel_size =
                    shells[islands.shell_of[triangle]].texel_size(islands.texel_size, effort);
            }
        }
    }
    for (const SmoothEdge& edge : edges) {
        const std::uint32_t island = grower.island_of(edge.triangles[0]);
        (island == grower.island_of(edge.triangles[1]) ? islands.list[island].edges : islands.seams).push_back(edge);
    }
    return islands;
}

}  // namespace bspc::baking

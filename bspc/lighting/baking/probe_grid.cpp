#include "lighting/baking/probe_grid.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "decl/maths.hpp"
#include "formats/bmap_baked_light.hpp"
#include "formats/bmap_space.hpp"

namespace bspc::baking {
namespace {

/// In units.
constexpr double kLeastProbeSpacing = 64;
/// Each node is looked up in the tree, so solid space has its cost too.
constexpr double kMostNodesForEachProbe = 64;
constexpr std::size_t kMostAddedAtNode = 4;
static_assert(kMostAddedAtNode < bmap::Probe::kMostAtNode);
/// A probe that sees more than this share of backs is inside something.
constexpr float kMostBacks = 0.3F;

Vec3f side_normal(std::size_t side) {
    return Vec3f::Unit(static_cast<int>(side / 2)) * (side % 2 == 0 ? 1.0F : -1.0F);
}

/// A Fibonacci spiral.
std::vector<Vec3f> sphere_directions(std::uint32_t count) {
    std::vector<Vec3f> directions;
    for (std::uint32_t i = 0; i < count; ++i) {
        const double z = 1 - (2.0 * i + 1) / count;
        const double angle = 2 * std::numbers::pi * std::numbers::phi * (i + 0.5);
        directions.emplace_back(
            Vec3(std::sqrt(1 - z * z) * maths::cos(angle), std::sqrt(1 - z * z) * maths::sin(angle), z).cast<float>());
    }
    return directions;
}

void choose_grid(const BakeScene& scene, const bmap::Map& map, const Effort& effort, bmap::Bake& bake) {
    Box bounds;
    for (const Mesh* mesh : {&scene.lit, &scene.unlit}) {
        for (const MeshVertex& vertex : mesh->vertices) {
            bounds.extend(scene.origin + vertex.position.cast<double>());
        }
    }
    bounds = padded(bounds.isEmpty() ? Box(scene.origin) : bounds, 1);
    constexpr int kTrials = 4096;
    int open = 0;
    for (int i = 0; i < kTrials; ++i) {
        // Roberts' evenly spread sequence.
        const Eigen::Array3d along = i * Eigen::Array3d(0.8191725134, 0.6710436067, 0.5497004779) + 0.5;
        const Vec3 point = bounds.min().array() + (along - along.floor()) * bounds.sizes().array();
        open += bmap::locate(map, to_array(point)).area >= 0 ? 1 : 0;
    }
    const double share = std::max(1.0 * open / kTrials, 1 / kMostNodesForEachProbe);
    double spacing = kLeastProbeSpacing;
    const auto cells = [&] { return Eigen::Array3d((bounds.sizes().array() / spacing).ceil().max(2)); };
    while (cells().prod() * share > effort.probes) {
        spacing = std::ceil(spacing * 1.1);
    }
    bake.probe_spacing = static_cast<float>(spacing);
    // The grid is a little off centre, since a wall in the middle of a map is common.
    bake.probe_origin = to_array(bounds.center().array() - (cells() - 1) * spacing / 2 + 0.37);
    for (int axis = 0; axis < 3; ++axis) {
        bake.probe_nodes[axis] = static_cast<std::uint32_t>(cells()[axis]);
    }
}

class ProbeBaker {
public:
    ProbeBaker(const ProbeSources& sources, const bmap::Map& map, const Effort& effort, const bmap::Bake& bake,
               BakeProgress& progress)
        : sources_(sources),
          map_(map),
          bake_(bake),
          progress_(progress),
          directions_(sphere_directions(effort.probe_rays)) {}

    std::vector<bmap::Probe> run() {
        std::vector<bmap::Probe> at_nodes;
        for (std::uint32_t node = 0; node < bake_.probe_nodes[0] * bake_.probe_nodes[1] * bake_.probe_nodes[2];
             ++node) {
            if (const bmap::Probe probe{node}; bmap::locate(map_, bmap::place_of(bake_, probe)).area >= 0) {
                at_nodes.push_back(probe);
            }
        }
        for_each_index(at_nodes.size(), [&](std::size_t index) { measure_clearance(at_nodes[index]); });
        std::vector<bmap::Probe> probes = light(std::move(at_nodes));
        for (const bmap::Probe& probe : probes) {
            by_node_.emplace(probe.node, probe);
        }
        std::ranges::copy(light(fill_in()), std::back_inserter(probes));
        std::ranges::stable_sort(probes, {}, &bmap::Probe::node);
        return probes;
    }

private:
    [[nodiscard]] Vec3f eye_of(const bmap::Probe& probe) const {
        return (to_vector(bmap::place_of(bake_, probe)) - sources_.scene.origin).cast<float>();
    }

    [[nodiscard]] bmap::Point in_world(const Vec3f& position) const {
        return to_array(sources_.scene.origin + position.cast<double>());
    }

    /// In nodes from the first, and within the grid.
    [[nodiscard]] Eigen::Array3d grid_place(const bmap::Point& point) const {
        const auto [columns, rows, layers] = bake_.probe_nodes;
        return ((to_vector(point) - to_vector(bake_.probe_origin)).array() / double{bake_.probe_spacing})
            .max(0)
            .min(Eigen::Array3d(columns, rows, layers) - 1);
    }

    [[nodiscard]] std::uint32_t node_at(const Eigen::Array3d& whole) const {
        return static_cast<std::uint32_t>(whole.x() +
                                          bake_.probe_nodes[0] * (whole.y() + bake_.probe_nodes[1] * whole.z()));
    }

    void measure_clearance(bmap::Probe& probe) const {
        std::array<LightRay, 6> rays;
        for (std::size_t side = 0; side < rays.size(); ++side) {
            rays[side] = {eye_of(probe), side_normal(side), std::numeric_limits<std::uint16_t>::max()};
        }
        std::vector<Hit> hits;
        sources_.tracer.find_hits(rays, hits);
        std::ranges::transform(hits, probe.clearance.begin(),
                               [](const Hit& hit) { return static_cast<std::uint16_t>(std::ceil(hit.distance)); });
    }

    [[nodiscard]] bool has_probe_in_sight(const bmap::Point& point) const {
        const Eigen::Array3d place = grid_place(point);
        for (int corner = 0; corner < 8; ++corner) {
            // The nearest node is tried first.
            const Eigen::Array3d is_far(corner & 1, corner >> 1 & 1, corner >> 2);
            const Eigen::Array3d whole =
                (is_far > 0).select(place.floor() + place.ceil() - place.round(), place.round());
            for (auto [each, end] = by_node_.equal_range(node_at(whole)); each != end; ++each) {
                if (bmap::is_in_sight(map_, each->second, bmap::place_of(bake_, each->second), point)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Probes for the rooms and corners that the grid misses.
    std::vector<bmap::Probe> fill_in() {
        constexpr float kBefore = 8;
        const std::vector<Luxel>& luxels = sources_.lattice.luxels;
        const auto point_before = [&](const Luxel& luxel) { return in_world(luxel.eye + kBefore * luxel.normal); };
        const std::vector<std::uint8_t> lacks = map_parallel(luxels, [&](const Luxel& luxel) -> std::uint8_t {
            const bmap::Point point = point_before(luxel);
            return luxel.phase == 0 && !luxel.is_buried && bmap::locate(map_, point).area >= 0 &&
                   !has_probe_in_sight(point);
        });
        std::vector<bmap::Probe> added;
        std::vector<Hit> hits;
        for (std::size_t index = 0; index < luxels.size(); ++index) {
            const Luxel& luxel = luxels[index];
            if (lacks[index] == 0 || has_probe_in_sight(point_before(luxel))) {
                continue;
            }
            sources_.tracer.find_hits(std::array{LightRay{luxel.eye, luxel.normal, bake_.probe_spacing * 0.6F}}, hits);
            const bmap::Point place = in_world(luxel.eye + hits[0].distance / 2 * luxel.normal);
            bmap::Probe probe{node_at(grid_place(place).round())};
            if (hits[0].distance > 2 * kBefore && !hits[0].is_back && bmap::locate(map_, place).area >= 0 &&
                by_node_.count(probe.node) <= kMostAddedAtNode) {
                probe.offset = to_floats(Vec3(to_vector(place) - to_vector(bmap::place_of(bake_, probe))));
                measure_clearance(probe);
                by_node_.emplace(probe.node, added.emplace_back(probe));
            }
        }
        return added;
    }

    /// For each side. Nothing for a probe that is inside something.
    [[nodiscard]] std::optional<std::array<Gathered, 6>> gather(const Vec3f& eye, std::vector<LightRay>& rays,
                                                                std::vector<Hit>& hits) const {
        const BakeScene& scene = sources_.scene;
        rays.resize(directions_.size());
        std::ranges::transform(directions_, rays.begin(),
                               [&](const Vec3f& direction) { return LightRay{eye, direction}; });
        sources_.tracer.find_hits(rays, hits);
        const auto count = static_cast<float>(rays.size());
        const auto backs = std::ranges::count_if(
            hits, [&](const Hit& hit) { return hit.is_back && !scene.finishes[hit.finish].is_two_sided; });
        if (static_cast<float>(backs) > kMostBacks * count) {
            return std::nullopt;
        }
        std::array<Gathered, 6> sums{};
        std::array<Color, 6> unmapped;
        unmapped.fill(Color::Zero());
        std::array<float, 6> weights{};
        Color mean = Color::Zero();
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Sight sight = sight_of(scene, sources_.lattice, rays[i], hits[i]);
            const Finish& finish = scene.finishes[sight.finish];
            Gathered seen{
                .direct = {sky_light(finish, directions_[i])},
                .openness = finish.is_sky ? 1 : std::min(hits[i].distance / scene.lights.ambience.open_distance, 1.0F)};
            seen.bounced.light =
                sight.luxel != kNoIndex ? Color(finish.albedo * sources_.falling[sight.luxel]) : Color::Zero();
            mean += (seen.direct.light + seen.bounced.light) / count;
            for (int axis = 0; axis < 3; ++axis) {
                const std::size_t side = 2 * axis + (directions_[i][axis] < 0 ? 1 : 0);
                const float weight = std::abs(directions_[i][axis]);
                sums[side].add(seen, weight);
                unmapped[side] += (sight.luxel == kNoIndex ? weight : 0) * finish.albedo;
                weights[side] += weight;
            }
        }
        std::array<Gathered, 6> sides{};
        for (std::size_t side = 0; side < sides.size(); ++side) {
            // What has no lightmap is taken to be lit as the probe is.
            sums[side].bounced.light += unmapped[side] * mean;
            sides[side].add(sums[side], 1 / weights[side]);
        }
        return sides;
    }

    /// Leaves out those that are inside something.
    std::vector<bmap::Probe> light(std::vector<bmap::Probe> probes) {
        std::vector<std::optional<std::array<Gathered, 6>>> gathered(probes.size());
        progress_.for_each_run(0.03, probes.size(), 64, [&](std::size_t begin, std::size_t end) {
            std::vector<LightRay> rays;
            std::vector<Hit> hits;
            for (std::size_t index = begin; index < end; ++index) {
                gathered[index] = gather(eye_of(probes[index]), rays, hits);
            }
        });
        std::vector<std::size_t> kept;
        std::vector<Sample> samples;
        for (std::size_t index = 0; index < probes.size(); ++index) {
            if (gathered[index]) {
                kept.push_back(index);
                add_probe_samples(eye_of(probes[index]), samples);
            }
        }
        const std::vector<DirectLight> direct = sources_.lighter.shine(samples, Sources::all, progress_, 0.02);
        std::vector<bmap::Probe> lit;
        for (const std::size_t index : kept) {
            bmap::Probe& probe = probes[index];
            for (std::size_t side = 0; side < 6; ++side) {
                const FinalLight sum = combine(direct[6 * lit.size() + side], (*gathered[index])[side],
                                               sources_.scene.lights.ambience, Color::Zero());
                probe.direct[side] = pack(sum.direct);
                probe.bounced[side] = pack(sum.bounced);
                probe.live[side] = pack(sum.live);
            }
            lit.push_back(probe);
        }
        return lit;
    }

    const ProbeSources& sources_;
    const bmap::Map& map_;
    const bmap::Bake& bake_;
    BakeProgress& progress_;
    std::vector<Vec3f> directions_;
    std::multimap<std::uint32_t, bmap::Probe> by_node_;
};

}  // namespace

std::vector<bmap::Probe> bake_probes(const ProbeSources& sources, const bmap::Map& map, const Effort& effort,
                                     bmap::Bake& bake, BakeProgress& progress) {
    choose_grid(sources.scene, map, effort, bake);
    return ProbeBaker(sources, map, effort, bake, progress).run();
}

void add_probe_samples(const Vec3f& eye, std::vector<Sample>& samples) {
    for (std::size_t side = 0; side < 6; ++side) {
        samples.push_back({eye, side_normal(side)});
    }
}

}  // namespace bspc::baking

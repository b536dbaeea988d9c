#include "lighting/shadows/shadows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/polygon.hpp"
#include "geometry/tolerances.hpp"
#include "lighting/shadows/extrude.hpp"

namespace bspc {
namespace {

/// Of the triangles near each light, summed over the lights. It keeps the shadows in a .proc to some hundred megabytes.
constexpr std::size_t kMostNearTriangles = 8'000'000;

/// Triangles that follow each other in a surface, and so are near each other.
struct Batch {
    static constexpr std::size_t kMostTriangles = 32;

    Vec3 centre;
    Vec3 half_sizes;
    const Surface* surface = nullptr;
    std::span<const Triangle> triangles;
    bool is_opaque = false;

    [[nodiscard]] bool may_touch(const StaticLight& light) const {
        return std::ranges::all_of(light.faces, [&](const Plane& face) {
            return face.distance(centre) + face.normal.cwiseAbs().dot(half_sizes) > 0;
        });
    }
};

std::vector<Batch> batch_casting_triangles(const Level& level) {
    std::vector<Batch> batches;
    for (const Surface& surface : level.world.surfaces) {
        const decl::Material& material = *level.source.materials[surface.material].declaration;
        const bool is_opaque = material.drawn() && material.coverage == decl::Coverage::opaque;
        for (std::span rest = surface.triangles; material.casts_shadow() && !rest.empty();) {
            const std::span triangles = rest.first(std::min(rest.size(), Batch::kMostTriangles));
            rest = rest.subspan(triangles.size());
            Box bounds;
            for (const Triangle& triangle : triangles) {
                for (const std::uint32_t corner : triangle) {
                    bounds.extend(surface.vertices[corner].position);
                }
            }
            batches.push_back({bounds.center(), bounds.sizes() / 2, &surface, triangles, is_opaque});
        }
    }
    return batches;
}

/// A triangle that is edge-on to the light casts nothing, and neither does one that lies in a face of its volume.
bool casts_into(const StaticLight& light, const Caster& caster) {
    const Vec3 normal = (caster[1] - caster[0]).cross(caster[2] - caster[0]);
    const double behind = normal.dot(caster[0] - light.source);
    return behind > 0 && behind * behind > kRounding * kRounding * normal.squaredNorm() &&
           std::ranges::all_of(light.faces,
                               [&](const Plane& face) { return distance_range(caster, face).second > kSnap; });
}

ShadowVolume shadow_of(const StaticLight& light, std::span<const Batch> batches) {
    std::vector<Caster> casters;
    bool is_seen_through = false;
    for (const Batch& batch : batches) {
        if (!batch.may_touch(light)) {
            continue;
        }
        const std::vector<SurfaceVertex>& vertices = batch.surface->vertices;
        for (const auto& [a, b, c] : batch.triangles) {
            const Caster caster{vertices[a].position, vertices[b].position, vertices[c].position};
            if (casts_into(light, caster)) {
                casters.push_back(caster);
                is_seen_through = is_seen_through || !batch.is_opaque;
            }
        }
    }
    ShadowVolume volume = extrude(casters, light);
    volume.is_seen_through = is_seen_through;
    return volume;
}

/// Leaves out the costliest lights, with a warning, until the rest are within kMostNearTriangles.
std::vector<StaticLight> within_limit(std::vector<StaticLight> lights, std::span<const Batch> batches, Faults& faults) {
    const auto triangles = sum_of(batches, std::size_t{0}, [](const Batch& batch) { return batch.triangles.size(); });
    if (triangles * lights.size() <= kMostNearTriangles) {
        return lights;
    }
    auto costs = map_parallel(lights, [&](const StaticLight& light) {
        const auto cost_of = [&](const Batch& batch) { return batch.may_touch(light) ? batch.triangles.size() : 0; };
        return std::pair{sum_of(batches, std::size_t{0}, cost_of), light.entity};
    });
    std::ranges::sort(costs);
    std::vector<int> left_out;
    std::size_t total = 0;
    for (const auto& [cost, entity] : costs) {
        if (total += cost; total > kMostNearTriangles) {
            left_out.push_back(entity);
        }
    }
    if (!left_out.empty()) {
        faults.report(rules::kShadowsLeftOut, left_out.back(), "origin",
                      fmt::format("the lights together touch over {} triangles, so the {} that touch the most, such as "
                                  "this one, get no shadow volume and the engine draws them more slowly; make lights "
                                  "smaller, or set 'noshadows' or 'noPrelight'",
                                  kMostNearTriangles, left_out.size()));
    }
    std::ranges::sort(left_out);
    std::erase_if(lights, [&](const StaticLight& light) { return std::ranges::binary_search(left_out, light.entity); });
    return lights;
}

}  // namespace

std::vector<ShadowVolume> build_shadow_volumes(const Level& level, Context& context) {
    if (!context.options.emit_proc || !context.options.shadow_volumes) {
        return {};
    }
    std::vector<StaticLight> lights = read_static_lights(level.source);
    // dhewm3 does not draw a light in solid if it has a volume. dmap writes no tree for a world of one area, so such
    // maps may rely on those lights.
    if (const AreaTree& tree = level.world.tree; tree.area_count == 1) {
        std::erase_if(lights, [&](const StaticLight& light) {
            return !tree.area_at(light.source) && !tree.area_at(light.origin);
        });
    }
    if (lights.empty()) {
        return {};
    }
    context.log.start("shadows");
    const std::vector<Batch> batches = batch_casting_triangles(level);
    lights = within_limit(std::move(lights), batches, context.faults);
    std::vector<ShadowVolume> volumes =
        map_parallel(lights, [&](const StaticLight& light) { return shadow_of(light, batches); });
    // The engine refuses an empty one.
    std::erase_if(volumes, [](const ShadowVolume& volume) { return volume.triangle_count() == 0; });
    context.log.count("lights", volumes.size());
    context.log.count("triangles", sum_of(volumes, std::size_t{0}, &ShadowVolume::triangle_count));
    return volumes;
}

}  // namespace bspc

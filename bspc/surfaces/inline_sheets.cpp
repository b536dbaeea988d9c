#include "surfaces/carve.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "formats/bmap_space.hpp"
#include "geometry/meshes.hpp"
#include "geometry/vector.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {
namespace {

constexpr std::size_t kMostInlinedTriangles = 8'000'000;

struct Job {
    const formats::ModelPart* part;
    bmap::Placement placement;
    SurfaceKey surface;
};

}  // namespace

TriangleMesh placed_mesh(const formats::ModelPart& part, const bmap::Placement& placement) {
    Eigen::Matrix3d axes;
    axes << from_floats(placement.axes[0]), from_floats(placement.axes[1]), from_floats(placement.axes[2]);
    const Eigen::Matrix3d for_normals = axes.inverse().transpose();
    TriangleMesh mesh;
    for (const formats::ModelVertex& vertex : part.vertices) {
        mesh.vertices.push_back({to_vector(placement.origin) + axes * from_floats(vertex.position),
                                 {vertex.texture[0], vertex.texture[1]},
                                 (for_normals * from_floats(vertex.normal)).normalized()});
    }
    // A mirror would turn the triangles inside out.
    const std::size_t second = axes.determinant() > 0 ? 1 : 2;
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        mesh.triangles.push_back({part.indices[i], part.indices[i + second], part.indices[i + 3 - second]});
    }
    return mesh;
}

std::vector<Sheet> inline_sheets(const Scene& scene, const Materials& materials, const AreaTree& tree) {
    std::vector<Job> jobs;
    std::size_t triangles = 0;
    for (const PlacedObject& placed : scene.placed) {
        if (!placed.is_inlined) {
            continue;
        }
        const decl::Object& descriptor = scene.objects[scene.variants[placed.variant].object].descriptor;
        const formats::Model& model = scene.models.at(descriptor.model).model;
        triangles += model.triangle_count();
        if (triangles > kMostInlinedTriangles) {
            throw BeyondLimit(fmt::format("with this model, those that are inlined have more than the limit of {} "
                                          "triangles; leave them as instances",
                                          kMostInlinedTriangles),
                              placed.entity);
        }
        const bmap::Placement placement = bmap::scaled(
            placed.placement, bmap::draw_scale(scale_range(descriptor, bounds_of(model)), placed.placement.origin));
        for (const formats::ModelPart& part : model.parts) {
            const MaterialId material = materials.id_of(scene.material_of(descriptor, part));
            const auto discrete =
                static_cast<std::uint32_t>(materials[material].discrete ? jobs.size() | 1U << 31U : 0);
            if (materials[material].visible) {
                jobs.push_back({&part, placement, {{}, material, discrete}});
            }
        }
    }
    return concatenate(map_parallel(jobs, [&](const Job& job) {
        return triangle_sheets(placed_mesh(*job.part, job.placement), job.surface, materials, tree)
            .value_or(std::vector<Sheet>());
    }));
}

}  // namespace bspc

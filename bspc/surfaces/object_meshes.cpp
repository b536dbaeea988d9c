#include "surfaces/object_meshes.hpp"

#include "base/encoding.hpp"
#include "base/parallel.hpp"

namespace bspc {
namespace {

FittedShape fit(decl::CollisionShape kind, const formats::Model& model, Cache* cache) {
    using enum bmap::Shape::Kind;
    const Box bounds = bounds_of(model);
    FittedShape fitted{{box, to_floats(Vec3(bounds.center())), to_floats(Vec3(bounds.sizes() / 2))}};
    if (kind == decl::CollisionShape::sphere) {
        const auto [center, radius] = fit_sphere(model);
        fitted.shape = {sphere, to_floats(center), to_floats(Vec3(Vec3::Constant(radius)))};
    } else if (kind == decl::CollisionShape::cylinder) {
        const auto [center, radius, half_height, axis] = fit_cylinder(model);
        Vec3 half_size = Vec3::Constant(radius);
        half_size[axis] = half_height;
        fitted.shape = {cylinder, to_floats(center), to_floats(half_size), static_cast<std::uint32_t>(axis)};
    } else if (kind != decl::CollisionShape::box) {
        const bool is_hull = kind == decl::CollisionShape::hull;
        const auto make = [&] { return is_hull ? fit_hull(model) : collision_mesh(model); };
        fitted.mesh = encoding::cached_result(cache, is_hull ? "hull" : "collision mesh", make, model);
        // Where no hull can be found, the box serves.
        if (!fitted.mesh.indices.empty()) {
            fitted.shape.kind = is_hull ? hull : mesh;
        }
    }
    return fitted;
}

}  // namespace

ObjectMeshes derive_object_meshes(const Scene& scene, Context& context) {
    Cache* cache = context.options.cache;
    ObjectMeshes meshes;
    std::vector<decltype(meshes.simplified)::value_type*> levels;
    using ShapeRequest = std::pair<decl::CollisionShape, std::string>;
    std::map<ShapeRequest, std::int32_t> shape_indices;
    std::vector<ShapeRequest> shapes;
    for (const SceneObject& object : scene.objects) {
        const decl::Object& descriptor = object.descriptor;
        for (const auto& [distance, model, fraction] : descriptor.lods) {
            const std::pair key(model.empty() ? descriptor.model : model, fraction);
            if (fraction < 1 && !meshes.simplified.contains(key)) {
                levels.push_back(&*meshes.simplified.try_emplace(key).first);
            }
        }
        const bool is_separate = descriptor.collision == decl::CollisionShape::model;
        const ShapeRequest request{descriptor.collision, is_separate ? descriptor.collision_model : descriptor.model};
        const bool has_shape = descriptor.collision != decl::CollisionShape::none;
        if (has_shape && shape_indices.try_emplace(request, shapes.size()).second) {
            shapes.push_back(request);
        }
        meshes.shape_of.push_back(has_shape ? shape_indices.at(request) : -1);
    }
    for_each_index(levels.size(), [&](std::size_t i) {
        const formats::Model& model = scene.models.at(levels[i]->first.first).model;
        const float fraction = levels[i]->first.second;
        levels[i]->second =
            encoding::cached_result(cache, "simplified", [&] { return simplified(model, fraction); }, model, fraction);
    });
    meshes.shapes = map_parallel(shapes, [&](const ShapeRequest& request) {
        return fit(request.first, scene.models.at(request.second).model, cache);
    });
    return meshes;
}

}  // namespace bspc

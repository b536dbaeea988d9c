#include "write/bmap_shapes.hpp"

#include "base/parallel.hpp"
#include "geometry/meshes.hpp"
#include "input/cached_meshes.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {
namespace {

using Request = std::pair<decl::CollisionShape, std::string>;

struct Fitted {
    bmap::Shape shape;
    CollisionMesh mesh;
};

Fitted fit(decl::CollisionShape kind, const formats::Model& model, Cache* cache) {
    using enum bmap::Shape::Kind;
    const Box bounds = bounds_of(model);
    Fitted fitted{{box, to_floats(Vec3(bounds.center())), to_floats(Vec3(bounds.sizes() / 2))}};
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
        fitted.mesh = is_hull ? cached::fit_hull(cache, model) : cached::collision_mesh(cache, model);
        // Where no hull can be found, the box serves.
        if (!fitted.mesh.indices.empty()) {
            fitted.shape.kind = is_hull ? hull : mesh;
        }
    }
    return fitted;
}

}  // namespace

std::vector<std::int32_t> add_shapes(bmap::Map& map, const Scene& scene, Cache* cache) {
    std::vector<std::int32_t> shape_of(scene.objects.size(), -1);
    std::map<Request, std::int32_t> indices;
    std::vector<Request> requests;
    for (std::size_t i = 0; i < shape_of.size(); ++i) {
        const decl::Object& descriptor = scene.objects[i].descriptor;
        if (descriptor.collision != decl::CollisionShape::none) {
            const bool is_separate = descriptor.collision == decl::CollisionShape::model;
            const Request request{descriptor.collision, is_separate ? descriptor.collision_model : descriptor.model};
            const auto [entry, is_new] = indices.try_emplace(request, requests.size());
            if (is_new) {
                requests.push_back(request);
            }
            shape_of[i] = entry->second;
        }
    }
    for (auto& [shape, mesh] : map_parallel(requests, [&](const Request& request) {
             return fit(request.first, scene.models.at(request.second).model, cache);
         })) {
        shape.points = BmapBuilder::append(map.shape_points, mesh.points, std::identity{});
        shape.indices = BmapBuilder::append(map.shape_indices, mesh.indices, std::identity{});
        map.shapes.push_back(shape);
    }
    return shape_of;
}

}  // namespace bspc

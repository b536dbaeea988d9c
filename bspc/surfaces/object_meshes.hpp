#pragma once

#include "geometry/meshes.hpp"
#include "input/map_source.hpp"

namespace bspc {

struct FittedShape {
    /// Without its points and indices, which the mesh has.
    bmap::Shape shape;
    CollisionMesh mesh;
};

/// What is derived from the models of a scene's objects.
struct ObjectMeshes {
    /// By the model's name and the share of its triangles that a level of detail asks for.
    std::map<std::pair<std::string, float>, formats::Model> simplified;
    /// Each distinct physics shape.
    std::vector<FittedShape> shapes;
    /// For each object, its shape or -1.
    std::vector<std::int32_t> shape_of;
};

ObjectMeshes derive_object_meshes(const Scene& scene, Context& context);

}  // namespace bspc

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/model.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// The same triangles, in an order that suits the GPU's vertex cache, with the vertices in the order of first use.
/// Unused vertices and empty parts are dropped.
formats::Model ordered_for_gpu(formats::Model model);

/// The model with about this share of its triangles, made of its own vertices. It keeps more where fewer would open a
/// texture seam or a border between parts, or lose its shape. A part may vanish, but never all of them.
/// The result is ordered for the GPU.
formats::Model simplified(const formats::Model& model, float fraction);

/// A box between two corners, to stand in for a model that cannot be loaded. Each face shows the whole image.
formats::Model placeholder_box(const std::array<float, 3>& low, const std::array<float, 3>& high, std::string material);

// The shapes that a physics engine takes as triangles.

struct CollisionMesh {
    std::vector<std::array<float, 3>> points;  ///< No two are equal.
    std::vector<std::uint32_t> indices;        ///< Three to a triangle, counter-clockwise from outside.
};

/// The model's own triangles, joined across its seams and parts.
CollisionMesh collision_mesh(const formats::Model& model);

/// The convex hull, which is closed. A model that has no volume is first thickened: by 1/8 unit each way if it
/// reaches 64 to 1,024 units from its origin, and else in proportion. Empty if the model is, or if no hull can be
/// found.
CollisionMesh fit_hull(const formats::Model& model);

// The round and square shapes that a physics engine collides with. Each holds every triangle of the model.

struct Sphere {
    Vec3 center = Vec3::Zero();
    double radius = 0;
};

struct Cylinder {
    Vec3 center = Vec3::Zero();
    double radius = 0;
    double half_height = 0;
    int axis = 2;  ///< 0 for X, 1 for Y, 2 for Z.
};

/// The model's bounds, which also serve as its fitted box. Empty if the model is.
Box bounds_of(const formats::Model& model);

/// The smallest sphere that holds the model.
Sphere fit_sphere(const formats::Model& model);

/// The cylinder of least volume along any of the three axes. It stands upright unless another is clearly smaller.
Cylinder fit_cylinder(const formats::Model& model);

}  // namespace bspc

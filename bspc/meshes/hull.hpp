#pragma once

// The shapes that a physics engine takes as triangles.

#include <array>
#include <cstdint>
#include <vector>

#include "formats/model.hpp"

namespace bspc {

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

}  // namespace bspc

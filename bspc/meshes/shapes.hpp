#pragma once

// The round and square shapes that a physics engine collides with. Each holds every triangle of the model.

#include "formats/model.hpp"
#include "geometry/vector.hpp"

namespace bspc {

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

/// Also the box that is fitted to it. Empty if the model is.
Box bounds_of(const formats::Model& model);

/// The smallest.
Sphere fit_sphere(const formats::Model& model);

/// The one of least volume along any of the three axes. It stands upright unless another is clearly smaller.
Cylinder fit_cylinder(const formats::Model& model);

}  // namespace bspc

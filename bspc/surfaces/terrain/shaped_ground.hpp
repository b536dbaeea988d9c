#pragma once

// A terrain between its heights and its triangles, while roads and plots can still be cut into it.

#include <vector>

#include "input/context.hpp"
#include "surfaces/terrain/height_field.hpp"

namespace bspc {

/// A straight piece of a road, seen from above: the points within `half_width` of the line between its ends.
struct RoadStretch {
    Vec2 from = Vec2::Zero();
    Vec2 to = Vec2::Zero();
    double half_width = 0;
    /// It is one of a town's own.
    bool is_street = false;

    /// From its edge, and negative within it.
    [[nodiscard]] double distance(const Vec2& point) const {
        const Vec2 along = to - from;
        const double share = along.isZero() ? 0 : std::clamp((point - from).dot(along) / along.squaredNorm(), 0.0, 1.0);
        return (point - from - share * along).norm() - half_width;
    }
};

/// What has been built on a terrain, in the world's coordinates. Layers follow it, and scattered objects keep off it.
struct GroundWorks {
    std::vector<RoadStretch> roads;
    std::vector<Foundation> plots;
};

struct ShapedGround {
    HeightField field;
    GroundWorks works;
};

/// For each of the landscape's terrains, the heights of its pattern with the map's foundations and holes, and no works.
/// Throws opencl::Error if OpenCL is asked for and cannot be used.
std::vector<ShapedGround> shape_grounds(const Landscape& landscape, Context& context);

}  // namespace bspc

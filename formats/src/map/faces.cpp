#include "faces.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "decl/maths.hpp"

namespace formats {
namespace {

/// Drops the last bits, which makes right angles exact.
double rounded(double sine) {
    constexpr double kSteps = 0x1p40;
    return std::round(sine * kSteps) / kSteps;
}

}  // namespace

std::array<double, 4> plane_through(const std::array<Point, 3>& points) {
    const auto edge = [&](std::size_t point, std::size_t axis) {
        return points[point][axis % 3] - points[0][axis % 3];
    };
    std::array<double, 4> plane{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        plane[axis] = edge(2, axis + 1) * edge(1, axis + 2) - edge(2, axis + 2) * edge(1, axis + 1);
    }
    const double length = std::sqrt(plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]);
    for (std::size_t axis = 0; axis < 3 && length > 0; ++axis) {
        plane[axis] /= length;
        plane[3] -= plane[axis] * points[0][axis];
    }
    return plane;
}

TexelAxes scaled_axes(TexelAxes axes, const std::array<double, 2>& scale) {
    // Editors write 0 for the default, and nothing smaller than this is meant either.
    constexpr double kLeastScale = 1e-9;
    for (std::size_t row = 0; row < 2; ++row) {
        for (std::size_t axis = 0; axis < 3 && std::abs(scale[row]) > kLeastScale; ++axis) {
            axes[row][axis] /= scale[row];
        }
    }
    return axes;
}

TexelAxes classic_axes(const std::array<double, 4>& plane, const std::array<double, 2>& shift, double degrees,
                       const std::array<double, 2>& scale) {
    // The format's own margin: at 45 degrees z beats x, and x beats y.
    constexpr double kTie = 0.0001;
    std::size_t along = 2;
    for (const std::size_t axis : {0U, 1U}) {
        along = std::abs(plane[axis]) > std::abs(plane[along]) + kTie ? axis : along;
    }
    const std::size_t across = along == 0 ? 1 : 0;
    const std::size_t up = along == 2 ? 1 : 2;
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    TexelAxes axes{{{0, 0, 0, shift[0]}, {0, 0, 0, shift[1]}}};
    axes[0][across] = rounded(maths::cos(radians));
    axes[0][up] = axes[1][across] = rounded(maths::sin(radians));
    axes[1][up] = -axes[0][across];
    return scaled_axes(axes, scale);
}

TexelAxes quark_axes(const Point& origin, const Point& along_s, const Point& against_t) {
    constexpr double kTexels = 128;
    const auto dot = [](const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
    const Point s{along_s[0] - origin[0], along_s[1] - origin[1], along_s[2] - origin[2]};
    const Point t{origin[0] - against_t[0], origin[1] - against_t[1], origin[2] - against_t[2]};
    // The axes are the dual basis of s and t within the face.
    const double determinant = dot(s, s) * dot(t, t) - dot(s, t) * dot(s, t);
    constexpr double kLeastDeterminant = 1e-12;
    TexelAxes axes{};
    for (std::size_t axis = 0; axis < 3 && determinant > kLeastDeterminant; ++axis) {
        axes[0][axis] = kTexels * (dot(t, t) * s[axis] - dot(s, t) * t[axis]) / determinant;
        axes[1][axis] = kTexels * (dot(s, s) * t[axis] - dot(s, t) * s[axis]) / determinant;
        axes[0][3] -= axes[0][axis] * origin[axis];
        axes[1][3] -= axes[1][axis] * origin[axis];
    }
    return axes;
}

void move_origin(MapBrush& brush, const Point& step) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (MapSide& side : brush.sides) {
            side.plane[3] += side.plane[axis] * step[axis];
        }
        brush.texture_origin[axis] += step[axis];
    }
}

void move_origin(MapEntity& entity, const Point& step) {
    for (MapBrush& brush : entity.brushes) {
        move_origin(brush, step);
    }
    const auto move = [&](auto& point) {
        point.position = {point.position[0] - step[0], point.position[1] - step[1], point.position[2] - step[2]};
    };
    for (MapPatch& patch : entity.patches) {
        std::ranges::for_each(patch.points, move);
    }
    for (MapMesh& mesh : entity.meshes) {
        std::ranges::for_each(mesh.vertices, move);
    }
}

}  // namespace formats

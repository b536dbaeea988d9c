#include "input/texture_projection.hpp"

#include <cmath>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

std::pair<Vec3, Vec3> axes_of(const formats::MapSide& side) {
    // The format's own threshold. Editors write -0 and 1e-17, which would otherwise turn a floor's texture round.
    constexpr double kZeroComponent = 1e-6;
    const Vec3 written(side.plane[0], side.plane[1], side.plane[2]);
    const Vec3 normal = (written.array().abs() < kZeroComponent).select(Vec3::Zero(), written).normalized();

    // The axes are defined by the normal's azimuth and elevation. Their sines and cosines are ratios of its components,
    // which unlike atan2 round the same way everywhere.
    const double level = normal.head<2>().norm();
    const Vec2 heading = level > 0 ? Vec2(normal.head<2>() / level) : Vec2(1, 0);
    return {{-heading.y(), heading.x(), 0}, {normal.z() * heading.x(), normal.z() * heading.y(), -level}};
}

}  // namespace

std::array<std::array<double, 3>, 2> to_matrix(const formats::MapSide& side, const formats::TexelAxes& axes,
                                               const std::array<std::uint32_t, 2>& size, const Vec3& origin) {
    const auto [s_axis, t_axis] = axes_of(side);
    const Vec3 normal(side.plane.data());
    const Vec3 foot = normal * (normal.dot(origin) - side.plane[3]);
    std::array<std::array<double, 3>, 2> matrix{};
    for (std::size_t row = 0; row < 2; ++row) {
        const Vec3 axis(axes[row].data());
        matrix[row] = to_array(Vec3(axis.dot(s_axis), axis.dot(t_axis), axis.dot(foot) + axes[row][3]) / size[row]);
    }
    return matrix;
}

std::array<std::array<double, 3>, 2> to_matrix(const formats::MapSide& side, const TextureProjection& projection) {
    const auto& [gradient, at_origin] = projection;
    const formats::TexelAxes axes{{{gradient(0, 0), gradient(0, 1), gradient(0, 2), at_origin[0]},
                                   {gradient(1, 0), gradient(1, 1), gradient(1, 2), at_origin[1]}}};
    return to_matrix(side, axes, {1, 1}, Vec3::Zero());
}

TextureProjection project_texture(const formats::MapSide& side, const Vec3& origin) {
    const auto [s_axis, t_axis] = axes_of(side);
    TextureProjection projection;
    for (Eigen::Index row = 0; row < 2; ++row) {
        const auto [along_s, along_t, shift] = side.texture[row];
        const Vec3 gradient = along_s * s_axis + along_t * t_axis;
        const double constant = shift + gradient.dot(origin);
        projection.gradient.row(row) = gradient;
        // Engines expect whole repeats to be dropped. A shift of -1e-13 means 0, not 1.
        projection.at_origin[row] = constant - std::floor(constant + kRounding);
    }
    return projection;
}

}  // namespace bspc

#pragma once

#include "formats/map.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// An affine map from positions to texture coordinates, in repeats.
struct TextureProjection {
    Eigen::Matrix<double, 2, 3> gradient = Eigen::Matrix<double, 2, 3>::Zero();
    Vec2 at_origin = Vec2::Zero();

    [[nodiscard]] Vec2 at(const Vec3& point) const { return gradient * point + at_origin; }
};

/// The projection of a brushDef3 side. `origin` is added to a point before it is projected.
TextureProjection project_texture(const formats::MapSide& side, const Vec3& origin);

/// The brushDef3 matrix that textures the side as the axes do, given an image of this width and height.
std::array<std::array<double, 3>, 2> to_matrix(const formats::MapSide& side, const formats::TexelAxes& axes,
                                               const std::array<std::uint32_t, 2>& size, const Vec3& origin);

/// The brushDef3 matrix that textures the side as the projection does.
std::array<std::array<double, 3>, 2> to_matrix(const formats::MapSide& side, const TextureProjection& projection);

}  // namespace bspc

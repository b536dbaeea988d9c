#pragma once

#include <span>
#include <vector>

#include "formats/bmap.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// Bounds that hold a skinned mesh at every time of every clip of its skeleton, at rest, and in every blend of those.
///
/// The bounds of the frames would not do, since an arm that is blended from up to down passes through out. Instead each
/// joint's rotations are held in a cone and its translations in a box, and no interpolation leaves those. A chain of
/// joints then strays from its middle pose by no more than the sum of its cones.
class PoseBounds {
public:
    PoseBounds(const bmap::Animation& animation, const bmap::Skeleton& skeleton);

    /// There are weights for each vertex.
    [[nodiscard]] Box of(std::span<const bmap::Vertex> vertices, std::span<const bmap::VertexWeights> weights) const;

private:
    /// How far something may reach along +x, +y, +z, -x, -y and -z.
    using Extents = Eigen::Array<double, 6, 1>;

    /// All the transforms that there may be from a joint's space to that of the skeleton's root.
    struct Sway {
        Eigen::Matrix3d middle = Eigen::Matrix3d::Identity();
        /// In radians from `middle`, with its cosine and sine.
        double angle = 0;
        double cosine = 1;
        double sine = 0;
        /// The greatest scale, and the share of that by which the scale may fall short of it.
        double scale = 1;
        double shrinkage = 0;
        /// Of the joint's origin, in the object's space.
        Extents origin;
    };

    /// Of a point in the joint's space.
    [[nodiscard]] Extents extents_of(const Sway& sway, const Vec3& point) const;

    std::vector<bmap::Bone> bones_;
    Eigen::Matrix3d root_;
    std::vector<Sway> sways_;
};

}  // namespace bspc

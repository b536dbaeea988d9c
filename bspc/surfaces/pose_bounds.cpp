#include "surfaces/pose_bounds.hpp"

#include <numbers>

#include "decl/maths.hpp"

namespace bspc {
namespace {

/// For the loader's and the GPU's floats, as a share of the furthest reach.
constexpr double kPoseRounding = 1e-3;

/// In units. Scales that multiply along a chain can pass any number, and a map holds only finite ones.
constexpr double kFurthestPose = 1e9;

/// All the values that one joint's pose takes at rest and at the keys of every clip.
struct JointRange {
    Box translations;
    Box scales;
    std::vector<Eigen::Vector4d> rotations;

    void add(bmap::Track::Part part, std::span<const float> value) {
        if (part == bmap::Track::Part::rotation) {
            rotations.push_back(Eigen::Vector4d(value[0], value[1], value[2], value[3]).normalized());
        } else {
            (part == bmap::Track::Part::scale ? scales : translations).extend(Vec3(value[0], value[1], value[2]));
        }
    }
};

std::vector<JointRange> find_joint_ranges(const bmap::Animation& animation, const bmap::Skeleton& skeleton) {
    using enum bmap::Track::Part;
    std::vector<JointRange> ranges(skeleton.joints.count);
    for (std::size_t joint = 0; joint < ranges.size(); ++joint) {
        const bmap::JointPose& rest = animation.joints[skeleton.joints.first + joint].rest;
        ranges[joint].add(translation, rest.translation);
        ranges[joint].add(rotation, rest.rotation);
        ranges[joint].add(scale, rest.scale);
    }
    for (const bmap::Clip& clip : skeleton.clips.of(animation.clips)) {
        for (const bmap::Track& track : clip.tracks.of(animation.tracks)) {
            for (std::size_t first = 0; first < track.values.count; first += track.width()) {
                ranges[track.joint].add(track.part, track.values.of(animation.values).subspan(first));
            }
        }
    }
    return ranges;
}

/// A rotation in the middle, and the greatest angle between it and any that interpolation can make of these.
std::pair<Eigen::Quaterniond, double> cone_around(std::span<const Eigen::Vector4d> rotations) {
    Eigen::AlignedBox4d spread;
    for (const Eigen::Vector4d& rotation : rotations) {
        spread.extend(Eigen::Vector4d(rotation.dot(rotations[0]) < 0 ? -rotation : rotation));
    }
    const Eigen::Vector4d middle = spread.center().isZero() ? rotations[0] : spread.center().normalized();
    double cosine = 1;
    for (const Eigen::Vector4d& rotation : rotations) {
        cosine = std::min(cosine, std::abs(rotation.dot(middle)));
    }
    // Across a cone of a quarter turn or more, the shorter arc may go round the outside.
    const double angle = 2 * maths::acos(cosine);
    return {Eigen::Quaterniond(middle), angle < std::numbers::pi / 2 * (1 - kPoseRounding) ? angle : std::numbers::pi};
}

Eigen::Affine3d to_affine(const bmap::Matrix& matrix) {
    Eigen::Affine3d affine = Eigen::Affine3d::Identity();
    for (int cell = 0; cell < 12; ++cell) {
        affine(cell / 4, cell % 4) = matrix[cell / 4][cell % 4];
    }
    return affine;
}

}  // namespace

PoseBounds::PoseBounds(const bmap::Animation& animation, const bmap::Skeleton& skeleton)
    : bones_(skeleton.bones.of(animation.bones).begin(), skeleton.bones.of(animation.bones).end()),
      root_(to_affine(skeleton.root).linear()) {
    Sway top;
    const Vec3 offset = to_affine(skeleton.root).translation();
    top.origin << offset, -offset;
    sways_.reserve(skeleton.joints.count);
    for (const JointRange& range : find_joint_ranges(animation, skeleton)) {
        const std::int32_t index = animation.joints[skeleton.joints.first + sways_.size()].parent;
        const Sway& parent = index < 0 ? top : sways_[index];
        const auto [middle, angle] = cone_around(range.rotations);
        const double scale = std::max(range.scales.max().maxCoeff(), -range.scales.min().minCoeff());
        Sway sway{.middle = parent.middle * middle.toRotationMatrix(),
                  .angle = std::min(parent.angle + angle, std::numbers::pi),
                  .scale = parent.scale * scale,
                  .shrinkage = parent.shrinkage + (scale > 0 ? 1 - range.scales.min().minCoeff() / scale : 0),
                  .origin = Extents::Constant(-kInfinity)};
        sway.cosine = maths::cos(sway.angle);
        sway.sine = maths::sin(sway.angle);
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 translation = range.translations.corner(static_cast<Box::CornerType>(corner));
            sway.origin = sway.origin.max(extents_of(parent, translation));
        }
        sways_.push_back(sway);
    }
}

PoseBounds::Extents PoseBounds::extents_of(const Sway& sway, const Vec3& point) const {
    const Vec3 along = root_ * (sway.middle * point);
    Extents extents = sway.origin;
    for (int side = 0; side < 6; ++side) {
        const double longest = root_.row(side % 3).norm() * point.norm();
        if (longest > 0) {
            // The point may turn toward the side by the cone's angle.
            const double cosine = std::clamp((side < 3 ? 1 : -1) * along[side % 3] / longest, -1.0, 1.0);
            const double nearest =
                cosine >= sway.cosine ? 1 : cosine * sway.cosine + std::sqrt(1 - cosine * cosine) * sway.sine;
            extents[side] += sway.scale * longest * std::min(nearest + sway.shrinkage, 1.0);
        }
    }
    return extents;
}

Box PoseBounds::of(std::span<const bmap::Vertex> vertices, std::span<const bmap::VertexWeights> weights) const {
    Extents furthest = Extents::Constant(-kFurthestPose);
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const auto& [bones, shares] = weights[vertex];
        Extents sum = Extents::Zero();
        for (std::size_t i = 0; i < bones.size() && shares[i] > 0; ++i) {
            const bmap::Bone& bone = bones_[bones[i]];
            const Vec3 point = to_affine(bone.inverse_bind) * from_floats(vertices[vertex].position);
            sum += extents_of(sways_[bone.joint], point) * shares[i] / bmap::VertexWeights::kWhole;
        }
        furthest = furthest.max(Extents((sum.abs() < kFurthestPose).select(sum, kFurthestPose)));
    }
    return padded(Box(Vec3(-furthest.tail<3>()), Vec3(furthest.head<3>())), kPoseRounding * furthest.abs().maxCoeff());
}

}  // namespace bspc

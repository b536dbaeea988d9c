#pragma once

// From a compiled map's skeletons and clips to moved vertices. A game uses these through loader/animation.hpp.
// Each span of poses or of joints' matrices has one element for each of the skeleton's joints.

#include <span>

#include "formats/bmap.hpp"

namespace bmap {

/// Null for an object that has no skeleton.
const AnimatedObject* find_animated(const Map& map, std::uint32_t object);

/// One for each of the surface's vertices. Empty for a surface that no bones move.
std::span<const VertexWeights> weights_of(const Map& map, std::uint32_t surface);

/// Applies `second` first.
Matrix product(const Matrix& first, const Matrix& second);
Matrix to_matrix(const JointPose& pose);
Vector transformed(const Matrix& matrix, const Vector& position);

/// Along the shorter arc, at an even rate, to within 1e-6. The result has unit length.
Quaternion slerp(const Quaternion& from, const Quaternion& to, float share);

/// The clip counts from the skeleton's first, and -1 is the rest pose.
void sample_clip(const Animation& animation, const Skeleton& skeleton, std::int32_t clip, float seconds,
                 std::span<JointPose> pose);

/// Moves `pose` that share of the way to `other`.
void blend_poses(std::span<JointPose> pose, std::span<const JointPose> other, float share);

/// Gives each joint's transform from its own space to the object's.
void place_joints(const Animation& animation, const Skeleton& skeleton, std::span<const JointPose> pose,
                  std::span<Matrix> joints);

/// Gives each bone's transform from the stored vertices to the object's space.
void place_bones(const Animation& animation, const Skeleton& skeleton, std::span<const Matrix> joints,
                 std::span<Matrix> bones);

/// The vertex, moved by the weighted sum of its bones' matrices. Its normal is turned by that sum's cofactors.
Vertex skinned(const Vertex& vertex, const VertexWeights& weights, std::span<const Matrix> bones);

}  // namespace bmap

#pragma once

// A compiled map's skeletons and clips. formats/bmap_pose.hpp turns them into poses.

#include <vector>

#include "formats/bmap_records/basics.hpp"

namespace bmap {

/// An affine transform, by rows: the new x is row 0 times (x, y, z, 1).
using Matrix = std::array<std::array<float, 4>, 3>;
inline constexpr Matrix kIdentity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/// x, y, z and w.
using Quaternion = std::array<float, 4>;

/// From a joint's space to its parent's: scale, then rotate, then translate.
struct JointPose {
    Vector translation{};
    Quaternion rotation{0, 0, 0, 1};
    Vector scale{1, 1, 1};

    bool operator==(const JointPose&) const = default;
};

struct Skeleton {
    static constexpr std::uint32_t kMostJoints = 4096;
    static constexpr std::uint32_t kMostBones = 4096;

    /// Its `model` declaration's, or else its file's.
    Text name;
    /// From the space of the joints that have no parent to the object's.
    Matrix root = kIdentity;
    /// Of Animation::joints, Animation::bones and Animation::clips. There is at least one joint and one bone.
    Range joints;
    Range bones;
    Range clips;
    /// How many more clips the model has, which the map did not ask for.
    std::uint32_t clips_left_out = 0;
};

struct Joint {
    Text name;
    /// An earlier joint, counting from its skeleton's first, or -1.
    std::int32_t parent = -1;
    /// It holds wherever a clip has no track.
    JointPose rest;
};

/// What vertices are bound to. A joint has one for each way in which meshes are bound to it.
struct Bone {
    /// Counting from its skeleton's first.
    std::uint32_t joint = 0;
    /// From the vertices as they are stored to the joint's space.
    Matrix inverse_bind = kIdentity;

    bool operator==(const Bone&) const = default;
};

/// The bones that move one vertex, the heaviest first. The weights add up to kWhole. An unused pair is 0 and 0.
struct VertexWeights {
    static constexpr std::size_t kMostBones = 8;
    static constexpr std::uint32_t kWhole = 65535;

    /// Counting from the skeleton's first.
    std::array<std::uint16_t, kMostBones> bones{};
    std::array<std::uint16_t, kMostBones> weights{};

    auto operator<=>(const VertexWeights&) const = default;
};

/// A surface of a mesh that bones move. Its vertices are in the bind pose, and its origin is 0.
struct SkinnedSurface {
    std::uint32_t surface = 0;
    /// Of Animation::weights: one for each of its vertices.
    Range weights;
};

struct Clip {
    Text name;
    /// In seconds. 0 for a single pose.
    float duration = 0;
    /// How far one playing carries the object, in its own space. The tracks leave that out, and play on the spot.
    Vector travel{};
    /// Of Animation::tracks. Clips may share them.
    Range tracks;
};

/// How one part of a joint's pose changes. Before its first key and after its last, it holds still.
struct Track {
    enum class Part : std::uint8_t { translation, rotation, scale };
    /// A rotation is interpolated along the shorter arc, at an even rate.
    enum class Interpolation : std::uint8_t { linear, step };

    /// Counting from the skeleton's first.
    std::uint32_t joint = 0;
    Part part = Part::translation;
    Interpolation interpolation = Interpolation::linear;
    /// Of Animation::times: at least one, ascending, in seconds. Tracks may share them.
    Range times;
    /// Of Animation::values: width() for each time.
    Range values;

    [[nodiscard]] std::uint32_t width() const { return part == Part::rotation ? 4 : 3; }
};

/// An object that has a skeleton. Its bounds hold every frame of every clip, and every blend of them.
struct AnimatedObject {
    std::uint32_t object = 0;
    std::uint32_t skeleton = 0;
    /// What its instances play until a game says otherwise: two clips, counting from the skeleton's first, and the
    /// second's share. -1 is the rest pose.
    std::array<std::int32_t, 2> clips{-1, -1};
    float blend = 0;
};

struct Animation {
    /// In order of object.
    std::vector<AnimatedObject> objects;
    std::vector<Skeleton> skeletons;
    std::vector<Joint> joints;
    std::vector<Bone> bones;
    /// In order of surface.
    std::vector<SkinnedSurface> surfaces;
    std::vector<VertexWeights> weights;
    std::vector<Clip> clips;
    std::vector<Track> tracks;
    std::vector<float> times;
    std::vector<float> values;
};

}  // namespace bmap

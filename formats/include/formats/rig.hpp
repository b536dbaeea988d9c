#pragma once

// Skeletons and clips from .md5mesh, .md5anim, .glb and .gltf files. The words mean what they do in a compiled map.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bmap_records/animation.hpp"
#include "formats/model.hpp"

namespace formats {

struct RigJoint {
    std::string name;
    std::int32_t parent = -1;  ///< An earlier joint, or -1.
    bmap::JointPose rest;
};

struct RigTrack {
    std::uint32_t joint = 0;
    bmap::Track::Part part = bmap::Track::Part::translation;
    bmap::Track::Interpolation interpolation = bmap::Track::Interpolation::linear;
    std::vector<float> times;   ///< At least one, ascending.
    std::vector<float> values;  ///< For each time, three, or the four of a unit quaternion.
};

struct RigClip {
    std::string name;  ///< Empty in an .md5anim.
    float duration = 0;
    bmap::Vector travel{};         ///< Before Rig::root is applied.
    std::vector<RigTrack> tracks;  ///< At most one for each part of each joint.
};

/// Every number is finite, and every index is within its array.
struct Rig {
    bmap::Matrix root = bmap::kIdentity;
    std::vector<RigJoint> joints;
    std::vector<bmap::Bone> bones;
    /// ModelVertex::weights indexes these.
    std::vector<bmap::VertexWeights> weights;
    std::vector<RigClip> clips;
    /// What the file holds and this does not, as clauses that do not name the file.
    std::vector<std::string> losses;
};

enum class Rigging : std::uint8_t {
    never,
    if_animated,  ///< A glTF file must have a skin and an animation.
    always,
};

struct RiggedResult {
    /// With a rig, its vertices are in the bind pose.
    ModelResult mesh;
    /// Only with a model, and only from an .md5mesh or a glTF file.
    std::optional<Rig> rig;
};

/// As read_model(), and with the skeleton and clips that the file holds.
RiggedResult read_rigged_model(std::string_view name, std::string_view bytes, const ModelOptions& options,
                               Rigging rigging = Rigging::always);

struct ClipsResult {
    /// It has joints and clips, but no bones or weights.
    std::optional<Rig> rig;
    /// Why there is no rig, as in ModelResult.
    std::string error;
};

/// Reads an .md5anim, or the animations of a glTF file, which need have no mesh.
ClipsResult read_clips(std::string_view name, std::string_view bytes, const ModelOptions& options = {});

// These go by the name's extension, in any letter case.
bool is_md5_mesh_file(std::string_view name);
bool is_md5_clip_file(std::string_view name);
bool is_gltf_file(std::string_view name);

}  // namespace formats

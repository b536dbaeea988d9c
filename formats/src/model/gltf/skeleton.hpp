#pragma once

// A glTF file's nodes as joints, its skins as bones, and its animations as clips. Everything throws ModelError.

#include "model/gltf/accessor.hpp"
#include "model/gltf/nodes.hpp"
#include "model/rig_builder.hpp"

namespace formats::gltf {

/// Makes each node of the scene a joint, whose number is its rank, and adds the clips.
RigBuilder read_skeleton(const tinygltf::Model& document, const Scene& scene);

void add_clips(const tinygltf::Model& document, const Scene& scene, RigBuilder& rig);

/// Ties the vertices of one primitive to its node's skin, or to the node itself if it has none.
class Binding {
public:
    Binding(const tinygltf::Model& document, const Scene& scene, int node, const tinygltf::Primitive& primitive,
            RigBuilder& rig);

    /// From the file's vertices to those that are stored, which stand where the model does at rest, or near it.
    [[nodiscard]] const Eigen::Affine3d& to_stored() const { return to_stored_; }

    /// An index into Rig::weights.
    std::uint32_t weights_of(std::size_t vertex);

private:
    /// The joint is an index into the skin's.
    [[nodiscard]] const SceneNode& node_of(int joint) const;
    [[nodiscard]] Eigen::Affine3d inverse_bind_of(int joint) const;
    std::uint16_t bone_of(int joint);

    const Scene& scene_;
    const SceneNode& node_;
    RigBuilder& rig_;
    const tinygltf::Skin* skin_ = nullptr;
    std::optional<Accessor> inverse_binds_;
    /// JOINTS_n and WEIGHTS_n.
    std::vector<std::pair<Accessor, Accessor>> sets_;
    Eigen::Affine3d to_stored_;
    std::map<int, std::uint16_t> bones_;
    /// By vertex.
    std::map<std::size_t, std::uint32_t> weights_;
};

}  // namespace formats::gltf

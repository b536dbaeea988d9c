#include "model/gltf/skeleton.hpp"

namespace formats::gltf {
namespace {

/// Each gives a vertex four joints.
constexpr int kMostWeightSets = 16;

void add_node_as_joint(const tinygltf::Node& node, std::string name, std::int32_t parent, RigBuilder& rig) {
    const Eigen::Affine3d local = local_transform(node);
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    Eigen::Vector3d scale = Eigen::Vector3d::Ones();
    if (node.matrix.size() == 16) {
        // The format allows no skew.
        scale = local.linear().colwise().norm();
        scale.x() *= local.linear().determinant() < 0 ? -1 : 1;
        if ((scale.array() != 0).all()) {
            rotation = Eigen::Matrix3d(local.linear() * scale.cwiseInverse().asDiagonal());
        }
    } else {
        rotation = node.rotation.size() == 4 ? Eigen::Quaterniond(node.rotation.data()) : rotation;
        scale = node.scale.size() == 3 ? Eigen::Vector3d(node.scale.data()) : scale;
    }
    rig.add_joint(std::move(name), parent, local.translation(), rotation, scale);
}

}  // namespace

RigBuilder read_skeleton(const tinygltf::Model& document, const Scene& scene) {
    RigBuilder rig;
    rig.set_root(scene.to_game);
    for (const int index : scene.order) {
        const tinygltf::Node& node = document.nodes[index];
        const int parent = scene.nodes[index]->parent;
        add_node_as_joint(node, node.name.empty() ? fmt::format("node_{}", index) : node.name,
                          parent < 0 ? -1 : static_cast<std::int32_t>(scene.nodes[parent]->rank), rig);
    }
    add_clips(document, scene, rig);
    return rig;
}

Binding::Binding(const tinygltf::Model& document, const Scene& scene, int node, const tinygltf::Primitive& primitive,
                 RigBuilder& rig)
    : scene_(scene), node_(*scene.nodes[node]), rig_(rig), to_stored_(node_.placement) {
    const int skin = document.nodes[node].skin;
    for (int set = 0; skin != -1; ++set) {
        const auto joints = primitive.attributes.find(fmt::format("JOINTS_{}", set));
        const auto weights = primitive.attributes.find(fmt::format("WEIGHTS_{}", set));
        if (joints == primitive.attributes.end() || weights == primitive.attributes.end()) {
            break;
        }
        if (set == kMostWeightSets) {
            throw ModelError(fmt::format("a vertex has more than the limit of {} weights", 4 * kMostWeightSets));
        }
        sets_.emplace_back(Accessor(document, joints->second), Accessor(document, weights->second));
    }
    if (!sets_.empty()) {
        skin_ = &item(document.skins, skin, "skin");
        if (skin_->inverseBindMatrices != -1) {
            inverse_binds_.emplace(document, skin_->inverseBindMatrices);
        }
        to_stored_ = node_of(0).placement * inverse_bind_of(0);
    }
    // A part that a clip grows from nothing must be stored whole.
    constexpr double kLeastScale = 1e-6;
    if (const double volume = std::abs(to_stored_.linear().determinant());
        !std::isfinite(volume) || volume < kLeastScale * kLeastScale * kLeastScale) {
        to_stored_ = scene.to_game;
    }
}

const SceneNode& Binding::node_of(int joint) const {
    const int index = item(skin_->joints, joint, "joint");
    const std::optional<SceneNode>& node = item(scene_.nodes, index, "node");
    if (!node) {
        throw ModelError(fmt::format("its skin has node {} as a joint, which is not in the scene", index));
    }
    return *node;
}

Eigen::Affine3d Binding::inverse_bind_of(int joint) const {
    Eigen::Affine3d bind = Eigen::Affine3d::Identity();
    if (inverse_binds_) {
        bind.affine() = Eigen::Matrix4d(inverse_binds_->at<16>(joint).data()).topRows<3>();
    }
    return bind;
}

std::uint16_t Binding::bone_of(int joint) {
    if (const auto found = bones_.find(joint); found != bones_.end()) {
        return found->second;
    }
    const std::uint32_t rank = node_of(joint).rank;
    return bones_[joint] = rig_.bone(rank, inverse_bind_of(joint) * to_stored_.inverse());
}

std::uint32_t Binding::weights_of(std::size_t vertex) {
    const auto [entry, is_new] = weights_.try_emplace(sets_.empty() ? 0 : vertex);
    if (!is_new) {
        return entry->second;
    }
    std::vector<Pull> pulls;
    for (const auto& [all_joints, all_weights] : sets_) {
        const Eigen::Vector4d joints = all_joints.at<4>(vertex);
        const Eigen::Vector4d weights = all_weights.at<4>(vertex);
        for (int i = 0; i < 4; ++i) {
            if (weights[i] > 0) {
                pulls.push_back(
                    {bone_of(std::abs(joints[i]) <= UINT16_MAX ? static_cast<int>(joints[i]) : -1), weights[i]});
            }
        }
    }
    if (pulls.empty()) {
        pulls.push_back({rig_.bone(node_.rank, to_stored_.inverse()), 1});
    }
    entry->second = rig_.weights(std::move(pulls));
    return entry->second;
}

}  // namespace formats::gltf

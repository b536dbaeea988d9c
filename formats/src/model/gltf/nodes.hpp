#pragma once

// Where the nodes of a glTF file's default scene stand before any animation.

#include <Eigen/Geometry>

#include "model/gltf/document.hpp"

namespace formats::gltf {

struct SceneNode {
    /// From its own space to the game's.
    Eigen::Affine3d placement;
    /// A node, or -1.
    int parent = -1;
    /// Its place in Scene::order.
    std::uint32_t rank = 0;
};

struct Scene {
    /// From the file's space to the game's.
    Eigen::Affine3d to_game;
    /// For each of the file's nodes. Nothing for one that is not in the scene.
    std::vector<std::optional<SceneNode>> nodes;
    /// Those that are in it, each after its parent.
    std::vector<int> order;
};

/// Throws ModelError.
Scene place_nodes(const tinygltf::Model& document, const ModelReading& reading);

/// From the node's space to its parent's.
Eigen::Affine3d local_transform(const tinygltf::Node& node);

}  // namespace formats::gltf

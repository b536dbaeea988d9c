#include "model/gltf/nodes.hpp"

#include "decl/model_formats.hpp"

namespace formats::gltf {
namespace {

/// The nodes of the default scene. A file without scenes has all that are nobody's children.
std::vector<int> roots_of(const tinygltf::Model& document) {
    if (!document.scenes.empty()) {
        return item(document.scenes, std::max(document.defaultScene, 0), "scene").nodes;
    }
    std::vector<bool> is_child(document.nodes.size());
    for (const tinygltf::Node& node : document.nodes) {
        for (const int child : node.children) {
            item(document.nodes, child, "node");
            is_child[child] = true;
        }
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(is_child); ++node) {
        if (!is_child[node]) {
            roots.push_back(node);
        }
    }
    return roots;
}

}  // namespace

Eigen::Affine3d local_transform(const tinygltf::Node& node) {
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    if (node.matrix.size() == 16) {
        transform.affine() = Eigen::Matrix4d(node.matrix.data()).topRows<3>();
        return transform;
    }
    if (node.translation.size() == 3) {
        transform.translate(Eigen::Vector3d(node.translation.data()));
    }
    if (node.rotation.size() == 4) {
        transform.rotate(Eigen::Quaterniond(node.rotation.data()).normalized());
    }
    if (node.scale.size() == 3) {
        transform.scale(Eigen::Vector3d(node.scale.data()));
    }
    return transform;
}

Scene place_nodes(const tinygltf::Model& document, const ModelReading& reading) {
    const bool is_in_metres = decl::model_format_for_file(reading.name)->is_in_metres_in.has(reading.dialect.id);
    Scene scene{Eigen::Affine3d::Identity()};
    scene.to_game.linear() << 1, 0, 0, 0, 0, -1, 0, 1, 0;
    scene.to_game.scale(is_in_metres ? 1 / decl::kMetresPerUnit : 1);
    scene.nodes.resize(document.nodes.size());
    const auto place = [&](int node, int parent) {
        const Eigen::Affine3d local = local_transform(item(document.nodes, node, "node"));
        if (scene.nodes[node]) {
            throw ModelError(fmt::format("node {} is in the scene twice, or is its own ancestor", node));
        }
        scene.nodes[node] = {(parent < 0 ? scene.to_game : scene.nodes[parent]->placement) * local, parent,
                             static_cast<std::uint32_t>(scene.order.size())};
        scene.order.push_back(node);
    };
    for (const int root : roots_of(document)) {
        place(root, -1);
    }
    for (std::size_t next = 0; next < scene.order.size();) {
        const int node = scene.order[next++];
        for (const int child : document.nodes[node].children) {
            place(child, node);
        }
    }
    return scene;
}

}  // namespace formats::gltf

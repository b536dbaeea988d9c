// The triangles of a glTF file's default scene, as it stands before any animation, or else bound to its joints.

#include <algorithm>
#include <limits>

#include "decl/text.hpp"
#include "model/gltf/accessor.hpp"
#include "model/gltf/materials.hpp"
#include "model/gltf/skeleton.hpp"

namespace formats::gltf {
namespace {

using Eigen::Affine3d;
using Eigen::Matrix3d;
using Eigen::Vector3d;

constexpr std::size_t kMostMorphTargets = 256;

/// Godot makes a body of a node whose name has one of these, and does not draw it.
constexpr std::array kCollisionMarks{"-colonly", "-convcolonly"};

/// What is too large, or is no number, gives 0.
float to_float(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max() ? static_cast<float>(value) + 0.0F : 0;
}

std::array<float, 3> to_floats(const Vector3d& vector) {
    return {to_float(vector.x()), to_float(vector.y()), to_float(vector.z())};
}

/// The vertices of one primitive, where one node puts them.
class Vertices {
public:
    /// With a binding, the vertices are left in the bind pose.
    Vertices(const tinygltf::Model& document, const Scene& scene, int node, const tinygltf::Primitive& primitive,
             const MaterialChoice& material, Binding* binding)
        : document_(document),
          scene_(scene),
          binding_(binding),
          placement_(binding != nullptr ? binding->to_stored() : scene.nodes[node]->placement),
          material_(material),
          positions_(document, primitive.attributes.at("POSITION")),
          normals_(find(primitive.attributes, "NORMAL")),
          coordinates_(find(primitive.attributes, material.coordinates)),
          colors_(find(primitive.attributes, "COLOR_0")) {
        const tinygltf::Node& own = document.nodes[node];
        const std::vector<double>& weights = own.weights.empty() ? document.meshes[own.mesh].weights : own.weights;
        for (std::size_t i = 0; i < std::min({weights.size(), primitive.targets.size(), kMostMorphTargets}); ++i) {
            if (weights[i] != 0) {
                morphs_.push_back(
                    {weights[i], find(primitive.targets[i], "POSITION"), find(primitive.targets[i], "NORMAL")});
            }
        }
        if (own.skin != -1 && binding == nullptr) {
            skin_ = &item(document.skins, own.skin, "skin");
            joints_ = find(primitive.attributes, "JOINTS_0");
            weights_ = find(primitive.attributes, "WEIGHTS_0");
            if (skin_->inverseBindMatrices != -1) {
                inverse_binds_.emplace(document, skin_->inverseBindMatrices);
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return positions_.size(); }
    [[nodiscard]] std::size_t morph_count() const { return morphs_.size(); }

    [[nodiscard]] ModelTriangle triangle(const std::array<std::size_t, 3>& indices) const {
        ModelTriangle triangle{.material = material_.number};
        bool is_mirrored = false;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Affine3d transform = transform_of(indices[corner]);
            is_mirrored = transform.linear().determinant() < 0;
            triangle.corners[corner] = vertex(indices[corner], transform, is_mirrored);
        }
        if (is_mirrored) {
            std::swap(triangle.corners[1], triangle.corners[2]);
        }
        return triangle;
    }

private:
    struct Morph {
        double weight;
        std::optional<Accessor> positions;
        std::optional<Accessor> normals;
    };

    [[nodiscard]] std::optional<Accessor> find(const std::map<std::string, int>& attributes,
                                               const std::string& name) const {
        const auto found = attributes.find(name);
        return found != attributes.end() ? std::optional(Accessor(document_, found->second)) : std::nullopt;
    }

    /// A skinned vertex follows its joints, and not its own node.
    [[nodiscard]] Affine3d transform_of(std::size_t index) const {
        if (!joints_ || !weights_) {
            return placement_;
        }
        const Eigen::Vector4d joints = joints_->at<4>(index);
        const Eigen::Vector4d weights = weights_->at<4>(index);
        Eigen::Matrix4d sum = Eigen::Matrix4d::Zero();
        double total = 0;
        for (int i = 0; i < 4; ++i) {
            if (weights[i] > 0) {
                const int joint = std::abs(joints[i]) <= UINT16_MAX ? static_cast<int>(joints[i]) : -1;
                const auto& node = item(scene_.nodes, item(skin_->joints, joint, "joint"), "node");
                const Affine3d& placed = node ? node->placement : placement_;
                const Eigen::Matrix4d bind = inverse_binds_ ? Eigen::Matrix4d(inverse_binds_->at<16>(joint).data())
                                                            : Eigen::Matrix4d(Eigen::Matrix4d::Identity());
                sum += weights[i] * placed.matrix() * bind;
                total += weights[i];
            }
        }
        return total > 0 ? Affine3d(Eigen::Matrix4d(sum / total)) : placement_;
    }

    [[nodiscard]] ModelVertex vertex(std::size_t index, const Affine3d& transform, bool is_mirrored) const {
        Vector3d position = positions_.at<3>(index);
        Vector3d normal = normals_ ? normals_->at<3>(index) : Vector3d::Zero();
        for (const auto& [weight, positions, normals] : morphs_) {
            position += weight * (positions ? positions->at<3>(index) : Vector3d::Zero());
            normal += weight * (normals ? normals->at<3>(index) : Vector3d::Zero());
        }
        position = transform * position;
        if (!(position.array().abs() <= std::numeric_limits<float>::max()).all()) {
            throw ModelError(fmt::format("the position of vertex {} is not a finite number", index));
        }
        // The cofactors turn normals even where the transform flattens the mesh.
        const Matrix3d axes = transform.linear();
        normal = normal.x() * axes.col(1).cross(axes.col(2)) + normal.y() * axes.col(2).cross(axes.col(0)) +
                 normal.z() * axes.col(0).cross(axes.col(1));
        ModelVertex made{.position = to_floats(position),
                         .normal = to_floats(normal.normalized() * (is_mirrored ? -1 : 1)),
                         .weights = binding_ != nullptr ? binding_->weights_of(index) : 0};
        if (coordinates_) {
            const Eigen::Vector2d texture = material_.transform * coordinates_->at<2>(index);
            made.texture = {to_float(texture.x()), to_float(texture.y())};
        }
        if (colors_) {
            const Eigen::Vector4d color = colors_->at<4>(index, 1);
            for (int i = 0; i < 4; ++i) {
                made.color[i] = to_color_byte(i < 3 ? linear_to_srgb(to_float(color[i])) : to_float(color[i]));
            }
        }
        return made;
    }

    const tinygltf::Model& document_;
    const Scene& scene_;
    Binding* binding_;
    const Affine3d& placement_;
    const MaterialChoice& material_;
    Accessor positions_;
    std::optional<Accessor> normals_;
    std::optional<Accessor> coordinates_;
    std::optional<Accessor> colors_;
    std::vector<Morph> morphs_;
    const tinygltf::Skin* skin_ = nullptr;
    std::optional<Accessor> joints_;
    std::optional<Accessor> weights_;
    std::optional<Accessor> inverse_binds_;
};

/// Points and lines make none.
std::size_t count_triangles(int mode, std::size_t corners) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP || mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        return corners - std::min<std::size_t>(corners, 2);
    }
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : 0;
}

std::array<std::size_t, 3> corners_of_triangle(int mode, std::size_t i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        return {i, i + 1 + i % 2, i + 2 - i % 2};
    }
    return mode == TINYGLTF_MODE_TRIANGLE_FAN ? std::array<std::size_t, 3>{i + 1, i + 2, 0}
                                              : std::array{3 * i, 3 * i + 1, 3 * i + 2};
}

class SceneReader {
public:
    SceneReader(const tinygltf::Model& document, ModelReading& reading)
        : document_(document), reading_(reading), scene_(place_nodes(document, reading)) {
        const bool is_animated = !document.skins.empty() && !document.animations.empty();
        if (reading.rigging == Rigging::always || (reading.rigging == Rigging::if_animated && is_animated)) {
            rig_ = read_skeleton(document, scene_);
        }
    }

    [[nodiscard]] std::optional<Rig> finish_rig() { return rig_ ? std::optional(rig_->finish()) : std::nullopt; }

    void add_node(int index) {
        const tinygltf::Node& node = document_.nodes[index];
        if (!scene_.nodes[index] || node.mesh == -1) {
            return;
        }
        // A copy in Blender has a number after the mark.
        const bool only_collides = std::ranges::any_of(
            kCollisionMarks, [&](const char* mark) { return node.name.find(mark) != std::string::npos; });
        for (const tinygltf::Primitive& primitive : item(document_.meshes, node.mesh, "mesh").primitives) {
            count(1);
            if (primitive.attributes.contains("POSITION")) {
                add_primitive(index, primitive,
                              only_collides ? MaterialChoice{reading_.triangles.material("textures/common/collision")}
                                            : materials_.choose(primitive.material));
            }
        }
    }

private:
    /// A few bytes can ask for any number of copies of a mesh, so all the work counts toward the limit.
    void count(std::size_t triangles) {
        if (const auto excess = reading_.count_triangles(triangles)) {
            throw ModelError(*excess);
        }
    }

    void add_primitive(int node, const tinygltf::Primitive& primitive, const MaterialChoice& material) {
        std::optional<Binding> binding;
        if (rig_) {
            binding.emplace(document_, scene_, node, primitive, *rig_);
        }
        const Vertices vertices(document_, scene_, node, primitive, material, binding ? &*binding : nullptr);
        const auto indices =
            primitive.indices != -1 ? std::optional(Accessor(document_, primitive.indices)) : std::nullopt;
        const std::size_t triangles = count_triangles(primitive.mode, indices ? indices->size() : vertices.size());
        count(triangles);
        count(std::max<std::size_t>(triangles, 1) * vertices.morph_count());
        for (std::size_t i = 0; i < triangles; ++i) {
            std::array<std::size_t, 3> corners = corners_of_triangle(primitive.mode, i);
            for (std::size_t& corner : corners) {
                corner = indices ? indices->index_at(corner) : corner;
            }
            reading_.triangles.add(std::array{vertices.triangle(corners)});
        }
    }

    const tinygltf::Model& document_;
    ModelReading& reading_;
    Scene scene_;
    std::optional<RigBuilder> rig_;
    Materials materials_{document_, reading_};
};

}  // namespace
}  // namespace formats::gltf

namespace formats {

void read_gltf(std::string_view bytes, ModelReading& reading) {
    const tinygltf::Model document = gltf::read_document(bytes, reading);
    gltf::SceneReader scene(document, reading);
    for (int node = 0; node < std::ssize(document.nodes); ++node) {
        try {
            scene.add_node(node);
        } catch (const ModelError& error) {
            throw ModelError(fmt::format("node {}: {}", node, error.what()));
        }
    }
    reading.rig = scene.finish_rig();
}

void read_gltf_clips(std::string_view bytes, ModelReading& reading) {
    const tinygltf::Model document = gltf::read_document(bytes, reading);
    reading.rig = gltf::read_skeleton(document, gltf::place_nodes(document, reading)).finish();
}

}  // namespace formats

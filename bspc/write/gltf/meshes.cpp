#include "write/gltf/meshes.hpp"

#include "decl/text.hpp"
#include "formats/bmap_baked_light.hpp"
#include "formats/bmap_pose.hpp"
#include "textures/image_operations.hpp"

namespace bspc::gltf {
namespace {

using Vertices = std::span<const bmap::Vertex>;

template <class Convert>
auto each_of(Vertices vertices, const Convert& convert) {
    std::vector<decltype(convert(vertices[0]))> values(vertices.size());
    std::ranges::transform(vertices, values.begin(), convert);
    return values;
}

Vec3 unit_normal_of(const bmap::Vertex& vertex) {
    const Vec3 normal = from_floats(vertex.normal);
    return normal.isZero() ? Vec3::UnitZ() : normal.normalized();
}

/// glTF's colours are linear, and a byte is too coarse for dark ones. Alpha is linear already.
std::array<std::uint16_t, 4> linear_color_of(const bmap::Vertex& vertex) {
    std::array<std::uint16_t, 4> channels{};
    for (std::size_t i = 0; i < 4; ++i) {
        const double value = vertex.color[i] / 255.0;
        channels[i] =
            static_cast<std::uint16_t>(std::lround((i < 3 ? textures::srgb_to_linear(value) : value) * 65'535));
    }
    return channels;
}

/// Each points along s. Its fourth number is 1 if the normal crossed with it points up the image, and otherwise -1.
std::vector<std::array<float, 4>> tangents_of(Vertices vertices, std::span<const std::uint16_t> indices) {
    std::vector<Vec3> rights(vertices.size(), Vec3::Zero());
    std::vector<Vec3> ups(vertices.size(), Vec3::Zero());
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto edge = [&](std::size_t corner) {
            const bmap::Vertex& from = vertices[indices[first]];
            const bmap::Vertex& to = vertices[indices[first + corner]];
            return std::pair(Vec3(from_floats(to.position) - from_floats(from.position)),
                             Vec2(double{to.texture[0]} - from.texture[0], double{to.texture[1]} - from.texture[1]));
        };
        const auto [a, a_texture] = edge(1);
        const auto [b, b_texture] = edge(2);
        const double weight =
            std::copysign(a.cross(b).norm(), a_texture.x() * b_texture.y() - a_texture.y() * b_texture.x());
        for (const std::uint16_t index : indices.subspan(first, 3)) {
            rights[index] += weight * (a * b_texture.y() - b * a_texture.y()).normalized();
            ups[index] += weight * (a * b_texture.x() - b * a_texture.x()).normalized();
        }
    }
    std::vector<std::array<float, 4>> tangents(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec3 normal = unit_normal_of(vertices[i]);
        const Vec3 flat = normal.cross(rights[i].normalized()).cross(normal);
        const Vec3 tangent = flat.isZero(1e-6) ? normal.unitOrthogonal() : flat.normalized();
        const auto [x, y, z] = to_floats(to_y_up(tangent));
        tangents[i] = {x, y, z, normal.cross(tangent).dot(ups[i]) < 0 ? -1.0F : 1.0F};
    }
    return tangents;
}

std::vector<bmap::Matrix> starting_bones(const bmap::Animation& animation, const bmap::AnimatedObject& object) {
    const bmap::Skeleton& skeleton = animation.skeletons[object.skeleton];
    std::vector<bmap::JointPose> pose(skeleton.joints.count);
    std::vector<bmap::JointPose> second(skeleton.joints.count);
    bmap::sample_clip(animation, skeleton, object.clips[0], 0, pose);
    bmap::sample_clip(animation, skeleton, object.clips[1], 0, second);
    bmap::blend_poses(pose, second, object.blend);
    std::vector<bmap::Matrix> joints(skeleton.joints.count);
    std::vector<bmap::Matrix> bones(skeleton.bones.count);
    bmap::place_joints(animation, skeleton, pose, joints);
    bmap::place_bones(animation, skeleton, joints, bones);
    return bones;
}

/// Empty if there are no weights. A vertex that the pose takes beyond all numbers stays where it is.
std::vector<bmap::Vertex> posed_vertices(Vertices vertices, std::span<const bmap::VertexWeights> weights,
                                         std::span<const bmap::Matrix> bones) {
    std::vector<bmap::Vertex> posed(weights.size());
    for (std::size_t i = 0; i < posed.size(); ++i) {
        const bmap::Vertex moved = bmap::skinned(vertices[i], weights[i], bones);
        posed[i] = from_floats(moved.position).allFinite() ? moved : vertices[i];
    }
    return posed;
}

}  // namespace

tinygltf::Primitive MeshWriter::add_primitive(std::uint32_t index, const Vec3& origin, const Pose& pose) {
    const bmap::Surface& surface = map_.surfaces[index];
    const std::vector<bmap::Vertex> posed =
        posed_vertices(surface.vertices.of(map_.vertices), bmap::weights_of(map_, index), pose.bones);
    const Vertices vertices = posed.empty() ? surface.vertices.of(map_.vertices) : Vertices(posed);
    const std::span<const std::uint16_t> indices = surface.indices.of(map_.indices);
    const GltfMaterial& look = looks_.list[surface.material];
    const bool has_lightmap = bmap::has_lightmap(map_, surface);
    const auto shared = [&](const char* name, const auto& add_accessor) {
        const auto [entry, is_new] = accessors_.try_emplace({surface.indices.first, pose.key, name});
        if (is_new) {
            entry->second = add_accessor();
        }
        return entry->second;
    };
    tinygltf::Primitive primitive;
    const auto attribute = [&](const char* name, const auto& make_values) {
        primitive.attributes[name] = shared(name, [&] { return document_.add_attribute(make_values()); });
    };
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = materials_.index_of(surface.material, has_lightmap);
    primitive.indices = shared("indices", [&] { return document_.add_indices(indices); });
    primitive.attributes["POSITION"] = shared("POSITION", [&] {
        return document_.add_positions(each_of(vertices, [&](const bmap::Vertex& vertex) {
            return Vec3(from_floats(vertex.position) + (to_vector(surface.origin) - origin));
        }));
    });
    attribute("NORMAL", [&] {
        return each_of(vertices, [](const bmap::Vertex& vertex) { return to_floats(to_y_up(unit_normal_of(vertex))); });
    });
    attribute("TEXCOORD_0",
              [&] { return each_of(vertices, [](const bmap::Vertex& vertex) { return vertex.texture; }); });
    attribute("TANGENT", [&] { return tangents_of(vertices, indices); });
    if (look.uses_vertex_color) {
        attribute("COLOR_0", [&] { return each_of(vertices, linear_color_of); });
    }
    if (has_lightmap) {
        const auto places = surface.vertices.of(map_.baked_light.coordinates);
        attribute("TEXCOORD_1", [&] { return std::vector(places.begin(), places.end()); });
    }
    return primitive;
}

int MeshWriter::add(std::string name, bmap::Range surfaces, const Vec3& origin) {
    return add(std::move(name), surfaces, origin, Pose());
}

int MeshWriter::add(std::string name, bmap::Range surfaces, const Vec3& origin, const Pose& pose) {
    tinygltf::Mesh mesh;
    mesh.name = std::move(name);
    for (const std::uint32_t index : surfaces.indices()) {
        const bmap::Surface& surface = map_.surfaces[index];
        if (looks_.list[surface.material].is_drawn && surface.indices.count > 0) {
            mesh.primitives.push_back(add_primitive(index, origin, pose));
        }
    }
    return mesh.primitives.empty() ? -1 : append(document_.model.meshes, std::move(mesh));
}

int MeshWriter::index_of(const bmap::Object& object) {
    const auto* animated = bmap::find_animated(map_, static_cast<std::uint32_t>(&object - map_.objects.data()));
    Pose pose;
    if (animated != nullptr) {
        pose.key = {animated->skeleton, animated->clips, animated->blend};
    }
    const auto [entry, is_new] = meshes_.try_emplace({map_.lods[object.lods.first].mesh, pose.key});
    if (const bmap::Mesh& own = map_.meshes[entry->first.first]; is_new) {
        if (animated != nullptr) {
            pose.bones = starting_bones(map_.animation, *animated);
        }
        entry->second = add(decl::to_utf8(map_.text(own.name)), own.surfaces, Vec3::Zero(), pose);
    }
    return entry->second;
}

}  // namespace bspc::gltf

#include "write/to_gltf.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <Eigen/Eigenvalues>

#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

#include "decl/text.hpp"
#include "geometry/vector.hpp"
#include "textures/image_operations.hpp"

namespace bspc {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are copied into the file as they lie in memory");

/// A unit is an inch.
constexpr double kMetresPerUnit = 0.0254;

/// The cosine of the angle between two axes that an editor meant to be square.
constexpr double kRoundedSquare = 1e-4;

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

std::vector<double> to_list(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// The axes must be square to each other.
void set_axes(tinygltf::Node& node, Eigen::Matrix3d axes) {
    Vec3 scale = axes.colwise().norm();
    scale.x() *= axes.determinant() < 0 ? -1 : 1;
    axes *= scale.cwiseInverse().asDiagonal();
    if (const Eigen::Quaterniond turn = Eigen::Quaterniond(axes).normalized(); turn.w() < 1) {
        node.rotation = {turn.x(), turn.y(), turn.z(), turn.w()};
    }
    if (scale != Vec3::Ones()) {
        node.scale = to_list(scale);
    }
}

class Writer {
public:
    Writer(const bmap::Map& map, const GltfMaterials& looks) : map_(map), looks_(looks) {
        model_.asset.generator = "bspc";
        model_.buffers.emplace_back();
    }

    std::string write() {
        for (const Picture& picture : looks_.pictures) {
            tinygltf::Image image;
            image.name = decl::to_utf8(picture.name);
            image.mimeType = "image/png";
            image.bufferView = add_view(std::span(picture.png), 0);
            tinygltf::Texture texture;
            texture.source = append(model_.images, std::move(image));
            model_.textures.push_back(std::move(texture));
        }
        tinygltf::Node root;
        root.name = "level";
        root.rotation = {-std::numbers::sqrt2 / 2, 0, 0, std::numbers::sqrt2 / 2};
        root.scale = to_list(Vec3::Constant(kMetresPerUnit));
        add_areas(root);
        add_instances(root);
        model_.scenes.emplace_back().nodes = {append(model_.nodes, std::move(root))};
        model_.defaultScene = 0;
        if (model_.buffers[0].data.empty()) {
            model_.buffers.clear();
        }

        std::ostringstream bytes;
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);
        writer.WriteGltfSceneToStream(&model_, bytes, false, true);
        return std::move(bytes).str();
    }

private:
    template <class T>
    int add_view(std::span<T> items, int target) {
        std::vector<unsigned char>& data = model_.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = items.size_bytes();
        view.target = target;
        data.resize(data.size() + (items.size_bytes() + 3) / 4 * 4);
        std::memcpy(&data[view.byteOffset], items.data(), items.size_bytes());
        return append(model_.bufferViews, std::move(view));
    }

    int add_accessor(int view, std::size_t offset, std::size_t count, int component, int type) {
        tinygltf::Accessor accessor;
        accessor.bufferView = view;
        accessor.byteOffset = offset;
        accessor.count = count;
        accessor.componentType = component;
        accessor.type = type;
        return append(model_.accessors, std::move(accessor));
    }

    tinygltf::Primitive add_geometry(const bmap::Surface& surface, const Vec3& origin) {
        const auto own = surface.vertices.of(map_.vertices);
        std::vector<bmap::Vertex> vertices(own.begin(), own.end());
        Box bounds;
        for (bmap::Vertex& vertex : vertices) {
            vertex.position = to_floats(Vec3(from_floats(vertex.position) + (to_vector(surface.origin) - origin)));
            bounds.extend(from_floats(vertex.position));
        }
        const int view = add_view(std::span(vertices), TINYGLTF_TARGET_ARRAY_BUFFER);
        model_.bufferViews[view].byteStride = sizeof(bmap::Vertex);
        const auto attribute = [&](std::size_t offset, int type) {
            return add_accessor(view, offset, vertices.size(), TINYGLTF_COMPONENT_TYPE_FLOAT, type);
        };
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = attribute(offsetof(bmap::Vertex, position), TINYGLTF_TYPE_VEC3);
        model_.accessors.back().minValues = to_list(bounds.min());
        model_.accessors.back().maxValues = to_list(bounds.max());
        primitive.attributes["NORMAL"] = attribute(offsetof(bmap::Vertex, normal), TINYGLTF_TYPE_VEC3);
        primitive.attributes["TEXCOORD_0"] = attribute(offsetof(bmap::Vertex, texture), TINYGLTF_TYPE_VEC2);
        primitive.indices =
            add_accessor(add_view(surface.indices.of(map_.indices), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER), 0,
                         surface.indices.count, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_SCALAR);
        return primitive;
    }

    /// glTF's colours are linear, and a byte is too coarse for dark ones. Alpha is linear already.
    int colors_of(const bmap::Surface& surface) {
        const auto [entry, is_new] = colors_.try_emplace(surface.vertices.first);
        if (is_new) {
            std::vector<std::uint16_t> channels;
            for (const bmap::Vertex& vertex : surface.vertices.of(map_.vertices)) {
                for (std::size_t i = 0; i < 4; ++i) {
                    const double value = vertex.color[i] / 255.0;
                    const double linear = i < 3 ? textures::srgb_to_linear(value) : value;
                    channels.push_back(static_cast<std::uint16_t>(std::lround(linear * 65'535)));
                }
            }
            entry->second =
                add_accessor(add_view(std::span(channels), TINYGLTF_TARGET_ARRAY_BUFFER), 0, surface.vertices.count,
                             TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4);
            model_.accessors.back().normalized = true;
        }
        return entry->second;
    }

    int material_of(std::uint32_t index) {
        const auto [entry, is_new] = materials_.try_emplace(index, model_.materials.size());
        if (is_new) {
            const GltfMaterial& look = looks_.list[index];
            tinygltf::Material& material = model_.materials.emplace_back();
            material.name = decl::to_utf8(map_.text(map_.materials[index].name));
            material.doubleSided = look.is_two_sided;
            if (look.alpha_test) {
                material.alphaMode = "MASK";
                material.alphaCutoff = *look.alpha_test;
            } else if (look.is_translucent) {
                material.alphaMode = "BLEND";
            }
            material.pbrMetallicRoughness.metallicFactor = 0;
            material.pbrMetallicRoughness.baseColorFactor.assign(look.color.begin(), look.color.end());
            material.pbrMetallicRoughness.baseColorTexture.index =
                look.color_map ? static_cast<int>(*look.color_map) : -1;
            material.normalTexture.index = look.normal_map ? static_cast<int>(*look.normal_map) : -1;
        }
        return entry->second;
    }

    /// Returns -1 if none of the surfaces is drawn.
    int add_mesh(std::string name, bmap::Range surfaces, const Vec3& origin) {
        tinygltf::Mesh mesh;
        mesh.name = std::move(name);
        for (const bmap::Surface& surface : surfaces.of(map_.surfaces)) {
            const GltfMaterial& look = looks_.list[surface.material];
            if (look.is_drawn && surface.indices.count > 0) {
                const auto [geometry, is_new] = geometries_.try_emplace(surface.indices.first);
                if (is_new) {
                    geometry->second = add_geometry(surface, origin);
                }
                tinygltf::Primitive& primitive = mesh.primitives.emplace_back(geometry->second);
                primitive.material = material_of(surface.material);
                if (look.uses_vertex_color) {
                    primitive.attributes["COLOR_0"] = colors_of(surface);
                }
            }
        }
        return mesh.primitives.empty() ? -1 : append(model_.meshes, std::move(mesh));
    }

    void add_areas(tinygltf::Node& root) {
        for (std::size_t index = 0; index < map_.areas.size(); ++index) {
            const bmap::Range surfaces = map_.areas[index].surfaces;
            const Vec3 origin = surfaces.count == 0 ? Vec3::Zero() : to_vector(map_.surfaces[surfaces.first].origin);
            tinygltf::Node node;
            node.name = fmt::format("area{}", index);
            node.mesh = add_mesh(node.name, surfaces, origin);
            node.translation = to_list(origin);
            root.children.push_back(append(model_.nodes, std::move(node)));
        }
    }

    /// A glTF node cannot be skewed, but one that is turned within another that is stretched comes to the same.
    void place(tinygltf::Node& node, const bmap::Placement& placement) {
        node.translation = to_list(to_vector(placement.origin));
        Eigen::Matrix3d axes;
        axes << from_floats(placement.axes[0]), from_floats(placement.axes[1]), from_floats(placement.axes[2]);
        const Eigen::Matrix3d directions = axes.colwise().normalized();
        if (!(directions.transpose() * directions).isIdentity(kRoundedSquare)) {
            const Eigen::Matrix3d turn =
                Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(axes.transpose() * axes).eigenvectors();
            tinygltf::Node inner;
            inner.mesh = std::exchange(node.mesh, -1);
            set_axes(inner, turn.transpose());
            node.children = {append(model_.nodes, std::move(inner))};
            axes *= turn;
        }
        set_axes(node, axes);
    }

    [[nodiscard]] std::map<std::int32_t, std::string_view> instance_names() const {
        std::map<std::int32_t, std::string_view> names;
        for (const bmap::Entity& entity : map_.entities) {
            for (const auto& [key, value] : entity.keys.of(map_.key_values)) {
                if (map_.text(key) == "name") {
                    names[entity.instance] = map_.text(value);
                }
            }
        }
        return names;
    }

    void add_instances(tinygltf::Node& root) {
        const std::map<std::int32_t, std::string_view> names = instance_names();
        std::map<std::uint32_t, int> meshes;
        for (const bmap::Pool& pool : map_.pools) {
            for (const std::uint32_t index : pool.instances.indices()) {
                const bmap::Instance& instance = map_.instances[index];
                const bmap::Object& object = map_.objects[map_.variants[instance.variant].object];
                const auto [mesh, is_new] = meshes.try_emplace(map_.lods[object.lods.first].mesh);
                if (const bmap::Mesh& own = map_.meshes[mesh->first]; is_new) {
                    mesh->second = add_mesh(decl::to_utf8(map_.text(own.name)), own.surfaces, Vec3::Zero());
                }
                if (mesh->second >= 0) {
                    const auto name = names.find(static_cast<std::int32_t>(index));
                    tinygltf::Node node;
                    node.name = name == names.end() ? fmt::format("entity{}", instance.entity_number)
                                                    : decl::to_utf8(name->second);
                    node.mesh = mesh->second;
                    place(node, pool.placement_of(instance));
                    root.children.push_back(append(model_.nodes, std::move(node)));
                }
            }
        }
    }

    const bmap::Map& map_;
    const GltfMaterials& looks_;
    tinygltf::Model model_;
    std::map<std::uint32_t, int> materials_;
    /// By a surface's first index, which its other skins share.
    std::map<std::uint32_t, tinygltf::Primitive> geometries_;
    /// Accessors, by a surface's first vertex.
    std::map<std::uint32_t, int> colors_;
};

}  // namespace

std::string to_gltf(const bmap::Map& map, const GltfMaterials& looks) {
    return Writer(map, looks).write();
}

}  // namespace bspc

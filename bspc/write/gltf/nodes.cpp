// The tree of nodes: the level, its areas, its entities and their lights.

#include "write/to_gltf.hpp"

#include <fmt/format.h>

#include <Eigen/Eigenvalues>

#include <numbers>

#include "decl/text.hpp"
#include "write/gltf/collision.hpp"
#include "write/gltf/meshes.hpp"

namespace bspc::gltf {
namespace {

using tinygltf::Value;

/// The cosine of the angle between two axes that an editor meant to be square.
constexpr double kRoundedSquare = 1e-4;

/// What shows a surface in its own colour in Blender: pi watts to the square metre, at 683 lumens to the watt.
constexpr double kLuxOfFullLight = 683 * std::numbers::pi;

/// In glTF's space. Axes that span no space are ignored.
Eigen::Affine3d transform_of(const bmap::Placement& placement) {
    const auto& [x, y, z] = placement.axes;
    Eigen::Affine3d transform(Eigen::Translation3d(to_metres(to_vector(placement.origin))));
    transform.linear() << to_y_up(from_floats(x)), to_y_up(from_floats(z)), -to_y_up(from_floats(y));
    if (std::abs(transform.linear().colwise().normalized().determinant()) < 1e-9 ||
        transform.linear().determinant() == 0) {
        transform.linear().setIdentity();
    }
    return transform;
}

void set_rotation(tinygltf::Node& node, const Eigen::Quaterniond& rotation) {
    if (const Eigen::Quaterniond turn = rotation.normalized(); turn.w() < 1) {
        node.rotation = {turn.x(), turn.y(), turn.z(), turn.w()};
    }
}

/// The axes must be square to each other.
void set_axes(tinygltf::Node& node, Eigen::Matrix3d axes) {
    Vec3 scale = axes.colwise().norm();
    scale.x() *= axes.determinant() < 0 ? -1 : 1;
    axes *= scale.cwiseInverse().asDiagonal();
    set_rotation(node, Eigen::Quaterniond(axes));
    if (scale != Vec3::Ones()) {
        node.scale = to_list(scale);
    }
}

tinygltf::Light convert_light(const PunctualLight& light) {
    constexpr std::array kTypes{"point", "spot", "directional"};
    constexpr double kNarrowest = 0.01;
    const bool is_sun = light.kind == PunctualLight::Kind::directional;
    tinygltf::Light made;
    made.type = kTypes[static_cast<std::size_t>(light.kind)];
    made.color = to_list(light.color / light.color.maxCoeff());
    made.intensity =
        light.color.maxCoeff() * kLuxOfFullLight * (is_sun ? 1 : decl::kMetresPerUnit * decl::kMetresPerUnit);
    made.range = light.range * decl::kMetresPerUnit;
    made.spot.outerConeAngle = std::clamp(light.outer_angle, kNarrowest, std::numbers::pi / 2 - kNarrowest);
    made.spot.innerConeAngle = std::min(light.inner_angle, made.spot.outerConeAngle - kNarrowest / 2);
    return made;
}

Value extras_of(const formats::MapEntity& entity) {
    Value::Object keys;
    for (const formats::MapEntity::Property& property : entity.properties) {
        keys[decl::to_utf8(property.key)] = Value(decl::to_utf8(property.value));
    }
    return keys.empty() ? Value() : Value(std::move(keys));
}

class Writer {
public:
    Writer(const bmap::Map& map, const MapSource& source, const GltfMaterials& looks,
           std::span<const PunctualLight> lights)
        : map_(map), source_(source), meshes_(document_, map, looks) {
        for (const PunctualLight& light : lights) {
            lights_[map.entities[light.entity].number].push_back(&light);
        }
    }

    std::string write() {
        tinygltf::Node root;
        root.name = "level";
        root.extras = extras_of(source_.map().entities[0]);
        add_areas(root);
        add_lights(root, 0, Eigen::Affine3d::Identity());
        add_entities(root);
        tinygltf::Node collision;
        collision.name = "collision";
        collision.children = collision_.add_world();
        if (!collision.children.empty()) {
            add_child(root, std::move(collision));
        }
        return document_.finish(append(document_.model.nodes, std::move(root)));
    }

private:
    void add_child(tinygltf::Node& parent, tinygltf::Node child) {
        parent.children.push_back(append(document_.model.nodes, std::move(child)));
    }

    void add_areas(tinygltf::Node& root) {
        for (std::size_t index = 0; index < map_.areas.size(); ++index) {
            const bmap::Range surfaces = map_.areas[index].surfaces;
            const Vec3 origin = surfaces.count == 0 ? Vec3::Zero() : to_vector(map_.surfaces[surfaces.first].origin);
            tinygltf::Node node;
            node.name = fmt::format("area{}", index);
            node.mesh = meshes_.add(node.name, surfaces, origin);
            node.translation = to_list(to_metres(origin));
            add_child(root, std::move(node));
        }
    }

    /// A light shines along its node's -z.
    void add_lights(tinygltf::Node& parent, std::uint32_t entity, const Eigen::Affine3d& transform) {
        for (const PunctualLight* light : lights_[entity]) {
            const Eigen::Affine3d to_own = transform.inverse();
            tinygltf::Node node;
            node.name = entity == 0 ? fmt::format("sun{}", document_.model.lights.size()) : parent.name + "_light";
            node.translation = to_list(to_own * to_metres(light->position));
            if (light->kind != PunctualLight::Kind::point) {
                const Vec3 back = -(to_own.linear() * to_y_up(light->direction)).stableNormalized();
                Eigen::Matrix3d axes;
                axes << back.unitOrthogonal(), back.cross(back.unitOrthogonal()), back;
                set_rotation(node, Eigen::Quaterniond(axes));
            }
            const int index = append(document_.model.lights, convert_light(*light));
            document_.model.lights.back().name = node.name;
            node.extensions["KHR_lights_punctual"] = Value(Value::Object{{"light", Value(index)}});
            add_child(parent, std::move(node));
        }
    }

    /// A glTF node cannot be skewed, but one that is turned within another that is stretched comes to the same.
    void place(tinygltf::Node& node, const Eigen::Affine3d& transform) {
        node.translation = to_list(transform.translation());
        Eigen::Matrix3d axes = transform.linear();
        const Eigen::Matrix3d directions = axes.colwise().normalized();
        if (!(directions.transpose() * directions).isIdentity(kRoundedSquare)) {
            const Eigen::Matrix3d turn =
                Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(axes.transpose() * axes).eigenvectors();
            tinygltf::Node inner;
            inner.name = node.name + "_skewed";
            inner.mesh = std::exchange(node.mesh, -1);
            inner.children = std::exchange(node.children, {});
            set_axes(inner, turn.transpose());
            add_child(node, std::move(inner));
            axes *= turn;
        }
        set_axes(node, axes);
    }

    [[nodiscard]] std::string name_of(std::uint32_t entity) const {
        const EntityKeys keys(source_.map(), static_cast<int>(entity));
        const std::string_view name = keys.text(keys.text("name").empty() ? "targetname" : "name");
        return decl::to_utf8(name.empty() ? fmt::format("{}_{}", keys.text("classname"), entity) : std::string(name));
    }

    /// What an entity's node shows.
    struct Shown {
        bmap::Placement placement;
        /// Null where it has no instance.
        const bmap::Object* object = nullptr;
    };

    /// A node without `entity` is a copy of a scattered object.
    void add_node(tinygltf::Node& root, std::string name, const Shown& shown, std::optional<std::uint32_t> entity) {
        const Eigen::Affine3d transform = transform_of(shown.placement);
        tinygltf::Node node;
        node.name = std::move(name);
        if (shown.object != nullptr) {
            node.mesh = meshes_.index_of(*shown.object);
            node.children = collision_.add_copy(shown.object->body, node.name);
        }
        if (entity) {
            node.extras = extras_of(source_.map().entities[*entity]);
            add_lights(node, *entity, transform);
        }
        place(node, transform);
        add_child(root, std::move(node));
    }

    void add_entities(tinygltf::Node& root) {
        // Plain scenery is not among the compiled map's entities.
        std::map<std::uint32_t, Shown> entities;
        for (const bmap::Entity& entity : std::span(map_.entities).subspan(1)) {
            entities[entity.number] = {entity.placement};
        }
        for (const PlacedObject& placed : source_.scene.placed) {
            entities[placed.entity] = {placed.placement};
        }
        std::vector<Shown> scattered;
        for (const bmap::Pool& pool : map_.pools) {
            for (const bmap::Instance& instance : pool.instances.of(map_.instances)) {
                const Shown shown{pool.placement_of(instance), &map_.objects[map_.variants[instance.variant].object]};
                const bool is_placed = std::ranges::binary_search(
                    source_.scene.placed, static_cast<int>(instance.entity_number), {}, &PlacedObject::entity);
                if (is_placed && entities[instance.entity_number].object == nullptr) {
                    entities[instance.entity_number] = shown;
                } else {
                    scattered.push_back(shown);
                }
            }
        }
        for (const auto& [number, shown] : entities) {
            add_node(root, name_of(number), shown, number);
        }
        for (std::size_t i = 0; i < scattered.size(); ++i) {
            add_node(root, fmt::format("scattered{}", i), scattered[i], std::nullopt);
        }
    }

    const bmap::Map& map_;
    const MapSource& source_;
    Document document_;
    MeshWriter meshes_;
    CollisionWriter collision_{document_, map_};
    /// By the number of their entity in the .map.
    std::map<std::uint32_t, std::vector<const PunctualLight*>> lights_;
};

}  // namespace
}  // namespace bspc::gltf

namespace bspc {

std::string to_gltf(const bmap::Map& map, const MapSource& source, const GltfMaterials& looks,
                    std::span<const PunctualLight> lights) {
    return gltf::Writer(map, source, looks, lights).write();
}

}  // namespace bspc

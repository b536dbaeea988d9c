#include "collision/collision.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "collision/parts.hpp"
#include "formats/bmap_space.hpp"
#include "surfaces/carve.hpp"
#include "surfaces/map_meshes.hpp"

namespace bspc {
namespace {

/// Lists of parts, which are made in parallel and joined once.
using Pieces = std::vector<Parts>;

Pieces pieces_of_model(const ModelSource& source, const Brushes& brushes, const Materials& materials,
                       const ClassContents& rule) {
    constexpr std::size_t kBrushesInAPiece = 256;
    Pieces pieces((brushes.list.size() + kBrushesInAPiece - 1) / kBrushesInAPiece + 1);
    for_each_index(pieces.size(), [&](std::size_t piece) {
        if (piece == 0) {
            auto meshes = patch_meshes(source, materials);
            std::ranges::move(map_meshes(source, materials), std::back_inserter(meshes));
            for (const auto& [mesh, material] : meshes) {
                add_triangles(pieces[0], mesh, material,
                              rule.apply(collision_contents(*materials[material].declaration)));
            }
            return;
        }
        const auto rest = std::span(brushes.list).subspan((piece - 1) * kBrushesInAPiece);
        for (const Brush& brush : rest.first(std::min(rest.size(), kBrushesInAPiece))) {
            add_volume(pieces[piece], brushes.planes, brush.cell, brush.sides, rule.apply(brush.contents.collision));
        }
    });
    return pieces;
}

Plane placed_plane(const Plane& plane, const bmap::Placement& placement) {
    Eigen::Matrix3d axes;
    axes << from_floats(placement.axes[0]), from_floats(placement.axes[1]), from_floats(placement.axes[2]);
    const Vec3 normal = axes.inverse().transpose() * plane.normal;
    return {normal.normalized(), (plane.d - normal.dot(to_vector(placement.origin))) / normal.norm()};
}

/// The parts of the objects that have models.
class ObjectParts {
public:
    ObjectParts(const MapSource& source, const ObjectMeshes& meshes)
        : scene_(source.scene), materials_(source.materials), meshes_(meshes) {}

    [[nodiscard]] Parts of(std::size_t index, const bmap::Placement& placement) const {
        const SceneObject& object = scene_.objects[index];
        const decl::Object& descriptor = object.descriptor;
        const bool is_separate = descriptor.collision == decl::CollisionShape::model;
        const SceneModel& drawn = scene_.models.at(descriptor.model);
        const SceneModel& model = is_separate ? scene_.models.at(descriptor.collision_model) : drawn;
        Parts parts;
        // The size of a box that stands in for a missing model is a guess, and must not block the way.
        if (meshes_.shape_of[index] < 0 || model.is_placeholder || drawn.model.parts.empty()) {
            return parts;
        }
        const auto& [shape, hull] = meshes_.shapes[meshes_.shape_of[index]];
        const bmap::Contents solid = object.contents.apply(bmap::contents_of(decl::Content::solid));
        const MaterialId main = material_of(
            descriptor,
            *std::ranges::max_element(drawn.model.parts, {}, [](const auto& part) { return part.indices.size(); }));
        if (shape.kind != bmap::Shape::Kind::mesh) {
            std::vector<Plane> planes = planes_around(shape, hull);
            std::ranges::transform(planes, planes.begin(),
                                   [&](const Plane& plane) { return placed_plane(plane, placement); });
            add_volume(parts, planes, main, solid);
        } else if (is_separate) {
            for (const formats::ModelPart& part : model.model.parts) {
                add_triangles(parts, placed_mesh(part, placement), main, solid);
            }
        } else {
            add_own_triangles(parts, object, model.model, placement);
        }
        return parts;
    }

    /// Where it stands in the world.
    [[nodiscard]] Parts of(const PlacedObject& placed) const {
        const std::uint32_t index = scene_.variants[placed.variant].object;
        const decl::Object& descriptor = scene_.objects[index].descriptor;
        const auto range = scale_range(descriptor, bounds_of(scene_.models.at(descriptor.model).model));
        return of(index, bmap::scaled(placed.placement, bmap::draw_scale(range, placed.placement.origin)));
    }

private:
    [[nodiscard]] MaterialId material_of(const decl::Object& descriptor, const formats::ModelPart& part) const {
        return materials_.id_of(scene_.material_of(descriptor, part));
    }

    /// As in the engines, a model that has parts with a `collision` material collides by those alone.
    void add_own_triangles(Parts& parts, const SceneObject& object, const formats::Model& model,
                           const bmap::Placement& placement) const {
        const auto is_for_collision = [&](const formats::ModelPart& part) {
            return materials_[material_of(object.descriptor, part)].declaration->flags.has(
                decl::MaterialFlag::collision);
        };
        const bool has_any = std::ranges::any_of(model.parts, is_for_collision);
        for (const formats::ModelPart& part : model.parts) {
            if (!has_any || is_for_collision(part)) {
                const MaterialId material = material_of(object.descriptor, part);
                add_triangles(parts, placed_mesh(part, placement), material,
                              object.contents.apply(collision_contents(*materials_[material].declaration)));
            }
        }
    }

    const Scene& scene_;
    const Materials& materials_;
    const ObjectMeshes& meshes_;
};

Pieces pieces_of_world(const Level& level, const ObjectParts& objects) {
    const MapSource& source = level.source;
    Pieces pieces = pieces_of_model(source.models.world, level.world.brushes, source.materials, {});
    std::vector<PlacedObject> inlined;
    std::ranges::copy_if(source.scene.placed, std::back_inserter(inlined), &PlacedObject::is_inlined);
    std::ranges::move(map_parallel(inlined, [&](const PlacedObject& placed) { return objects.of(placed); }),
                      std::back_inserter(pieces));
    return pieces;
}

/// For each object, the first that collides in the same way.
std::vector<std::size_t> find_alike(const Scene& scene, const ObjectMeshes& meshes) {
    std::map<std::tuple<std::optional<std::size_t>, std::int32_t, std::string, std::string, ClassContents>, std::size_t>
        firsts;
    std::vector<std::size_t> alike;
    for (const SceneObject& object : scene.objects) {
        const std::size_t index = alike.size();
        const auto key = std::tuple(object.brush_model, meshes.shape_of[index], object.descriptor.model,
                                    object.descriptor.skin, object.contents);
        alike.push_back(firsts.try_emplace(key, index).first->second);
    }
    return alike;
}

bmap::Body add_body(bmap::Collision& records, const Pieces& pieces) {
    bmap::Body body;
    body.volumes = appended_to(records.volumes, [&] {
        body.triangles = appended_to(records.triangles, [&] {
            for (const Parts& piece : pieces) {
                add_parts(records, piece);
            }
        });
    });
    return body;
}

/// Turns each MaterialId in the records into an index into the list that it returns.
std::vector<MaterialId> number_materials(bmap::Collision& records, const Materials& materials) {
    std::vector<MaterialId> used;
    std::vector<std::optional<std::uint32_t>> numbers(materials.list.size());
    const auto renumber = [&](std::uint32_t& material) {
        std::optional<std::uint32_t>& number = numbers[material];
        if (!number) {
            number = static_cast<std::uint32_t>(used.size());
            used.push_back(MaterialId{material});
        }
        material = *number;
    };
    std::ranges::for_each(records.sides, renumber, &bmap::VolumeSide::material);
    std::ranges::for_each(records.triangles, renumber, &bmap::CollisionTriangle::material);
    std::ranges::for_each(records.terrains, renumber, &bmap::TerrainSurface::material);
    std::ranges::for_each(records.layer_materials, renumber);
    return used;
}

}  // namespace

LevelCollision build_collision(const Level& level, const ObjectMeshes& meshes) {
    const MapSource& source = level.source;
    const ObjectParts objects(source, meshes);
    const std::vector<std::size_t> alike = find_alike(source.scene, meshes);
    Pieces world;
    std::vector<Pieces> of_objects(alike.size());
    const auto make_object = [&](std::size_t index) {
        const SceneObject& object = source.scene.objects[index];
        if (alike[index] == index) {
            of_objects[index] = object.brush_model ? pieces_of_model(source.models.brush_entities[*object.brush_model],
                                                                     level.models[*object.brush_model].brushes,
                                                                     source.materials, object.contents)
                                                   : Pieces{objects.of(index, {})};
        }
    };
    in_parallel([&] { world = pieces_of_world(level, objects); }, [&] { for_each_index(alike.size(), make_object); });

    LevelCollision collision{.body_of = std::vector(alike.size(), -1)};
    bmap::Collision& records = collision.records;
    records.bodies.push_back(add_body(records, world));
    for (std::size_t index = 0; index < alike.size(); ++index) {
        collision.body_of[index] = collision.body_of[alike[index]];
        if (const bmap::Body body = add_body(records, of_objects[index]);
            body.volumes.count + body.triangles.count > 0) {
            collision.body_of[index] = static_cast<std::int32_t>(records.bodies.size());
            records.bodies.push_back(body);
        }
    }
    for (const PlacedTerrain& terrain : source.landscape.terrains) {
        const MaterialId material = source.materials.id_of(terrain.declaration.material);
        records.terrains.push_back(
            {static_cast<std::uint32_t>(material), collision_contents(*source.materials[material].declaration)});
        records.layer_materials.push_back(static_cast<std::uint32_t>(material));
        for (const decl::TerrainLayer& layer : terrain.declaration.layers) {
            records.layer_materials.push_back(static_cast<std::uint32_t>(source.materials.id_of(layer.material)));
        }
    }
    collision.materials = number_materials(records, source.materials);
    return collision;
}

}  // namespace bspc

#include "lighting/baking/describe_scene.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "formats/bmap_pose.hpp"
#include "formats/bmap_space.hpp"
#include "formats/bmap_terrain.hpp"
#include "lighting/baking/scene_lights.hpp"

namespace bspc::baking {
namespace {

using Transform = Eigen::Transform<double, 3, Eigen::AffineCompact>;

/// Beyond this, only the largest instances cast shadows.
constexpr std::size_t kMostPlacedModels = 200'000;
/// In units. An undrawn side is moved this far into its brush, behind any face that is drawn in its plane.
constexpr double kHiddenSideDepth = 1.0 / 16;

Vec3 origin_for(const bmap::Map& map) {
    // A multiple of this keeps texels on the editor's grid.
    constexpr double kStep = 3 * 2048;
    Box bounds;
    for (const bmap::Area& area : map.areas) {
        bounds.extend(bounds_of_all(area.surfaces.of(map.surfaces),
                                    [](const bmap::Surface& each) { return to_vector(each.origin); }));
    }
    return bounds.isEmpty() ? Vec3::Zero() : Vec3((bounds.center() / kStep).array().round() * kStep);
}

class SceneBuilder {
public:
    SceneBuilder(const bmap::Map& map, const Level& level, const LightSources& sources, const Context& context)
        : map_(map),
          level_(level),
          sources_(sources),
          scene_{.origin = origin_for(map), .finishes = {{}, {.is_sky = true}, {.is_sky = true}}},
          materials_(map_parallel(
              map.materials,
              [&](const bmap::Material& material) { return material_light(map, material, sources.model); })),
          lights_(map, level.source, sources, materials_, context) {}

    BakeScene build() {
        lights_.add_sky_light(scene_.finishes[Finish::kPlainSky], std::nullopt);
        for (std::uint32_t material = 0; material < materials_.size(); ++material) {
            lights_.add_sky_light(scene_.finishes.emplace_back(materials_[material].finish), material);
        }
        std::vector<bool> is_tile(map_.surfaces.size());
        for (const bmap::Cluster& cluster : map_.clusters) {
            is_tile[cluster.surface] = is_tile[cluster.surface] || cluster.coarser >= 0;
        }
        const Transform from_world(Eigen::Translation3d(-scene_.origin));
        for (const bmap::Area& area : map_.areas) {
            for (const std::uint32_t surface : area.surfaces.indices()) {
                add_surface({.surface = surface, .is_tile = is_tile[surface]}, from_world,
                            level_.world.surfaces[surface].casts_shadow);
            }
        }
        add_hidden_sides();
        add_instances();
        scene_.lights = lights_.finish(scene_.origin);
        return std::move(scene_);
    }

private:
    /// Returns the triangles that it adds.
    bmap::Range append(Mesh& mesh, const bmap::Surface& surface, const Transform& transform) const {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        const Eigen::Matrix3d turning = transform.linear().inverse().transpose();
        const bool is_inside_out = map_.materials[surface.material].cull == decl::Cull::back_sided;
        for (const bmap::Vertex& vertex : surface.vertices.of(map_.vertices)) {
            mesh.vertices.push_back(
                {(transform * (to_vector(surface.origin) + from_floats(vertex.position))).cast<float>(),
                 (turning * from_floats(vertex.normal)).normalized().cast<float>() * (is_inside_out ? -1 : 1),
                 Vec2f(vertex.texture.data())});
        }
        const auto indices = surface.indices.of(map_.indices);
        return appended_to(mesh.triangles, [&] {
            for (std::size_t i = 0; i < indices.size(); i += 3) {
                mesh.triangles.push_back({{first + indices[i], first + indices[i + 1], first + indices[i + 2]},
                                          Finish::kFirstOfMaterials + surface.material});
                if (is_inside_out) {
                    std::swap(mesh.triangles.back().corners[1], mesh.triangles.back().corners[2]);
                }
            }
        });
    }

    /// A surface of the world, or of a brush entity that has a lightmap of its own.
    void add_surface(Receiver receiver, const Transform& transform, bool casts_shadow) {
        const bmap::Surface& surface = map_.surfaces[receiver.surface];
        const MaterialLight& material = materials_[surface.material];
        if (surface.indices.count == 0) {
            return;
        }
        Mesh& mesh = material.is_lit ? scene_.lit : scene_.unlit;
        receiver.vertices = {static_cast<std::uint32_t>(mesh.vertices.size()), surface.vertices.count};
        receiver.triangles = append(mesh, surface, transform);
        receiver.is_inside_out = map_.materials[surface.material].cull == decl::Cull::back_sided;
        for (const std::uint32_t triangle : receiver.triangles.indices()) {
            mesh.triangles[triangle].receiver = static_cast<std::uint32_t>(scene_.receivers.size());
            mesh.triangles[triangle].casts_shadow = casts_shadow && material.stops_light;
        }
        if (surface.tile >= 0) {
            add_layers(surface, mesh, receiver.triangles);
        } else {
            lights_.add_surface(surface.material, mesh, receiver.triangles);
        }
        if (material.is_lit) {
            scene_.receivers.push_back(receiver);
        }
    }

    /// Each triangle of a terrain reflects and glows as the layer at its middle does. The terrain's own material still
    /// says what light passes.
    void add_layers(const bmap::Surface& tile, Mesh& mesh, bmap::Range triangles) {
        const bmap::TerrainView ground(map_, map_.terrains[map_.terrain_tiles[tile.tile].terrain]);
        for (const std::uint32_t triangle : triangles.indices()) {
            const auto [a, b, c] = mesh.corners_of(triangle);
            const Vec3 middle = scene_.origin + (a + b + c).cast<double>() / 3;
            const std::uint32_t layer = ground.layer_at(middle.x(), middle.y()).value_or(0);
            const std::uint32_t material = map_.terrain_layers[layer].material;
            const auto [entry, is_new] = layer_finishes_.try_emplace(layer, scene_.finishes.size());
            if (is_new) {
                Finish finish = scene_.finishes[Finish::kFirstOfMaterials + tile.material];
                finish.albedo = scene_.finishes[Finish::kFirstOfMaterials + material].albedo;
                scene_.finishes.push_back(std::move(finish));
            }
            mesh.triangles[triangle].finish = entry->second;
            lights_.add_surface(material, mesh, {triangle, 1});
        }
    }

    /// Caulk is not drawn, and no light passes it.
    void add_hidden_sides() {
        const Brushes& brushes = level_.world.brushes;
        for (const Brush& brush : brushes.list) {
            // A detail brush that is all caulk is only there to be walked into.
            const auto is_drawn = [&](const BrushSide& side) { return level_.source.materials[side.material].visible; };
            const bool is_solid_detail =
                brush.contents.is_detail() && brush.style.casts_shadow && brush.style.role != EntityRole::fence;
            if (!brush.contents.opaque && (!is_solid_detail || std::ranges::none_of(brush.sides, is_drawn))) {
                continue;
            }
            for (const BrushSide& side : brush.sides) {
                const MaterialTraits& material = level_.source.materials[side.material];
                if (material.visible || !material.opaque) {
                    continue;
                }
                const Polygon polygon = to_polygon(face_of(brush.cell, side.plane));
                const auto first = static_cast<std::uint32_t>(scene_.unlit.vertices.size());
                for (std::uint32_t i = 0; i < polygon.size(); ++i) {
                    const Vec3 place =
                        polygon[i] - kHiddenSideDepth * brushes.planes[side.plane].normal - scene_.origin;
                    scene_.unlit.vertices.push_back({place.cast<float>(), Vec3f::UnitZ(), Vec2f::Zero()});
                    if (i >= 2) {
                        scene_.unlit.triangles.push_back(
                            {{first, first + i - 1, first + i}, material.sky ? Finish::kPlainSky : Finish::kBlack});
                    }
                }
            }
        }
    }

    [[nodiscard]] const bmap::Object& object_of(const bmap::Instance& instance) const {
        return map_.objects[map_.variants[instance.variant].object];
    }

    [[nodiscard]] std::uint32_t mesh_of(const bmap::Instance& instance) const {
        return map_.lods[object_of(instance).lods.first].mesh;
    }

    void add_instances() {
        // Meshes in several skins share their vertices, and so could have only one lightmap between them.
        const auto shape_of = [&](const bmap::Instance& instance) {
            const bmap::Range surfaces = map_.meshes[mesh_of(instance)].surfaces;
            return surfaces.count > 0 ? map_.surfaces[surfaces.first].vertices.first : kNoIndex;
        };
        std::map<std::uint32_t, std::size_t> uses;
        for (const bmap::Instance& instance : map_.instances) {
            ++uses[shape_of(instance)];
        }
        std::vector<std::pair<double, PlacedModel>> placed;
        for (const bmap::Pool& pool : map_.pools) {
            for (const bmap::Instance& instance : pool.instances.of(map_.instances)) {
                add_instance(instance, pool.placement_of(instance), uses[shape_of(instance)] == 1, placed);
            }
        }
        std::ranges::stable_sort(placed, std::greater{}, &std::pair<double, PlacedModel>::first);
        placed.resize(std::min(placed.size(), kMostPlacedModels));
        std::ranges::copy(placed | std::views::values, std::back_inserter(scene_.placed));
    }

    /// `placed` takes those that only cast a shadow, with their radii.
    void add_instance(const bmap::Instance& instance, const bmap::Placement& placement, bool is_only_one,
                      std::vector<std::pair<double, PlacedModel>>& placed) {
        Transform transform;
        transform.matrix() << from_floats(placement.axes[0]), from_floats(placement.axes[1]),
            from_floats(placement.axes[2]), to_vector(placement.origin) - scene_.origin;
        const double volume = transform.linear().determinant();
        const bmap::Object& object = object_of(instance);
        const bmap::Mesh& mesh = map_.meshes[mesh_of(instance)];
        const bool has_size = std::abs(volume) > 1e-12 && transform.matrix().norm() < kEndless;
        const bool is_animated = bmap::find_animated(map_, map_.variants[instance.variant].object) != nullptr;
        if (!has_size || is_animated || (mesh.flags & bmap::Mesh::kPlaceholder) != 0) {
            return;
        }
        const bool has_brushes =
            level_.source.scene.objects[map_.variants[instance.variant].object].brush_model.has_value();
        const auto entity = static_cast<int>(instance.entity_number);
        const bool casts_shadow =
            casts_baked_shadow(EntityKeys(level_.source.map(), entity), level_.source.input->conventions->lights,
                               has_brushes, (object.flags & bmap::Object::kMobile) != 0);
        if (has_brushes && is_only_one && volume > 0 && object.lods.count == 1) {
            const auto own = sources_.entity_minimums.find(entity);
            const Color minimum = own != sources_.entity_minimums.end() ? own->second : Color::Zero();
            for (const std::uint32_t surface : mesh.surfaces.indices()) {
                add_surface({.surface = surface, .entity = instance.entity_number, .minimum = minimum}, transform,
                            casts_shadow);
            }
        } else if (casts_shadow) {
            placed.emplace_back(bmap::PlacedBox(object.bounds, placement).radius(),
                                PlacedModel{model_of(mesh_of(instance)), transform.matrix().cast<float>()});
        }
    }

    std::uint32_t model_of(std::uint32_t mesh) {
        const auto [entry, is_new] = models_.try_emplace(mesh, scene_.models.size());
        if (is_new) {
            Mesh& model = scene_.models.emplace_back();
            for (const bmap::Surface& surface : map_.meshes[mesh].surfaces.of(map_.surfaces)) {
                if (materials_[surface.material].stops_light && materials_[surface.material].casts_shadow) {
                    append(model, surface, Transform::Identity());
                }
            }
        }
        return entry->second;
    }

    const bmap::Map& map_;
    const Level& level_;
    const LightSources& sources_;
    BakeScene scene_;
    std::vector<MaterialLight> materials_;
    SceneLightsBuilder lights_;
    std::map<std::uint32_t, std::uint32_t> models_;
    std::map<std::uint32_t, std::uint32_t> layer_finishes_;
};

}  // namespace

BakeScene describe_scene(const bmap::Map& map, const Level& level, const LightSources& sources,
                         const Context& context) {
    return SceneBuilder(map, level, sources, context).build();
}

}  // namespace bspc::baking

#include "write/bmap_writer.hpp"

#include "formats/bmap_pose.hpp"
#include "surfaces/deforms.hpp"
#include "surfaces/pose_bounds.hpp"
#include "write/bmap_animation.hpp"

namespace bspc {
namespace {

/// By default an object goes when it is this many times its radius away. It is then under 4 pixels wide, in a picture
/// 1,080 high with a field of 60 degrees.
constexpr float kCullRadii = 512;

/// By default it loses its normal map at this many times its radius.
constexpr float kNormalMapRadii = 64;

/// Where a mesh's triangles come from.
struct MeshSource {
    std::optional<std::size_t> brush_model;
    std::string model;
    float fraction = 1;

    auto operator<=>(const MeshSource&) const = default;
};

/// The nearest first.
std::vector<std::pair<MeshSource, float>> levels_of(const SceneObject& object) {
    std::vector<std::pair<MeshSource, float>> levels = {{{object.brush_model, object.descriptor.model}, 0}};
    for (const auto& [distance, model, fraction] : object.descriptor.lods) {
        levels.push_back({{std::nullopt, model.empty() ? object.descriptor.model : model, fraction}, distance});
    }
    return levels;
}

/// Stores each source's triangles once, however many skins they are drawn in.
class MeshStore {
public:
    MeshStore(BmapBuilder& out, const Level& level, MaterialStore& materials, const ObjectMeshes& meshes)
        : out_(out), level_(level), materials_(materials), meshes_(meshes) {}

    std::uint32_t index_of(const MeshSource& source, const decl::Skin& skin) {
        const std::vector<Part>& parts = parts_of(source);
        std::vector<MaterialId> materials(parts.size());
        std::ranges::transform(parts, materials.begin(), [&](const Part& part) {
            return level_.source.materials.id_of(skin.apply(part.material));
        });
        const auto [entry, is_new] = indices_.try_emplace({source, materials}, out_.map.meshes.size());
        if (is_new) {
            const bmap::Range surfaces = appended_to(out_.map.surfaces, [&] {
                for (std::size_t i = 0; i < parts.size(); ++i) {
                    if (level_.source.materials[materials[i]].visible) {
                        add_surface(parts[i], materials[i]);
                    }
                }
            });
            const SceneModel* model = source.brush_model ? nullptr : &level_.source.scene.models.at(source.model);
            out_.map.meshes.push_back(
                {out_.add_text(model == nullptr ? level_.models[*source.brush_model].name : model->file), surfaces,
                 model != nullptr && model->is_placeholder ? bmap::Mesh::kPlaceholder : 0});
        }
        return entry->second;
    }

private:
    struct Part {
        bmap::Surface surface;
        /// Before any skin.
        std::string material;
        /// Empty unless it is skinned.
        bmap::Range weights;
    };

    void add_surface(const Part& part, MaterialId material) {
        if (part.weights.count > 0) {
            out_.map.animation.surfaces.push_back({static_cast<std::uint32_t>(out_.map.surfaces.size()), part.weights});
        }
        out_.map.surfaces.emplace_back(part.surface).material = materials_.index_of(material);
    }

    const std::vector<Part>& parts_of(const MeshSource& source) {
        const auto [entry, is_new] = parts_.try_emplace(source);
        std::vector<Part>& parts = entry->second;
        if (is_new && source.brush_model) {
            const std::vector<Surface>& surfaces = level_.models[*source.brush_model].surfaces;
            for (const bmap::Surface& surface : add_geometry(out_.map, surfaces)) {
                parts.push_back({surface, level_.source.materials[surfaces[parts.size()].material].name});
            }
        } else if (is_new) {
            const SceneModel& whole = level_.source.scene.models.at(source.model);
            const formats::Model& model =
                source.fraction < 1 ? meshes_.simplified.at({source.model, source.fraction}) : whole.model;
            const auto rig_weights = whole.rig ? whole.rig->rig.weights : std::span<bmap::VertexWeights>();
            bmap::Range weights{static_cast<std::uint32_t>(out_.map.animation.weights.size())};
            for (const formats::ModelPart& part : model.parts) {
                for (const bmap::Surface& surface : add_geometry(out_.map, part, rig_weights)) {
                    weights = {weights.end(), whole.rig ? surface.vertices.count : 0};
                    parts.push_back({surface, part.material, weights});
                }
            }
        }
        return parts;
    }

    BmapBuilder& out_;
    const Level& level_;
    MaterialStore& materials_;
    const ObjectMeshes& meshes_;
    std::map<MeshSource, std::vector<Part>> parts_;
    std::map<std::pair<MeshSource, std::vector<MaterialId>>, std::uint32_t> indices_;
};

/// With room for its poses, if it has any, and for its deforms.
Box drawn_bounds(const bmap::Map& map, std::uint32_t index, const Materials& materials, const PoseBounds* poses) {
    const bmap::Surface& surface = map.surfaces[index];
    const Vec3 origin = to_vector(surface.origin);
    Box box(origin + from_floats(surface.bounds[0]), origin + from_floats(surface.bounds[1]));
    if (const auto weights = bmap::weights_of(map, index); poses != nullptr && !weights.empty()) {
        box.extend(poses->of(surface.vertices.of(map.vertices), weights));
    }
    const MaterialTraits& material = materials[materials.id_of(map.text(map.materials[surface.material].name))];
    const auto corner = [&](std::size_t i) {
        return from_floats(map.vertices[surface.vertices.first + map.indices[surface.indices.first + i]].position);
    };
    return material.deformed ? padded(box, deform_reach(material, longest_edge_of(surface.indices.count, corner)))
                             : box;
}

std::array<bmap::Vector, 2> bounds_of_lods(const bmap::Map& map, bmap::Range lods, const Materials& materials,
                                           const PoseBounds* poses) {
    Box bounds;
    for (const bmap::Lod& lod : lods.of(map.lods)) {
        for (const std::uint32_t surface : map.meshes[lod.mesh].surfaces.indices()) {
            bounds.extend(drawn_bounds(map, surface, materials, poses));
        }
    }
    return bounds.isEmpty() ? std::array<bmap::Vector, 2>{}
                            : std::array{to_floats(bounds.min()), to_floats(bounds.max())};
}

bmap::Distance to_distance(std::optional<float> distance, float default_radii) {
    return distance ? bmap::Distance{to_finite_float(*distance), 0} : bmap::Distance{0, default_radii};
}

}  // namespace

void BmapWriter::add_objects(const ObjectMeshes& meshes) {
    const Scene& scene = level_.source.scene;
    for (const auto& [fitted, mesh] : meshes.shapes) {
        bmap::Shape shape = fitted;
        shape.points = append(out_.map.shape_points, mesh.points, std::identity{});
        shape.indices = append(out_.map.shape_indices, mesh.indices, std::identity{});
        out_.map.shapes.push_back(shape);
    }
    MeshStore store(out_, level_, materials_, meshes);
    SkeletonStore skeletons(out_);
    std::map<std::uint32_t, PoseBounds> pose_bounds;
    for (const SceneObject& source : scene.objects) {
        const decl::Object& descriptor = source.descriptor;
        bmap::Object object{.name = out_.add_text(descriptor.name),
                            .flags = (descriptor.mobile ? bmap::Object::kMobile : 0) |
                                     (source.casts_shadows ? 0 : bmap::Object::kNoShadows),
                            .cull_distance = to_distance(descriptor.cull_distance, kCullRadii),
                            .normal_map_distance = to_distance(descriptor.normal_map_distance, kNormalMapRadii),
                            .shape = meshes.shape_of[out_.map.objects.size()]};
        object.lods = append(out_.map.lods, levels_of(source), [&](const auto& lod) {
            return bmap::Lod{store.index_of(lod.first, scene.skins.at(descriptor.skin)), lod.second};
        });
        const PoseBounds* poses = nullptr;
        if (const SceneRig* rig = rig_of(source, scene)) {
            const auto index = static_cast<std::uint32_t>(out_.map.objects.size());
            const std::uint32_t skeleton = skeletons.add_object(index, *rig, source.clip_choice).skeleton;
            const bmap::Animation& animation = out_.map.animation;
            poses = &pose_bounds.try_emplace(skeleton, animation, animation.skeletons[skeleton]).first->second;
        }
        object.bounds = bounds_of_lods(out_.map, object.lods, level_.source.materials, poses);
        if (!source.brush_model) {
            object.scale = scale_range(descriptor, bounds_of(scene.models.at(descriptor.model).model));
        }
        out_.map.objects.push_back(object);
    }
    out_.map.variants = scene.variants;
}

}  // namespace bspc

#include "write/bmap_objects.hpp"

#include "base/parallel.hpp"
#include "geometry/meshes.hpp"
#include "input/cached_meshes.hpp"
#include "write/bmap_shapes.hpp"
#include "write/bmap_surfaces.hpp"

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
    MeshStore(BmapBuilder& out, const Level& level, MaterialStore& materials, Cache* cache)
        : out_(out), level_(level), materials_(materials) {
        for (const SceneObject& object : level.scene.objects) {
            for (const auto& [source, distance] : levels_of(object)) {
                if (source.fraction < 1) {
                    simplified_[source];
                }
            }
        }
        std::vector<std::pair<const MeshSource, formats::Model>*> jobs(simplified_.size());
        std::ranges::transform(simplified_, jobs.begin(), [](auto& entry) { return &entry; });
        for_each_index(jobs.size(), [&](std::size_t i) {
            auto& [source, model] = *jobs[i];
            model = cached::simplified(cache, level.scene.models.at(source.model).model, source.fraction);
        });
    }

    std::uint32_t index_of(const MeshSource& source, const decl::Skin& skin) {
        const std::vector<Part>& parts = parts_of(source);
        std::vector<MaterialId> materials(parts.size());
        std::ranges::transform(parts, materials.begin(),
                               [&](const Part& part) { return level_.materials.id_of(skin.apply(part.material)); });
        const auto [entry, is_new] = indices_.try_emplace({source, materials}, out_.map.meshes.size());
        if (is_new) {
            const bmap::Range surfaces = BmapBuilder::appended_to(out_.map.surfaces, [&] {
                for (std::size_t i = 0; i < parts.size(); ++i) {
                    if (level_.materials[materials[i]].visible) {
                        out_.map.surfaces.emplace_back(parts[i].surface).material = materials_.index_of(materials[i]);
                    }
                }
            });
            const bool is_placeholder = !source.brush_model && level_.scene.models.at(source.model).is_placeholder;
            out_.map.meshes.push_back(
                {out_.add_text(source.brush_model ? level_.models[*source.brush_model].name : source.model), surfaces,
                 is_placeholder ? bmap::Mesh::kPlaceholder : 0});
        }
        return entry->second;
    }

private:
    struct Part {
        bmap::Surface surface;
        /// Before any skin.
        std::string material;
    };

    const std::vector<Part>& parts_of(const MeshSource& source) {
        const auto [entry, is_new] = parts_.try_emplace(source);
        std::vector<Part>& parts = entry->second;
        if (is_new && source.brush_model) {
            const std::vector<Surface>& surfaces = level_.models[*source.brush_model].surfaces;
            for (const bmap::Surface& surface : add_geometry(out_.map, surfaces)) {
                parts.push_back({surface, level_.materials[surfaces[parts.size()].material].name});
            }
        } else if (is_new) {
            const formats::Model& model =
                source.fraction < 1 ? simplified_.at(source) : level_.scene.models.at(source.model).model;
            for (const formats::ModelPart& part : model.parts) {
                for (const bmap::Surface& surface : add_geometry(out_.map, part)) {
                    parts.push_back({surface, part.material});
                }
            }
        }
        return parts;
    }

    BmapBuilder& out_;
    const Level& level_;
    MaterialStore& materials_;
    std::map<MeshSource, formats::Model> simplified_;
    std::map<MeshSource, std::vector<Part>> parts_;
    std::map<std::pair<MeshSource, std::vector<MaterialId>>, std::uint32_t> indices_;
};

std::array<bmap::Vector, 2> bounds_of_lods(const bmap::Map& map, bmap::Range lods) {
    Box bounds;
    for (const bmap::Lod& lod : lods.of(map.lods)) {
        for (const bmap::Surface& surface : map.meshes[lod.mesh].surfaces.of(map.surfaces)) {
            for (const bmap::Vector& corner : surface.bounds) {
                bounds.extend(to_vector(surface.origin) + from_floats(corner));
            }
        }
    }
    return bounds.isEmpty() ? std::array<bmap::Vector, 2>{}
                            : std::array{to_floats(bounds.min()), to_floats(bounds.max())};
}

bmap::Distance to_distance(std::optional<float> distance, float default_radii) {
    return distance ? bmap::Distance{to_finite_float(*distance), 0} : bmap::Distance{0, default_radii};
}

}  // namespace

void add_objects(BmapBuilder& out, const Level& level, MaterialStore& materials, Cache* cache) {
    const Scene& scene = level.scene;
    MeshStore meshes(out, level, materials, cache);
    const std::vector<std::int32_t> shapes = add_shapes(out.map, scene, cache);
    for (const SceneObject& source : scene.objects) {
        const decl::Object& descriptor = source.descriptor;
        bmap::Object object{.name = out.add_text(descriptor.name),
                            .flags = descriptor.mobile ? bmap::Object::kMobile : 0,
                            .cull_distance = to_distance(descriptor.cull_distance, kCullRadii),
                            .normal_map_distance = to_distance(descriptor.normal_map_distance, kNormalMapRadii),
                            .shape = shapes[out.map.objects.size()]};
        object.lods = BmapBuilder::append(out.map.lods, levels_of(source), [&](const auto& lod) {
            return bmap::Lod{meshes.index_of(lod.first, scene.skins.at(descriptor.skin)), lod.second};
        });
        object.bounds = bounds_of_lods(out.map, object.lods);
        if (!source.brush_model) {
            object.scale = scale_range(descriptor, bounds_of(scene.models.at(descriptor.model).model));
        }
        out.map.objects.push_back(object);
    }
    out.map.variants = scene.variants;
}

}  // namespace bspc

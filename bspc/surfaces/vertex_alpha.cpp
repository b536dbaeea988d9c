#include "surfaces/quake3_looks.hpp"

#include <algorithm>
#include <cmath>

namespace bspc {
namespace {

/// In units: how far outside a volume, or a terrain's bounds, a vertex still counts as in it. It is q3map2's.
constexpr double kPaintMargin = 1;

double with_mods(double alpha, std::span<const AlphaMod> mods, const Vec3& normal) {
    for (const AlphaMod& mod : mods) {
        alpha = mod.apply(alpha, normal);
    }
    return alpha;
}

double with_layers(double alpha, const VertexPaint& paint, const std::string& material, const Vec3& point) {
    for (const LayerMap& terrain : paint.terrains) {
        if (const auto upper = terrain.upper_layers.find(material);
            upper != terrain.upper_layers.end() && padded(terrain.bounds, kPaintMargin).contains(point)) {
            return terrain.layer_at(point) >= upper->second ? 1 : 0;
        }
    }
    return alpha;
}

double with_volumes(double alpha, const VertexPaint& paint, const Vec3& point, const Vec3& normal) {
    for (const AlphaVolume& volume : paint.volumes) {
        if (std::ranges::all_of(volume.sides,
                                [&](const Plane& side) { return side.distance(point) <= kPaintMargin; })) {
            alpha = with_mods(alpha, volume.mods, normal);
        }
    }
    return alpha;
}

/// For each surface, where its space is in the world. Nothing for a model's, which may be in many places.
std::vector<std::optional<Vec3>> places_of_surfaces(const bmap::Map& map, const MapSource& source) {
    std::vector<std::optional<Vec3>> places(map.surfaces.size());
    for (const bmap::Area& area : map.areas) {
        std::ranges::fill(area.surfaces.of(std::span(places)), Vec3::Zero());
    }
    for (std::size_t object = 0; object < source.scene.objects.size(); ++object) {
        if (const auto model = source.scene.objects[object].brush_model) {
            const bmap::Mesh& mesh = map.meshes[map.lods[map.objects[object].lods.first].mesh];
            for (const std::uint32_t surface : mesh.surfaces.indices()) {
                places[surface] = source.models.brush_entities[*model].origin;
            }
        }
    }
    return places;
}

}  // namespace

std::vector<std::uint8_t> paint_vertex_alpha(const bmap::Map& map, const Level& level) {
    const MapSource& source = level.source;
    const std::vector<std::optional<Vec3>> places = places_of_surfaces(map, source);
    std::vector<std::uint8_t> alphas(map.vertices.size());
    std::ranges::transform(map.vertices, alphas.begin(), [](const bmap::Vertex& vertex) { return vertex.color[3]; });
    for (std::size_t index = 0; index < map.surfaces.size(); ++index) {
        const bmap::Surface& surface = map.surfaces[index];
        const MaterialTraits& material =
            source.materials[source.materials.id_of(map.text(map.materials[surface.material].name))];
        if (!material.painted) {
            continue;
        }
        const std::vector<AlphaMod> mods = alpha_mods_of(*material.declaration);
        const VertexPaint none;
        const VertexPaint& paint = places[index] ? source.input->paint : none;
        const Vec3 origin = places[index].value_or(Vec3::Zero()) + to_vector(surface.origin);
        for (const std::uint32_t number : surface.vertices.indices()) {
            const bmap::Vertex& vertex = map.vertices[number];
            const Vec3 point = origin + from_floats(vertex.position);
            const Vec3 normal = from_floats(vertex.normal);
            double alpha = with_layers(vertex.color[3] / 255.0, paint, material.name, point);
            alpha = with_volumes(with_mods(alpha, mods, normal), paint, point, normal);
            alphas[number] = static_cast<std::uint8_t>(std::lround(alpha * 255));
        }
    }
    return alphas;
}

}  // namespace bspc

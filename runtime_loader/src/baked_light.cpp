#include "loader/baked_light.hpp"

#include "vectors.hpp"

namespace loader {
namespace {

/// The cosine of the largest angle between a normal and that of a surface whose lightmap answers for it.
constexpr double kLeastAgreement = 0.9;
/// In units. A point that is meant to be on a surface may be this far behind it.
constexpr double kBehindSurface = 0.25;

Point blend_of(const std::array<Point, 3>& corners, const Point& weights) {
    return along(along(times(corners[0], weights[0]), corners[1], weights[1]), corners[2], weights[2]);
}

/// Finds the nearest point under a given one that has a lightmap.
class LightmapSearch {
public:
    LightmapSearch(const bmap::Map& map, const Point& point, const Point& normal)
        : map_(map), point_(point), normal_(normal), nearest_(bmap::bake_of(map)->texel_size / 2) {}

    void try_triangles(const bmap::Surface& surface, bmap::Range indices, const std::array<bmap::Vector, 2>& bounds,
                       const bmap::Placement& placement) {
        if (!bmap::has_lightmap(map_, surface)) {
            return;
        }
        const std::array axes{to_point(placement.axes[0]), to_point(placement.axes[1]), to_point(placement.axes[2])};
        const bmap::Placement own{along(placement.origin, blend_of(axes, surface.origin)), placement.axes};
        const bmap::PlacedBox box(bounds, own);
        const Point outside = difference(absolute(difference(point_, box.centre)), box.half_size());
        if (std::ranges::max(outside) > nearest_) {
            return;
        }
        for (std::uint32_t at = indices.first; at < indices.end(); at += 3) {
            std::array<Point, 3> corners{};
            std::array<Point, 3> normals{};
            std::array<Point, 3> coordinates{};
            for (std::uint32_t i = 0; i < 3; ++i) {
                const std::uint32_t vertex = surface.vertices.first + map_.indices[at + i];
                corners[i] = along(own.origin, blend_of(axes, to_point(map_.vertices[vertex].position)));
                normals[i] = blend_of(axes, to_point(map_.vertices[vertex].normal));
                coordinates[i] = {map_.baked_light.coordinates[vertex][0], map_.baked_light.coordinates[vertex][1], 0};
            }
            try_triangle(corners, normals, coordinates);
        }
    }

    /// In the atlas.
    [[nodiscard]] const std::optional<Point>& found() const { return found_; }

private:
    void try_triangle(const std::array<Point, 3>& corners, const std::array<Point, 3>& normals,
                      const std::array<Point, 3>& coordinates) {
        const Point face = cross(difference(corners[1], corners[0]), difference(corners[2], corners[0]));
        const double height = dot(difference(point_, corners[0]), face) / length(face);
        const bool is_nearer = height > -kBehindSurface && std::abs(height) < nearest_;
        if (!is_nearer) {
            return;
        }
        Point weights{};
        for (std::size_t i = 0; i < 3; ++i) {
            const Point part =
                cross(difference(corners[(i + 1) % 3], point_), difference(corners[(i + 2) % 3], point_));
            weights[i] = dot(part, face) / dot(face, face);
        }
        const Point normal = blend_of(normals, weights);
        if (std::ranges::min(weights) > -1e-6 && dot(normal, normal_) > kLeastAgreement * length(normal)) {
            nearest_ = std::abs(height);
            found_ = blend_of(coordinates, weights);
        }
    }

    const bmap::Map& map_;
    Point point_;
    Point normal_;
    double nearest_;
    std::optional<Point> found_;
};

void add_light(bmap::Rgb& sum, const bmap::Rgb& light, double weight = 1) {
    for (std::size_t channel = 0; channel < sum.size(); ++channel) {
        sum[channel] += static_cast<float>(weight) * light[channel];
    }
}

FallingLight read_lightmap(const bmap::Map& map, const Point& place, bmap::StyleBrightnesses brightnesses) {
    const bmap::Bake& bake = *bmap::bake_of(map);
    const bmap::BakedLight& layers = map.baked_light;
    const double x = std::clamp(place[0] * bake.width - 0.5, 0.0, bake.width - 1.0);
    const double y = std::clamp(place[1] * bake.height - 0.5, 0.0, bake.height - 1.0);
    const std::size_t left = std::min(static_cast<std::uint32_t>(x), bake.width - 2);
    const std::size_t bottom = std::min(static_cast<std::uint32_t>(y), bake.height - 2);
    FallingLight light;
    for (const std::size_t row : {bottom, bottom + 1}) {
        for (const std::size_t column : {left, left + 1}) {
            const double weight =
                (1 - std::abs(x - static_cast<double>(column))) * (1 - std::abs(y - static_cast<double>(row)));
            const auto texel = static_cast<std::uint32_t>(row * bake.width + column);
            add_light(light.direct, bmap::direct_light_of(map, texel, brightnesses), weight);
            add_light(light.direct, bmap::unpack_light(layers.live.empty() ? 0 : layers.live[texel]), weight);
            add_light(light.bounced, bmap::unpack_light(layers.bounced[texel]), weight);
        }
    }
    return light;
}

std::optional<Point> place_in_lightmap(const World& world, const Point& point, const Point& normal) {
    const bmap::Map& map = world.map();
    const std::int32_t chunk = world.locate(along(point, normal, kBehindSurface)).chunk;
    if (chunk < 0) {
        return std::nullopt;
    }
    LightmapSearch search(map, point, normal);
    for (const std::uint32_t index : map.chunks[chunk].clusters.of(map.chunk_clusters)) {
        const bmap::Cluster& cluster = map.clusters[index];
        search.try_triangles(map.surfaces[cluster.surface], cluster.indices, cluster.bounds, {});
    }
    // Brush entities were lit where they start.
    for (const bmap::Entity& entity : map.entities) {
        if (entity.object >= 0 && entity.instance >= 0) {
            const bmap::Mesh& mesh = map.meshes[map.lods[map.objects[entity.object].lods.first].mesh];
            for (const bmap::Surface& surface : mesh.surfaces.of(map.surfaces)) {
                search.try_triangles(surface, surface.indices, surface.bounds, entity.placement);
            }
        }
    }
    return search.found();
}

}  // namespace

std::optional<FallingLight> light_at(const World& world, const bmap::Point& point, const bmap::Vector& normal,
                                     bmap::StyleBrightnesses brightnesses) {
    if (bmap::bake_of(world.map()) == nullptr) {
        return std::nullopt;
    }
    if (const std::optional<Point> place = place_in_lightmap(world, point, to_point(normal))) {
        return read_lightmap(world.map(), *place, brightnesses);
    }
    FallingLight light;
    if (const auto probes =
            bmap::sample_probes(world.map(), along(point, to_point(normal), kBehindSurface), brightnesses)) {
        add_light(light.direct, bmap::light_toward(probes->direct, normal));
        add_light(light.direct, bmap::light_toward(probes->live, normal));
        light.bounced = bmap::light_toward(probes->bounced, normal);
    }
    return light;
}

}  // namespace loader

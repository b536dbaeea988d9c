#include "textures/table/footprints.hpp"

#include <cmath>
#include <limits>
#include <map>

#include "base/parallel.hpp"
#include "formats/bmap_space.hpp"
#include "geometry/vector.hpp"

namespace bspc {
namespace {

/// In units: how far outside a chunk's open space the triangles that bound it may lie.
constexpr double kChunkMargin = 1;

/// Numbers that differ by less than a factor of two mostly share one.
int octave_of(double value) {
    return value > 0 ? std::ilogb(value) : std::numeric_limits<int>::min();
}

/// Calls `visit` with each sampler that the surface is drawn with, and for a tile of terrain with its layer too.
template <class Visit>
void for_each_sampler(const bmap::Map& map, const bmap::Surface& surface,
                      std::span<const std::vector<Sampler>> samplers, const Visit& visit) {
    if (surface.tile < 0) {
        std::ranges::for_each(samplers[surface.material], [&](const Sampler& sampler) { visit(sampler, nullptr); });
        return;
    }
    for (const bmap::LayerShare& share : map.terrain_tiles[surface.tile].shares.of(map.layer_shares)) {
        const bmap::TerrainLayer& layer = map.terrain_layers[share.layer];
        std::ranges::for_each(samplers[layer.material], [&](const Sampler& sampler) { visit(sampler, &layer); });
    }
}

std::vector<TextureSource> world_sources(const bmap::Map& map, const bmap::Chunk& chunk,
                                         std::span<const std::vector<Sampler>> samplers, double pixel_width) {
    // What a triangle has beyond the chunk shows only where another chunk does.
    const Box within(to_vector(chunk.bounds[0]).array() - kChunkMargin,
                     to_vector(chunk.bounds[1]).array() + kChunkMargin);
    std::map<std::pair<std::uint32_t, int>, TextureSource> merged;
    for (const std::uint32_t index : chunk.clusters.of(map.chunk_clusters)) {
        const bmap::Surface& surface = map.surfaces[map.clusters[index].surface];
        for_each_sampler(map, surface, samplers, [&](const Sampler& sampler, const bmap::TerrainLayer* layer) {
            for_each_triangle(map, surface, map.clusters[index].indices, [&](const auto& corners) {
                const double footprint = pixel_width * (layer != nullptr ? layer_texel_density(corners, sampler, *layer)
                                                                         : texel_density(corners, sampler));
                if (footprint == kInfinity) {
                    return;
                }
                Box bounds;
                for (const bmap::Vertex* corner : corners) {
                    bounds.extend(to_vector(surface.origin) + from_floats(corner->position));
                }
                const TextureSource first{{sampler.texture, footprint, 0, kInfinity}, Box(), within};
                TextureSource& source =
                    merged.try_emplace({sampler.texture, octave_of(footprint)}, first).first->second;
                source.sampling.footprint = std::min(source.sampling.footprint, footprint);
                source.bounds.extend(bounds.intersects(within) ? bounds.intersection(within) : bounds);
            });
        });
    }
    std::vector<TextureSource> sources;
    sources.reserve(merged.size());
    for (const auto& [key, source] : merged) {
        sources.push_back(source);
    }
    return sources;
}

/// Instances of one object and of about one size.
struct Crowd {
    Box bounds;
    Box middles;
    double stretch = 0;
    double radius = 0;

    void join(const Crowd& other) {
        bounds.extend(other.bounds);
        middles.extend(other.middles);
        stretch = std::max(stretch, other.stretch);
        radius = std::max(radius, other.radius);
    }
};

/// By a chunk that they touch, their object, and the octave of their stretch.
using Crowds = std::map<std::tuple<std::uint32_t, std::uint32_t, int>, Crowd>;

Crowds crowds_of(const bmap::Map& map, const bmap::Pool& pool) {
    Crowds crowds;
    for (const bmap::Instance& instance : pool.instances.of(map.instances)) {
        const std::uint32_t object = map.variants[instance.variant].object;
        const bmap::PlacedBox box(map.objects[object].bounds, pool.placement_of(instance));
        const Vec3 middle = to_vector(box.centre);
        const Vec3 half_size = to_vector(box.half_size());
        const Crowd alone{Box(middle - half_size, middle + half_size), Box(middle),
                          bmap::greatest_stretch(instance.axes), box.radius()};
        for (const std::uint32_t chunk : map.reaches[instance.reach].of(map.reach_chunks)) {
            crowds[{chunk, object, octave_of(alone.stretch)}].join(alone);
        }
    }
    return crowds;
}

}  // namespace

std::vector<std::vector<TextureSource>> find_texture_sources(const bmap::Map& map,
                                                             std::span<const std::vector<Sampler>> samplers,
                                                             double pixel_width) {
    std::vector<std::vector<TextureSource>> sources = map_parallel(
        map.chunks, [&](const bmap::Chunk& chunk) { return world_sources(map, chunk, samplers, pixel_width); });
    if (map.mesh_textures.empty()) {
        return sources;
    }
    const std::span static_pools = std::span(map.pools).first(map.chunks.size());
    Crowds crowds;
    for (const Crowds& part :
         map_parallel(static_pools, [&](const bmap::Pool& pool) { return crowds_of(map, pool); })) {
        for (const auto& [key, crowd] : part) {
            crowds[key].join(crowd);
        }
    }
    std::vector<bmap::Sampling> samplings;
    for (const auto& [key, crowd] : crowds) {
        const auto [chunk, object, octave] = key;
        samplings.clear();
        bmap::add_samplings(map, map.objects[object], crowd.stretch, crowd.radius, samplings);
        for (const bmap::Sampling& sampling : samplings) {
            sources[chunk].push_back({sampling, crowd.bounds, crowd.middles});
        }
    }
    return sources;
}

}  // namespace bspc

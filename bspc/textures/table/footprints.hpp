#pragma once

// How many texels a pixel spans on a triangle. Every figure is a lower bound, so that no level is ever too coarse.

#include <Eigen/Core>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/bmap.hpp"
#include "formats/bmap_sampling.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// The picture for which the table is made. It is 16 : 9.
struct Screen {
    int height = 0;
    /// Vertical, in degrees.
    double field_of_view = 0;
};

/// The least width of any of its pixels, one unit from the eye.
double least_pixel_width(const Screen& screen);

/// A stage whose texture has levels to stream.
struct Sampler {
    std::uint32_t texture = 0;
    bool is_normal_map = false;
    /// From a step in the vertices' texture coordinates to one in texels, or to a shorter one. Zero where nothing is
    /// known, so that the finest level is needed at any distance.
    Eigen::Matrix2d to_texels = Eigen::Matrix2d::Zero();
};

/// For each of the map's materials.
std::vector<std::vector<Sampler>> find_samplers(const bmap::Map& map);

/// The fewest texels to a unit, in any direction on the triangle that the filter can resolve. Infinite if the triangle
/// has no area.
double texel_density(const std::array<const bmap::Vertex*, 3>& corners, const Sampler& sampler);

/// The same for a layer of terrain, which is projected from above and, where the ground is steep, from the sides.
double layer_texel_density(const std::array<const bmap::Vertex*, 3>& corners, const Sampler& sampler,
                           const bmap::TerrainLayer& layer);

/// Calls `visit` with the corners of each triangle in a run of the surface's indices.
template <class Visit>
void for_each_triangle(const bmap::Map& map, const bmap::Surface& surface, bmap::Range indices, const Visit& visit) {
    const std::span vertices = surface.vertices.of(map.vertices);
    for (std::uint32_t at = indices.first; at < indices.end(); at += 3) {
        visit(std::array{&vertices[map.indices[at]], &vertices[map.indices[at + 1]], &vertices[map.indices[at + 2]]});
    }
}

/// Triangles or instances in one chunk that sample a texture about equally finely, taken as one. This is what keeps
/// the table's cost from growing with their number.
struct TextureSource {
    bmap::Sampling sampling;
    Box bounds;
    /// Holds the instances' middles.
    Box middles;
};

/// For each chunk: those of the world's triangles and the static instances that touch it. The map must have its
/// mesh_textures.
std::vector<std::vector<TextureSource>> find_texture_sources(const bmap::Map& map,
                                                             std::span<const std::vector<Sampler>> samplers,
                                                             double pixel_width);

}  // namespace bspc

#pragma once

#include <span>
#include <vector>

#include "formats/bmap_sampling.hpp"
#include "geometry/vector.hpp"
#include "texture_table/footprints.hpp"

namespace bspc {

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

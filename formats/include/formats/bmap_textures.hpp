#pragma once

// The mip levels of a compiled map's textures: their sizes, and their bytes.

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/bmap.hpp"

namespace bmap {

struct LevelSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Of all its faces.
    std::uint64_t bytes = 0;
};

LevelSize level_size(const Texture& texture, std::uint32_t level);

/// Of this level and all the coarser ones.
std::uint64_t bytes_from(const Texture& texture, std::uint32_t level);

/// The finest level that sampling at this fractional one reads, or else the finest that is always resident.
std::uint32_t level_to_hold(const Texture& texture, float level);

struct LevelResult {
    /// The faces in GL's order, +X, -X, +Y, -Y, +Z, -Z, each from the row at t = 0, with no padding between rows.
    std::string bytes;
    /// Why there are none. It names the texture and the level.
    std::string error;
};

/// From Map::texels. Throws std::out_of_range for a texture or a level that does not exist.
LevelResult read_level(const Map& map, std::uint32_t texture, std::uint32_t level);

/// The form that a level takes in Map::texels.
std::string store_level(std::string_view bytes, Compression compression);

/// Adds what store_level() returned to Map::texels and Map::texture_levels.
void append_level(Map& map, std::string_view stored);

}  // namespace bmap

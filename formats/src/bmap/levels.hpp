#pragma once

#include "bmap/container.hpp"
#include "formats/bmap_textures.hpp"

namespace bmap {

/// As the public one, from an input that holds the texels alone.
LevelResult read_level(const Map& map, std::uint32_t texture, std::uint32_t level, const Input& texels);

}  // namespace bmap

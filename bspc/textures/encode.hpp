#pragma once

#include "textures/texels.hpp"
#include "textures/texture.hpp"

namespace bspc::textures {

/// Appends the image in that format. Blocks that overhang an edge repeat its texels.
void encode(const Image& image, TextureFormat format, std::vector<std::uint8_t>& bytes);

}  // namespace bspc::textures

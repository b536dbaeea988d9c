#pragma once

#include <functional>

#include "textures/texels.hpp"
#include "textures/texture.hpp"

namespace bspc::textures {

constexpr bool is_srgb(TextureUse use) {
    return use != TextureUse::normal && use != TextureUse::data;
}

/// For a channel from 0 to 1. It gives the same bits on every machine.
double srgb_to_linear(double value);

/// In an alpha test at this threshold. Opaque texels always pass.
inline int highest_failing_alpha(float threshold) {
    return std::min<int>(254, to_byte(std::floor(threshold * 255)));
}

/// Gives `take` each level from the image itself down to 1 x 1. A texel is the mean of the area that it covers, taken
/// in linear light. Normals are of unit length in every level, the first too.
void for_each_mip_level(Image image, TextureUse use, float alpha_threshold,
                        const std::function<void(const Image&)>& take);

}  // namespace bspc::textures

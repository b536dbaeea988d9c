#pragma once

// Arithmetic on texels. Baking uses only + - * / and sqrt, which round the same way on every CPU.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "formats/image.hpp"

namespace bspc::textures {

using formats::Image;
using formats::Rgba;
using Direction = std::array<float, 3>;

/// One image, or a cube's six in GL's order.
using Faces = std::vector<Image>;

inline constexpr Rgba kFlatNormal{128, 128, 255, 255};

/// Rounds and clamps to 0..255. Not a number gives 0.
inline std::uint8_t to_byte(float value) {
    const float raised = std::min(255.0F, std::max(0.0F, value)) + 0.5F;
    return static_cast<std::uint8_t>(raised);
}

inline float dot(const Direction& a, const Direction& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Straight out of the surface, if it is too short to have a direction.
inline Direction normalized(const Direction& vector) {
    constexpr float kShortest = 1.0F / 64;  // Two steps of a byte.
    const float length = std::sqrt(dot(vector, vector));
    const float scale = 1 / length;
    return length > kShortest ? Direction{vector[0] * scale, vector[1] * scale, vector[2] * scale} : Direction{0, 0, 1};
}

/// Black, which tools leave where nothing was rendered, is the zero vector.
inline Direction decode_normal(const Rgba& texel) {
    const auto part = [](std::uint8_t byte) { return static_cast<float>(byte - 128) * (1.0F / 127); };
    return (texel[0] | texel[1] | texel[2]) == 0 ? Direction{}
                                                 : Direction{part(texel[0]), part(texel[1]), part(texel[2])};
}

inline Rgba encode_normal(const Direction& vector, std::uint8_t alpha = 255) {
    const Direction unit = normalized(vector);
    return {to_byte(128 + 127 * unit[0]), to_byte(128 + 127 * unit[1]), to_byte(128 + 127 * unit[2]), alpha};
}

/// The image whose texel at (x, y) is `texel(x, y)`.
template <class Texel>
Image paint(std::uint32_t width, std::uint32_t height, const Texel& texel) {
    Image image{width, height, std::vector<Rgba>(std::size_t{width} * height)};
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            image.at(x, y) = texel(x, y);
        }
    }
    return image;
}

/// The texel that is nearest to (x, y) when the image is stretched to that width and height.
inline const Rgba& stretched(const Image& image, std::size_t x, std::size_t y, std::size_t width, std::size_t height) {
    if (image.width == width && image.height == height) {
        return image.at(x, y);
    }
    return image.at((2 * x + 1) * image.width / (2 * width), (2 * y + 1) * image.height / (2 * height));
}

}  // namespace bspc::textures

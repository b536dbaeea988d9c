#pragma once

#include <functional>
#include <span>

#include "decl/image.hpp"
#include "textures/texels.hpp"
#include "textures/texture.hpp"

namespace bspc::textures {

/// One function of an image program, on the values as they are stored. The result has the first input's size. Inputs
/// are all flat or all cubes, and there are as many of them and of the numbers as the function takes.
Faces apply_function(decl::ImageFunction function, std::vector<Faces> inputs, std::span<const float> numbers);

// Cube maps. A direction in the game's space, Z up, looks a texel up by GL's rules.

/// The cube whose texel in each direction, which is of unit length, is `texel(direction)`.
Faces paint_cube(std::uint32_t size, const std::function<Rgba(const Direction&)>& texel);

/// Orders and turns the squares that a layout of six files gives, and brings them to the size of the largest.
Faces cube_from_sides(Faces sides, decl::ImageLayout layout);

/// Cuts up a cross that is four squares wide and at least three high.
Faces cube_from_cross(const Image& cross);

/// From a picture whose columns are longitudes and whose rows are latitudes.
/// The texels of a .hdr file cannot be mixed, and the nearest is taken.
Faces cube_from_panorama(const Image& panorama, bool is_hdr);

/// BakedTexture::levels in `rgb9e5`, from faces that formats::read_hdr_image() gave.
std::vector<std::vector<std::uint8_t>> hdr_levels(const Faces& faces);

/// For each direction, the mean over its hemisphere of the cube's colour times the cosine to this power.
Faces blur_cube(const Faces& cube, int cosine_power, float brightness);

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

/// Appends the image in that format. Blocks that overhang an edge repeat its texels.
void encode(const Image& image, TextureFormat format, std::vector<std::uint8_t>& bytes);

}  // namespace bspc::textures

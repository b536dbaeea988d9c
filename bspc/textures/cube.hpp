#pragma once

// Cube maps. A direction in the game's space, Z up, looks a texel up by GL's rules.

#include <functional>

#include "decl/image.hpp"
#include "textures/texels.hpp"

namespace bspc::textures {

/// The cube whose texel in each direction, which is of unit length, is `texel(direction)`.
Faces paint_cube(std::uint32_t size, const std::function<Rgba(const Direction&)>& texel);

/// Orders and turns the squares that a layout of six files gives, and brings them to the size of the largest.
Faces cube_from_sides(Faces sides, decl::ImageLayout layout);

/// Cuts up a cross that is four squares wide and at least three high.
Faces cube_from_cross(const Image& cross);

/// From a picture whose columns are longitudes and whose rows are latitudes.
Faces cube_from_panorama(const Image& panorama);

/// For each direction, the mean over its hemisphere of the cube's colour times the cosine to this power.
Faces blur_cube(const Faces& cube, int cosine_power, float brightness);

}  // namespace bspc::textures

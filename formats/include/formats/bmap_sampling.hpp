#pragma once

// How finely instances sample their textures. The compiler's table and the streamer must agree on it.

#include <array>
#include <cstdint>
#include <vector>

#include "formats/bmap.hpp"

namespace bmap {

/// A level is asked for as if everything were at this share of its distance.
inline constexpr double kEarlyShare = 0.9;

/// The fractional mip level at which a pixel spans so many texels. It is never below -4.
float level_of(double texels);

/// At least the factor by which these axes lengthen any line, and just that where they are square to each other.
double greatest_stretch(const std::array<Vector, 3>& axes);

/// A texture, as one level of detail of an instance draws it. Distances are from the eye.
struct Sampling {
    std::uint32_t texture = 0;
    /// As MeshTexture::footprint, with the instance's scale.
    double footprint = 0;
    /// No triangle is drawn from nearer than this.
    double nearest = 0;
    /// It is not drawn when the instance's middle is further than this.
    double farthest = 0;
};

/// Appends those of an instance that has at most this stretch, and bounds of at most this radius.
void add_samplings(const Map& map, const Object& object, double stretch, double radius, std::vector<Sampling>& out);

}  // namespace bmap

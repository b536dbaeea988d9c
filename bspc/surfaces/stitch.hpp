#pragma once

#include <array>
#include <span>
#include <vector>

#include "surfaces/patch.hpp"

namespace bspc {

/// The ascending parameters at which each border of a patch needs a vertex that its own grid may lack:
/// [direction that the border runs in][0 for the first line of the grid, 1 for the last].
using Stitches = std::array<std::array<std::vector<double>, 2>, 2>;

/// Patches that share a curved border but cut it differently would leave a crack between their chords, so each takes
/// the other's vertices along it. A border that its builder cut coarser than kCurveError is meant to be angular, and is
/// left alone. Null patches take no part.
std::vector<Stitches> stitch_patches(std::span<const Patch* const> patches);

}  // namespace bspc

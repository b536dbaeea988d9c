#pragma once

#include <span>

#include "towns/network.hpp"

namespace bspc::towns {

/// Turns the heights of the ground along a run of links into those that the road would like: smooth, level on a
/// bridge, and straight over impassable ground. The floor of a ravine counts as impassable, like its two sides.
void draw_profile(std::span<Link> run, const Land& land);

}  // namespace bspc::towns

#pragma once

#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc::towns {

struct Corner {
    /// Where the path has it.
    Vec2 home = Vec2::Zero();
    /// Where the road has it.
    Vec2 position = Vec2::Zero();
    bool is_fixed = false;
    /// The step from it to the next must not bend.
    bool leaves_straight = false;
};

/// Rounds a path off. Returns the points of the curve for each step, with both its ends. None is further than `stray`
/// from the line between the step's homes, provided that no fixed corner is.
std::vector<std::vector<Vec2>> smooth_path(std::vector<Corner> corners, double stray);

}  // namespace bspc::towns

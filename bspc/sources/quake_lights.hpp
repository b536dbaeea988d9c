#pragma once

// The lights of Quake, Half-Life and Quake 3. Their keys stay as they were written, for the game to read.

#include "sources/input.hpp"

namespace bspc {

/// Fills in the input's `lights` and `point_lights`, for a map of any conventions.
void find_lights(Input& input);

}  // namespace bspc

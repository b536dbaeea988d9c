#pragma once

// What an overview shows of terrains.

#include <functional>

#include "formats/image.hpp"
#include "surfaces/terrain/ground.hpp"
#include "write/overview_frame.hpp"

namespace bspc {

/// Both are null for a map that has not compiled.
struct Relief {
    const Grounds* grounds = nullptr;
    const bmap::Settlement* settlement = nullptr;
};

/// Tints the ground by its height and lights it from the north-west, at each pixel for which `shows` is true of the
/// pixel's index and the ground's height.
void paint_relief(formats::Image& image, const OverviewFrame& frame, const Relief& relief,
                  const std::function<bool(std::size_t, double)>& shows);

/// Roads are yellow, streets white, plots dark red, waypoints and bridges blue, and crossings that lack one orange.
/// Each town has its number.
void draw_settlement(formats::Image& image, const OverviewFrame& frame, const Relief& relief);

}  // namespace bspc

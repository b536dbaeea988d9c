#pragma once

#include <Eigen/Core>

#include <span>

#include "formats/image.hpp"

namespace bspc {

// Positions are in pixels from the top left. Whatever falls outside the image is dropped.

/// With round ends and smooth edges.
void draw_line(formats::Image& image, const Eigen::Vector2d& from, const Eigen::Vector2d& to, double width,
               const formats::Rgba& colour);

/// Sets the pixels whose middles are in the convex polygon.
void fill_convex(formats::Image& image, std::span<const Eigen::Vector2d> corners, const formats::Rgba& colour);

/// Centred on the position, on a dark plate.
void draw_number(formats::Image& image, const Eigen::Vector2d& position, unsigned number, const formats::Rgba& colour);

}  // namespace bspc

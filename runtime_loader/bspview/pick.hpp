#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "loader/culler.hpp"

namespace bspview {

/// What a ray meets first.
struct Pick {
    /// Empty if it meets no surface.
    std::string material;
    /// Its number in the .map, with its class and name or its model.
    std::string entity;
    /// The nearest that is before that surface, or as close behind it as a door's is.
    std::optional<std::uint32_t> portal;
};

/// Through a point of the picture, from (-1, -1) at the bottom left to (1, 1). The holes of a cut-out count as solid.
/// Animated instances are met in the pose that they have at that time.
Pick pick(const loader::World& world, const loader::Visible& visible, const loader::View& view, double right, double up,
          double time);

}  // namespace bspview

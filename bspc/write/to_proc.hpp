#pragma once

#include <span>
#include <string>

#include "surfaces/level.hpp"

namespace bspc {

/// The level must have a world.
std::string to_proc(const Level& level);

std::string to_pointfile(std::span<const Vec3> path);

}  // namespace bspc

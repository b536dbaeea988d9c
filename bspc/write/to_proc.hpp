#pragma once

#include <span>
#include <string>

#include "lighting/shadows/shadows.hpp"
#include "surfaces/level.hpp"

namespace bspc {

/// The level must have a world.
std::string to_proc(const Level& level, std::span<const ShadowVolume> shadows);

std::string to_pointfile(std::span<const Vec3> path);

}  // namespace bspc

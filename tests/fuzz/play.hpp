#pragma once

#include "loader/world.hpp"

namespace fuzz {

/// Uses each part of a loaded map as a game would, and indexes the map with every answer.
void play(loader::World& world);

}  // namespace fuzz

#pragma once

// Plays the clips that --play or the keys choose, on the map's animated instances.

#include <string>
#include <vector>

#include "loader/world.hpp"

namespace bspview {

struct ClipChoice {
    /// Empty to leave each instance as the map has it.
    std::string first;
    /// Empty for no blend.
    std::string second;
    /// The second clip's share, from 0 to 1.
    float blend = 0.5F;
};

/// The names of the clips of the map's animated instances, each once.
std::vector<std::string> clip_names(const loader::World& world);

/// What the first animated instance is playing, which the keys start from.
ClipChoice playing_clips(const loader::World& world);

/// Plays the choice on every instance that has its clips. Throws std::runtime_error if there is no such instance.
void play_clips(loader::World& world, const ClipChoice& choice);

}  // namespace bspview

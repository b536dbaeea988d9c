#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace decl {

/// Something that walks, as an upright cylinder. Lengths are in the game's units.
struct Agent {
    /// Which clip brushes stop it.
    enum class Clip : std::uint8_t { monster, player };

    std::string name;  ///< Canonical.
    float radius = 16;
    float height = 56;
    float step = 18;   ///< The highest that it climbs.
    float slope = 45;  ///< The steepest that it walks on, in degrees.
    Clip clip = Clip::monster;
    /// How finely the level is sampled for it. Without one, the compiler chooses.
    std::optional<float> cell;
};

}  // namespace decl

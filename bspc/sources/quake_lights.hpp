#pragma once

// The lights of Quake, Half-Life and Quake 3. Their keys stay as they were written, for the game to read.

#include <optional>

#include "sources/entity_keys.hpp"

namespace bspc {

struct QuakeLight {
    /// It is taken for a radius in units, which in Quake it is.
    double intensity = 0;
    /// No channel is above 1.
    Vec3 color;
};

/// Nothing unless the map is of the Quake family and the light has no shape in Doom 3's terms.
std::optional<QuakeLight> read_quake_light(const formats::Map& map, const EntityKeys& keys);

/// Whether the entity becomes one of the compiled map's lights, in a map of any family.
bool is_light(const formats::Map& map, const EntityKeys& keys);

}  // namespace bspc

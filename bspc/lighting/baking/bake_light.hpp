#pragma once

// The stage that bakes light. docs/light.md says what it does, and how.

#include "formats/bmap.hpp"
#include "input/light_sources.hpp"
#include "surfaces/level.hpp"

namespace bspc {

/// A vertex on the border between two charts needs a copy for each.
struct LightmappedSurface {
    /// An index into the map's surfaces.
    std::uint32_t surface = 0;
    /// The vertices to be copied, in order, to the end of the surface's.
    std::vector<std::uint32_t> originals;
    /// To take the place of all the surface's.
    std::vector<std::uint16_t> indices;
    /// For each of its vertices, and then for each copy.
    std::vector<std::array<float, 2>> coordinates;
};

/// What a bake adds to a map.
struct BakeResult {
    /// Without its coordinates and its styles.
    bmap::BakedLight light;
    /// A surface whose copies 16-bit indices could not count is left out.
    std::vector<LightmappedSurface> surfaces;
    std::size_t luxels = 0;
};

struct BakeOutcome {
    enum class Kind : std::uint8_t { not_wanted, baked, stopped, failed };

    Kind kind = Kind::not_wanted;
    BakeResult result;
    std::vector<LightStyle> styles;
};

/// Starts the stage `light`, if the options or the map ask for it. `map` has all else. A failure has been reported.
BakeOutcome bake_light(const bmap::Map& map, const Level& level, Context& context);

}  // namespace bspc

#pragma once

// What the game's entityDefs say of the engine's own navigation: the sizes of AI, and who in the map has each.

#include "formats/aas.hpp"
#include "input/map_source.hpp"

namespace bspc {

struct Ai {
    int entity = 0;
    Vec3 origin;
    bool may_fly = false;
    /// It starts elsewhere than its origin says, or is carried, so its origin needs no floor.
    bool is_moved = false;
};

/// The walk from an AI's origin, or from one of its patrol points, to the next point.
struct PatrolLeg {
    /// An index into AasSize::ais.
    std::size_t ai = 0;
    /// The same as `to` where the AI may come from anywhere.
    int from = 0;
    int to = 0;
};

struct AasSize {
    formats::AasSettings settings;
    /// Empty for a size that the map does not use, of which only the extension is known.
    std::vector<Seed> seeds;
    std::vector<Ai> ais;
    /// Each leg comes after the one that leads to it.
    std::vector<PatrolLeg> legs;
};

/// The sizes that the entityDef `aas_types` names, less those that are at fault.
std::vector<AasSize> read_aas_sizes(const MapSource& source, const decl::Library& library, Faults& faults);

/// For each of The Dark Mod's elevators, the places at which it stops.
std::vector<std::vector<Vec3>> find_elevator_stops(const MapSource& source, const decl::Library& library);

}  // namespace bspc

#pragma once

// Maps that lie among a game's levels, but are only parts of them. Nothing seals a part, so it must not be compiled
// alone.

#include <vector>

#include "project/map_operands.hpp"

namespace bspc {

/// Removes the maps that have no player start, and are either Quake's brush models, `b_*.map`, or prefabs of another
/// map. That other map is looked for among these, in their folders, and in the folders above those.
void remove_map_parts(std::vector<MapOperand>& maps, const formats::GameFiles& game);

}  // namespace bspc

#pragma once

// Which brushes a map of Quake's kin has: fewer than its file where layers are omitted, and more where it has prefabs.

#include <string_view>
#include <vector>

#include "formats/game_files.hpp"
#include "input/faults.hpp"

namespace bspc {

/// Empties the layers that TrenchBroom marks "Omit from export". Each of their entities becomes an empty `func_group`,
/// so that the others keep their numbers.
void remove_omitted_layers(formats::Map& map);

/// Gives each `misc_external_map` the primitives of its prefab, in their place, and the class that it asks for. `name`
/// is the map's path within `files`. Returns false, with an error, if a prefab cannot be placed.
bool place_prefabs(formats::Map& map, std::string_view name, const formats::GameFiles* files,
                   decl::Diagnostics& diagnostics);

/// The files that the map's `misc_external_map` entities name, without those that are missing.
std::vector<const formats::GameFile*> prefabs_of(const formats::Map& map, std::string_view name,
                                                 const formats::GameFiles& files);

}  // namespace bspc

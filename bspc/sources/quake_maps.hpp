#pragma once

// What the maps of Quake and Quake 3 have that Doom 3's lack.

#include <optional>

#include "decl/library.hpp"
#include "faults.hpp"

namespace formats {
class GameFiles;
}

namespace bspc {

/// Whether the entity only sorts some of the world's brushes: an editor's group or layer, or detail.
bool is_part_of_world(const formats::Map& map, int entity);

/// The map in the terms that the stages know, or nothing if it already is. Textures are measured in repeats, origin
/// brushes have become `origin` keys, and the brushes of detail entities are marked.
std::optional<formats::Map> in_doom3_terms(const formats::Map& map, const decl::Library& library,
                                           const formats::GameFiles* files, Faults& faults);

}  // namespace bspc

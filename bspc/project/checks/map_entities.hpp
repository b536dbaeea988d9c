#pragma once

// What a map's entities refer to, and whether it is there. None of this compiles any geometry, or reads the map's file.

#include <cstdint>
#include <string>
#include <vector>

#include "decl/references.hpp"
#include "formats/game_files.hpp"
#include "formats/map.hpp"

namespace bspc {

/// The game that a map belongs to.
struct MapGame {
    const decl::Library& library;
    const formats::GameFiles& files;
    /// The map's path within `files`, such as `maps/a.map`, by which its script and its editor's classes are found.
    std::string map_name;
};

struct MapReference {
    decl::Referent referent = decl::Referent::nothing;
    /// A face's material has its `textures/` even where the map leaves that out.
    std::string name;
    /// Where the name is written, without quotes.
    decl::Span span;
    int entity = 0;
    /// It is the entity's own name, to which others refer.
    bool is_definition = false;
};

/// Every name that the map writes, in its keys and on its faces and patches, in the order of the text.
std::vector<MapReference> list_references(const formats::Map& map, const MapGame& game);

/// What to do about a missing class, declaration or file that many entities name.
enum class Repeats : std::uint8_t {
    each,   ///< Report it at each.
    first,  ///< Report it at the first. Its fix covers them all.
};

/// The faults of the entities' keys, inherited ones included, and of the editor's files that describe their classes.
/// The materials of faces are left to the compile.
decl::Diagnostics check_entities(const formats::Map& map, const MapGame& game, Repeats repeats = Repeats::each);

}  // namespace bspc

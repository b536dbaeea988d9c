#pragma once

// What RBDOOM-3-BFG does to a map as it reads it.

#include "sources/input.hpp"

namespace bspc {

/// An entity in one of TrenchBroom's groups gets a new name if it has none, or shares one, and a light there may give
/// its colour from 0 to 255. Textures lose the `*` or `+` that Quake's names start with.
void mend_trenchbroom_names(formats::Map& map);

/// The `_extra_ents.map` of the map of that name. Nothing if it has none, or with an error if it cannot be read.
std::optional<formats::Map> read_extra_entities(std::string_view map_name, const formats::GameFiles& files,
                                                decl::Diagnostics& diagnostics);

}  // namespace bspc

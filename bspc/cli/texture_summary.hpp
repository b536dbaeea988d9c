#pragma once

// What `bspc info` says of a map's textures.

#include <iosfwd>

#include "formats/bmap.hpp"
#include "project/json.hpp"

namespace bspc::cli {

/// Adds `texture_memory` and `texture_list`.
void add_texture_summary(const bmap::Map& map, Json& json);

void print_texture_summary(const bmap::Map& map, std::ostream& out);

}  // namespace bspc::cli

#pragma once

#include <set>

#include "base/stage_log.hpp"
#include "formats/bmap.hpp"
#include "input/materials.hpp"

namespace bspc {

/// Bakes the images of the map's materials into it, and then the texture table. The map must be otherwise finished.
/// Returns the names of the files that each texture was made from.
std::vector<std::set<std::string>> add_textures(bmap::Map& map, const Materials& materials,
                                                const decl::Library& library, const CompileOptions& options,
                                                decl::Diagnostics& diagnostics, StageLog& log);

}  // namespace bspc

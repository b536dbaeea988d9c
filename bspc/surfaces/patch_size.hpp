#pragma once

#include "formats/map.hpp"

namespace bspc {

/// At least as many vertices as Patch::make() gives it, found without cutting it.
double most_vertices_of(const formats::MapPatch& source);

}  // namespace bspc

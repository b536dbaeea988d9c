#pragma once

#include <span>

#include "project/checks/map_entities.hpp"

namespace bspc {

/// Gives each of a compile's faults about a misspelt material on a face the fix that mends all such faces.
void add_material_fixes(const formats::Map& map, const MapGame& game, std::span<decl::Diagnostic> faults);

}  // namespace bspc

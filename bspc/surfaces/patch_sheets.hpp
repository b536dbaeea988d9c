#pragma once

#include <vector>

#include "sources/model_sources.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

/// The visible parts of the model's patches. Neighbouring triangles that are flat and shaded alike share sheets.
/// Discrete patches get the odd numbers. Patches that are invalid or have no area are reported and left out.
std::vector<Sheet> patch_sheets(const ModelSource& model, const Materials& materials, const AreaTree& tree,
                                Faults& faults);

}  // namespace bspc

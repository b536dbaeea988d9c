#pragma once

#include <vector>

#include "brushes/brushes.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

/// The visible parts of the brushes' sides. Sides that share a plane, a material and a texture projection share sheets.
/// Discrete sides get the even numbers from 2 up.
std::vector<Sheet> brush_sheets(const Brushes& brushes, const Materials& materials, const AreaTree& tree);

}  // namespace bspc

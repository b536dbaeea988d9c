#pragma once

#include <array>
#include <string>

#include "formats/model.hpp"

namespace bspc {

/// A box between two corners, to stand in for a model that cannot be loaded. Each face shows the whole image.
formats::Model placeholder_box(const std::array<float, 3>& low, const std::array<float, 3>& high, std::string material);

}  // namespace bspc

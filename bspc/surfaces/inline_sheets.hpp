#pragma once

#include <vector>

#include "objects/scene.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

/// The visible parts of the models that go into the world. Discrete parts get numbers from 2^31 up.
std::vector<Sheet> inline_sheets(const Scene& scene, const Materials& materials, const AreaTree& tree);

}  // namespace bspc

#pragma once

#include <span>

#include "decl/image.hpp"
#include "textures/texels.hpp"

namespace bspc::textures {

/// One function of an image program, on the values as they are stored. The result has the first input's size. Inputs
/// are all flat or all cubes, and there are as many of them and of the numbers as the function takes.
Faces apply_function(decl::ImageFunction function, std::vector<Faces> inputs, std::span<const float> numbers);

}  // namespace bspc::textures

#pragma once

#include <array>
#include <string_view>

#include "formats/bmap.hpp"
#include "sources/entity_keys.hpp"

namespace bspc {

using Axes = std::array<bmap::Vector, 3>;

/// From the matrix where the entity has it, and otherwise from `angle`.
Axes axes_of(const EntityKeys& keys, std::string_view matrix_key);

/// The same for a model, which may also have `angles` and a `modelscale`.
Axes model_axes_of(const EntityKeys& keys, bool rotation_beats_scale);

/// `_color`, and then `shaderParm3` onward.
template <std::size_t N>
std::array<float, N> parameters_of(const EntityKeys& keys);

}  // namespace bspc

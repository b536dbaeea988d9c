#pragma once

// q3map2's `_remap` keys, which replace the shaders of one model.

#include <vector>

#include "decl/skin.hpp"
#include "formats/model.hpp"
#include "input/faults.hpp"

namespace bspc {

/// The pairs that the entity's keys give as "FROM;TO". A key that is not of that form is reported.
std::vector<decl::Skin::Remap> read_remaps(int entity, Faults& faults);

/// Adds what the pairs make of each of the model's materials. FROM is the end of a name, and the longest that fits
/// applies. `*` fits all the others.
void add_remaps(std::span<const decl::Skin::Remap> remaps, const formats::Model& model, decl::Skin& skin);

}  // namespace bspc

#pragma once

// Reads the arguments of those keywords of a material or a stage that have no field of their own.

#include "formats/bmap_properties.hpp"

namespace renderer {

using bmap::find_property;
using bmap::has_property;

/// Empty if the property is null, or has no such argument.
std::string_view word_of(const bmap::Map& map, const bmap::Property* property, std::size_t argument = 0);

/// 0 if it has no such argument, or that is no constant.
float number_of(const bmap::Map& map, const bmap::Property& property, std::size_t argument);

}  // namespace renderer

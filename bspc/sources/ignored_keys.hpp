#pragma once

#include "faults.hpp"

namespace bspc {

/// Warns of the keys, classes and textures by which the compilers of Quake and its kin change geometry, and bspc does
/// not. Each kind is reported once, at its first use.
void report_ignored_keys(const formats::Map& map, Faults& faults);

}  // namespace bspc

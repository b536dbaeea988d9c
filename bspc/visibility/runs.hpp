#pragma once

// Sets of chunks as runs of numbers. Near chunks have near numbers, so there are far fewer runs than members.

#include <cstdint>
#include <span>
#include <vector>

#include "formats/bmap.hpp"

namespace bspc {

/// Ascending, with a gap between each run and the next.
using Runs = std::vector<bmap::Range>;

/// The numbers may be in any order, and repeat.
Runs to_runs(std::span<const std::uint32_t> numbers);

Runs union_of(const Runs& a, const Runs& b);
Runs intersection_of(const Runs& a, const Runs& b);

/// Row i of the result holds j where row j of the square table holds i.
std::vector<Runs> transposed(std::span<const Runs> table);

}  // namespace bspc

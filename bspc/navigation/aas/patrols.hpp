#pragma once

#include "navigation/aas/aas.hpp"

namespace bspc::aas {

/// Reports each AI of the size that has no floor, and each patrol point that its AI cannot reach. Adds their trails and
/// the size's floors to the plan. `elevators` holds the stops of each.
void check_patrols(const BuiltAas& built, const formats::Map& map, std::span<const std::vector<Vec3>> elevators,
                   Plan& plan, Context& context);

}  // namespace bspc::aas

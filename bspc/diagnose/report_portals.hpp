#pragma once

#include <vector>

#include "areas/area_portals.hpp"
#include "areas/seal.hpp"
#include "diagnose/trail.hpp"

namespace bspc {

/// Says why each unused portal separates nothing, and which of the used ones overlap. The seal has been flooded.
std::vector<Trail> report_portals(const AreaPortals& portals, const Seal& seal, Faults& faults);

}  // namespace bspc

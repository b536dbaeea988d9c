#pragma once

#include <span>
#include <vector>

#include "areas/area_portals.hpp"
#include "surfaces/sheet.hpp"

namespace bspc {

/// The opening of each portal, seen from both its areas.
std::vector<Sheet> portal_sheets(std::span<const AreaPortal> portals, MaterialId material);

}  // namespace bspc

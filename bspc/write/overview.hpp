#pragma once

#include "formats/image.hpp"
#include "space/world_space.hpp"
#include "write/overview_landscape.hpp"

namespace bspc {

/// North (+y) is at the top. Each area has a colour and its number, and is lighter where its floor is higher;
/// where several lie one above another, the smallest shows. Portals are white, faulty ones orange, and leaks red.
/// A terrain shows as its relief, with its roads, plots and crossings.
formats::Image draw_overview(const Plan& plan, const Relief& relief = {});

/// Whether draw_overview() drew it, going by the colour of its margin.
bool is_overview(const formats::Image& image);

}  // namespace bspc

#pragma once

// The warnings about what could not be built as it was declared.

#include "towns/country.hpp"

namespace bspc::towns {

void report_missing_plots(std::span<const TownSite> sites, std::span<const GrownTown> towns, const Land& land,
                          Faults& faults);

/// Each place where a road passes over ground that is not open, with the misc_bridge that would span it.
void report_crossings(const Country& country, const Land& land, Faults& faults);

void report_steep_places(const Country& country, const Land& land, Faults& faults);

}  // namespace bspc::towns

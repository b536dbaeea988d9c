#pragma once

#include "towns/country.hpp"

namespace bspc::towns {

/// Joins each destination to its neighbours by graded roads. Nothing if one cannot be reached, which is an error.
std::optional<Country> join_by_roads(const Country& country, const Land& land, Faults& faults);

}  // namespace bspc::towns

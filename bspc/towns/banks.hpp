#pragma once

#include "towns/road_bed.hpp"

namespace bspc::towns {

/// Gives the points their elevations, which simplifying is then to keep, and joins them to the ground round them by
/// cuttings and embankments that are `bank` steeper than that ground, in each unit. Foundations and the rims of holes
/// stay as they are.
void cut_into(HeightField& field, const Elevations& elevations, double bank);

}  // namespace bspc::towns

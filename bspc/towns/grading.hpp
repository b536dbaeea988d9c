#pragma once

#include <vector>

#include "towns/road_bed.hpp"

namespace bspc::towns {

/// A part of a road bed that fixed heights have left too steep.
struct SteepPlace {
    /// That of the steepest point.
    std::uint32_t offset = 0;
    /// In each unit.
    double rise = 0;
};

/// Changes the heights that are not fixed until no triangle of the bed rises by more than `gradient` in any direction,
/// whichever way its cells are divided. Returns the steepest place of each connected part in which that cannot be done.
std::vector<SteepPlace> grade(RoadBed& bed, const Vec2& cell_size, double gradient);

/// The same for a bed that is all but graded already.
std::vector<SteepPlace> ease(RoadBed& bed, const Vec2& cell_size, double gradient);

}  // namespace bspc::towns

#pragma once

#include "decl/agent.hpp"

namespace bspc {

/// How finely a level is sampled for one agent, and that agent's size in those cells.
struct WalkGrid {
    /// In units. Both are multiples of a sixteenth, so that floats hold every corner exactly and tiles meet.
    float cell_size = 0;
    float cell_height = 0;
    int radius = 0;
    int height = 0;
    int step = 0;
    /// Of the normal of a floor that it can walk on.
    float least_normal_z = 0;

    /// The cells round a tile that are sampled with it, so that it agrees with its neighbours along their edges.
    [[nodiscard]] int border() const { return radius + 3; }
};

/// The finest that can span so many units of height. Recast has 13 bits for that.
WalkGrid grid_for(const decl::Agent& agent, double height_spanned = 0);

}  // namespace bspc

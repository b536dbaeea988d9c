#pragma once

#include <optional>

#include "terrain/ground.hpp"
#include "visibility/visibility.hpp"

namespace bspc {

/// Takes out the pairs that are further apart than the far distance, and those that are outdoors on one ground and that
/// its hills part.
VisibilityTable without_hidden_outdoors(VisibilityTable table, const Chunks& chunks, const Grounds& grounds,
                                        std::optional<double> far_distance, const VisibilityEffort& effort);

}  // namespace bspc

#pragma once

#include <optional>
#include <vector>

#include "chunks/chunks.hpp"
#include "terrain/ground.hpp"
#include "visibility/runs.hpp"

namespace bspc {

/// Takes out of a symmetric table the pairs that are further apart than the far distance, and those that are outdoors
/// on one ground and that its hills part. See Hills for `depth`.
std::vector<Runs> without_hidden_outdoors(std::vector<Runs> rows, const Chunks& chunks, const Grounds& grounds,
                                          std::optional<double> far_distance, int depth);

}  // namespace bspc

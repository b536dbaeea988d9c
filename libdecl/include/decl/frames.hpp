#pragma once

#include <cstddef>

#include "decl/expression.hpp"

namespace decl {

/// For a stage that is one of `count` frames, shown in turn at `rate` frames a second: holds while it is that frame's
/// turn and the stage's own `condition` holds.
Expression frame_condition(const Expression& condition, std::size_t frame, std::size_t count, float rate);

}  // namespace decl

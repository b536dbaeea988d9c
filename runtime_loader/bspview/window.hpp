#pragma once

#include <iosfwd>

#include "bspview/viewer.hpp"

namespace bspview {

/// Shows the map until the window is closed, or the news that it follows ends. Throws Failure for a map that cannot be
/// opened, and std::runtime_error if there is no display or no OpenGL.
void run_window(Options options, std::ostream& out, std::ostream& err);

}  // namespace bspview

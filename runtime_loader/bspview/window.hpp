#pragma once

#include <iosfwd>

#include "bspview/viewer.hpp"

namespace bspview {

/// Shows the map until the window is closed. Throws std::runtime_error if there is no display or no OpenGL.
void run_window(const Options& options, OpenMap map, std::ostream& out, std::ostream& err);

}  // namespace bspview

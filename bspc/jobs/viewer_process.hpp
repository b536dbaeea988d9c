#pragma once

#include <string>
#include <vector>

#include "platform/child_process.hpp"

namespace bspc {

/// Starts the bspview that lies beside this program. It ends when its standard input closes, so it does not outlive
/// this program even if that is killed. Throws FileError.
platform::ChildProcess start_viewer(std::vector<std::string> arguments);

}  // namespace bspc

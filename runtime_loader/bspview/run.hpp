#pragma once

#include <iosfwd>
#include <span>
#include <string>

namespace bspview {

/// The whole program. Returns 0 when done, 1 if a file or GL failed, and 2 for a wrong command.
int run(std::span<const std::string> arguments, std::ostream& out, std::ostream& err);

}  // namespace bspview

#pragma once

#include "project/workspace.hpp"

namespace bspc {

/// Reports every fault of the declaration files and maps that the operands name or hold. A map gets all that compiling
/// it to a .proc would report, and nothing is written. Returns how many files were checked.
std::size_t check(Workspace& workspace, std::span<const std::string> operands);

}  // namespace bspc

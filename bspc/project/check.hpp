#pragma once

#include "project/workspace.hpp"

namespace bspc {

/// Reports every fault of the declaration files and maps that the operands name or hold. A map gets those of its
/// entities, and all that compiling it would report. Nothing is written. Returns how many files were checked.
std::size_t check(Workspace& workspace, std::span<const std::string> operands);

}  // namespace bspc

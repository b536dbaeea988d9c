#pragma once

#include "jobs/job.hpp"

namespace bspc {

/// A rough .bmap of a map that did not compile, in which its faults can be seen: it may leak, and has no visibility
/// table or baked light. Empty if the map cannot be read, or has a fault that leaves no geometry. Reports nothing.
std::string compile_draft(Workspace& workspace, const Job& job);

}  // namespace bspc

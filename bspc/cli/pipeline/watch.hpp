#pragma once

#include "cli/pipeline/job.hpp"

namespace bspc::cli {

/// Compiles the maps, and again whenever one would come out differently, until SIGINT or SIGTERM. Prints each round's
/// report itself. Throws UsageError only in the first round.
void watch(const Invocation& invocation, std::span<const std::string> operands, const DmapWords& words);

}  // namespace bspc::cli

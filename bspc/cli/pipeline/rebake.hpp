#pragma once

#include <map>
#include <set>

#include "cli/pipeline/job.hpp"

namespace bspc::cli {

/// What a watch carries from one round to the next.
struct Memory {
    /// By key_of() the job, failed ones too.
    std::map<Hash, Receipt> receipts;
    /// The files and folders that the last round depended on.
    std::set<std::filesystem::path> inputs;
    /// Whether the last round has a compile to tell of.
    bool has_news = false;
};

/// Compiles those of the operands' maps that are out of date, and goes on past one that fails. With `memory`, nothing
/// is said of a map that is as the last round left it.
void rebake(Invocation& invocation, std::span<const std::string> operands, const DmapWords& words, Memory* memory);

}  // namespace bspc::cli

#pragma once

// The files that an engine loads along with a .proc, or in place of the map, and that a new .proc leaves stale.

#include "jobs/job.hpp"

namespace bspc {

/// Whether the dialect's engine would load a file at this path in place of a map.
bool would_hide_a_map(const std::filesystem::path& path, const Settings& settings);

/// Throws UsageError if would_hide_a_map().
void refuse_to_hide_a_map(const std::filesystem::path& path, const Settings& settings);

/// For `bspc dmap`, removes what the engine's own dmap would. Warns of each file that is left and would keep the engine
/// from running the new level. `checksum` is the map's, where it is known.
decl::Diagnostics update_engine_files(const Job& job, const formats::GameFiles& game,
                                      std::optional<std::uint32_t> checksum, bool is_proc_new);

}  // namespace bspc

#pragma once

// The files that an engine loads along with a .proc, or in place of the map, and that a compile leaves stale.

#include "jobs/job.hpp"

namespace bspc {

/// Whether the dialect's engine would load a file at this path in place of a map.
bool would_hide_a_map(const std::filesystem::path& path, const Settings& settings);

/// Throws UsageError if would_hide_a_map().
void refuse_to_hide_a_map(const std::filesystem::path& path, const Settings& settings);

/// After a compile that succeeded, removes the .aas of each size that now has none and, for `bspc dmap`, what the
/// engine's own dmap would. Warns of each file that is left and would keep the engine from running the new level.
/// `is_new` is false where the outputs were up to date.
decl::Diagnostics update_engine_files(const Job& job, const formats::GameFiles& game, const CompileRecord& record,
                                      bool is_new);

}  // namespace bspc

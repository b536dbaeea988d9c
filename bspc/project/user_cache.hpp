#pragma once

// The cache that the commands use: in the user's home, unless the command line names another folder.

#include <memory>

#include "bspc/cache.hpp"
#include "project/report.hpp"

namespace bspc {

/// Nothing where the user has no home.
std::optional<std::filesystem::path> cache_folder(const Settings& settings);

/// Null where there is to be none.
std::unique_ptr<Cache> open_cache(const Settings& settings);

/// Trims it, and reports if it could not be written.
void close_cache(Cache* cache, const Settings& settings, Report& report);

}  // namespace bspc

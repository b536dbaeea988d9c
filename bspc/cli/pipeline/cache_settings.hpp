#pragma once

#include <filesystem>
#include <memory>

#include "bspc/cache.hpp"
#include "cli/report/report.hpp"

namespace bspc::cli {

inline constexpr Option kNoCacheOption{"no-cache", Option::Kind::flag, "", "neither read nor write the cache"};
inline constexpr Option kCacheDirOption{"cache-dir", Option::Kind::path, "DIR",
                                        "where the cache is; $XDG_CACHE_HOME/bspc by default"};
inline constexpr Option kCacheSizeOption{"cache-size", Option::Kind::value, "MB",
                                         "how large the cache may grow; 2048 by default"};

/// Nothing where the user has no home.
std::optional<std::filesystem::path> cache_folder(const Settings& settings);

/// Null where there is to be none.
std::unique_ptr<Cache> open_cache(const Settings& settings);

/// Trims it, and reports if it could not be written.
void close_cache(Cache* cache, const Settings& settings, Report& report);

}  // namespace bspc::cli

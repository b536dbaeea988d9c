#include "project/user_cache.hpp"

#include "platform/environment.hpp"
#include "project/rules.hpp"

namespace bspc {

std::optional<std::filesystem::path> cache_folder(const Settings& settings) {
    if (settings.cache_dir) {
        return settings.cache_dir;
    }
    // The XDG Base Directory Specification has a relative path ignored.
    for (const std::filesystem::path& folder :
         {std::filesystem::path(platform::environment("XDG_CACHE_HOME")), platform::usual_cache_folder()}) {
        if (folder.is_absolute()) {
            return folder / "bspc";
        }
    }
    return std::nullopt;
}

std::unique_ptr<Cache> open_cache(const Settings& settings) {
    const auto megabytes = static_cast<std::uint64_t>(settings.cache_megabytes);
    const std::optional<std::filesystem::path> folder = cache_folder(settings);
    return folder && !settings.no_cache ? std::make_unique<Cache>(*folder, megabytes * 1'000'000) : nullptr;
}

void close_cache(Cache* cache, const Settings& settings, Report& report) {
    if (cache == nullptr) {
        return;
    }
    cache->trim();
    if (const std::optional<std::string> fault = cache->take_fault()) {
        decl::Diagnostics note;
        note.add(kCacheUnusable, cache->folder().string(),
                 "nothing is kept for the next compile (" + *fault + "); give another --cache-dir, or --no-cache");
        report.add(std::move(note), settings);
    }
}

}  // namespace bspc

#include "lsp/disk_watch.hpp"

#include <utility>
#include "platform/files.hpp"

namespace bspc::lsp {
namespace {

/// Returns 0 for what is no folder.
std::size_t hash_of_names(const std::filesystem::path& folder) {
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
        return 0;
    }
    std::string names;
    for (const std::filesystem::path& path : formats::files_in(folder)) {
        const std::string name = path.filename().string();
        if (!name.starts_with('.') && !name.ends_with('~') && !name.ends_with('#')) {
            names.append(name).append("/");
        }
    }
    return std::hash<std::string>{}(names) | 1U;
}

}  // namespace

void DiskWatch::add(const std::filesystem::path& path) {
    if (seen_.contains(path)) {
        return;
    }
    Seen& seen = seen_[path] = {formats::stamp_of(path), hash_of_names(path)};
    const auto written = platform::write_time(path);
    seen.is_late = written > start_ && written <= std::filesystem::file_time_type::clock::now();
}

std::vector<std::filesystem::path> DiskWatch::take_changes() {
    std::vector<std::filesystem::path> changed;
    for (auto& [path, seen] : seen_) {
        const formats::FileStamp stamp = formats::stamp_of(path);
        if (stamp != seen.stamp || seen.is_late) {
            const Seen old = std::exchange(seen, {stamp, hash_of_names(path)});
            if (old.is_late || seen.names == 0 || seen.names != old.names) {
                changed.push_back(path);
            }
        }
    }
    return changed;
}

}  // namespace bspc::lsp

#include "bspview/watch.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <utility>

namespace bspview {
namespace {

namespace fs = std::filesystem;

/// A copy that keeps the old time and size still changes the inode, or the time of its status.
std::string stamp_of_file(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return "";
    }
    return fmt::format("{} {} {} {};", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

std::string stamp_of(const fs::path& path) {
    std::string stamp = stamp_of_file(path);
    std::error_code error;
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        stamp += stamp_of_file(entry->path());
    }
    return stamp;
}

}  // namespace

Watch::Watch(fs::path path, bool has_been_read)
    : path_(std::move(path)), stamp_(has_been_read ? stamp_of(path_) : "") {}

bool Watch::has_changed() {
    const std::string before = std::exchange(stamp_, stamp_of(path_));
    return before != stamp_;
}

}  // namespace bspview

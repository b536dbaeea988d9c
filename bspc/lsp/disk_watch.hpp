#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "formats/files.hpp"

namespace bspc::lsp {

/// Finds which of some files and folders have changed. It asks the disk, since not every editor tells.
class DiskWatch {
public:
    /// The path need not exist. It may have been read at any time since this object was made, so it counts as changed
    /// if it has been written since then.
    void add(const std::filesystem::path& path);

    /// Those that have changed since the last call. A folder changes only when a name in it comes or goes, and editors'
    /// swap and backup files do not count.
    std::vector<std::filesystem::path> take_changes();

private:
    struct Seen {
        formats::FileStamp stamp{};
        std::size_t names = 0;  ///< A hash of what is in a folder.
        bool is_late = false;
    };

    std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
    std::map<std::filesystem::path, Seen> seen_;
};

}  // namespace bspc::lsp

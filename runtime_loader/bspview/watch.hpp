#pragma once

#include <utility>
#include <vector>

#include "formats/files.hpp"

namespace bspview {

/// Notices when a file, or any file in a folder, is written, replaced, made or removed.
class Watch {
public:
    /// What has not been read yet counts as changed if it exists.
    explicit Watch(std::filesystem::path path, bool has_been_read = true) : path_(std::move(path)) {
        if (has_been_read) {
            has_changed();
        }
    }

    /// Since it was made, or last asked.
    bool has_changed() {
        std::vector stamps{formats::stamp_of(path_)};
        for (const std::filesystem::path& file : formats::files_in(path_)) {
            stamps.push_back(formats::stamp_of(file));
        }
        return std::exchange(stamps_, stamps) != stamps;
    }

private:
    std::filesystem::path path_;
    std::vector<formats::FileStamp> stamps_{formats::FileStamp{}};
};

}  // namespace bspview

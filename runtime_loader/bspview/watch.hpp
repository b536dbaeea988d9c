#pragma once

#include <filesystem>
#include <string>

namespace bspview {

/// Notices when a file, or any file in a folder, is written, replaced, made or removed.
class Watch {
public:
    /// What has not been read yet counts as changed if it exists.
    explicit Watch(std::filesystem::path path, bool has_been_read = true);

    /// Since it was made, or last asked.
    bool has_changed();

private:
    std::filesystem::path path_;
    std::string stamp_;
};

}  // namespace bspview

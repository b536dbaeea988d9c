#pragma once

#include <filesystem>
#include <string_view>

namespace platform {

/// A new folder among the user's temporary files. It is removed with this object, with all that it holds.
class TemporaryFolder {
public:
    /// Its name starts with the prefix. Throws std::system_error.
    explicit TemporaryFolder(std::string_view prefix);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace platform

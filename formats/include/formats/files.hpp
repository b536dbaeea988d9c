#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace formats {

/// A file could not be read or written. what() says which of the two and why, but does not repeat the path.
class FileError : public std::runtime_error {
public:
    FileError(std::filesystem::path path, const std::string& reason);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Throws FileError, also for a file too large for a decl::Source.
std::string read_file(const std::filesystem::path& path);

/// Writes under a temporary name and renames, so that the old file stays whole if this fails or is killed. Makes any
/// missing folders, and follows a link. Throws FileError.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace formats

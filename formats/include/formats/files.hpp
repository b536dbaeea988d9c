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

/// Throws FileError, also for a file that is larger than the limit for its type.
std::string read_file(const std::filesystem::path& path);

/// A file that has been written in full, but has yet to take the old one's place. Until it does, a failure or a kill
/// leaves the old one whole. Where the file system has unnamed files, as Linux's local ones do, it leaves nothing else.
class PendingFile {
public:
    /// Makes any missing folders, and follows a link. A device or a pipe is written to at once. Throws FileError.
    PendingFile(std::filesystem::path path, std::string_view bytes);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Throws FileError.
    void commit();

private:
    void write(std::string_view bytes);
    void discard();
    void expect(bool has_worked);

    std::filesystem::path path_;
    std::filesystem::path target_;     ///< Where the path leads. Empty for a device or a pipe.
    std::filesystem::path temporary_;  ///< Empty while it has no name.
    int descriptor_ = -1;
};

/// A PendingFile that is committed at once.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace formats

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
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

/// At most the first `count` bytes, or none if the file cannot be read.
std::string read_head(const std::filesystem::path& path, std::size_t count);

/// A file that has been written in full under a temporary name, but has yet to take the old one's place. Until it does,
/// a failure or a kill leaves the old one whole.
class PendingFile {
public:
    /// Makes any missing folders. A link at the path is replaced, and its target is left alone. A stream is written to
    /// at once. Throws FileError.
    PendingFile(std::filesystem::path path, std::string_view bytes);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Throws FileError.
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path temporary_;  ///< Empty for a stream, and once it is committed.
};

/// A PendingFile that is committed at once.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

/// If this is the name of a PendingFile's temporary file, the path of the file that it was to replace.
std::optional<std::filesystem::path> output_of_temporary(const std::filesystem::path& path);

/// Removes what killed processes left while they were writing this file.
void remove_temporaries_of(const std::filesystem::path& output);

/// Whether it is a device, a pipe, or one of the system's names for an open file, such as /dev/stdout.
bool is_stream(const std::filesystem::path& path);

/// An absolute path with its links left as they are, and with no `.`, `..` or slash at its end.
std::filesystem::path as_spelt(const std::filesystem::path& path);

/// An absolute path with no links in it, which is the same for every way of naming a file. The file need not exist.
std::filesystem::path identity_of(const std::filesystem::path& path);

/// Whether the path is the folder or lies within it, going by their spelling.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Whether any part of a relative path starts with a dot, as `.git/config` does.
bool is_hidden(const std::filesystem::path& name);

/// Whether a link's target is outside all of these folders, or is hidden within them.
bool leads_out_of(const std::filesystem::path& link, std::span<const std::filesystem::path> folders);

/// All that is directly in a folder. Empty if the folder cannot be read.
std::set<std::filesystem::path> files_in(const std::filesystem::path& folder);

/// Differs once a file or a folder has been written, replaced, made or removed. It is zeros where there is none.
using FileStamp = std::array<std::int64_t, 4>;
FileStamp stamp_of(const std::filesystem::path& path);

}  // namespace formats

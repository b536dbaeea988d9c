#pragma once

// What std::filesystem and <cstdio> do not do, or do wrongly on Windows.

#include <array>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace platform {

enum class Access : std::uint8_t { read, append, create_new };

/// For bytes, not text. The file may be replaced while it is open. Returns null, with errno set, if that fails.
std::FILE* open_file(const std::filesystem::path& path, Access access);

/// Renames a file over another in one step, even while the other is being read. Some of Windows' file systems need two
/// steps for that: there the old file is first moved to `aside`, or the call fails if `aside` is empty.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to,
                             const std::filesystem::path& aside);

/// Writes a new file with the owner and the permissions of `like`, and returns once the bytes are on the disk.
/// Throws std::system_error.
void write_durably(const std::filesystem::path& path, std::string_view bytes, const std::filesystem::path& like);

/// Hastens a folder's new names to the disk.
void flush_folder(const std::filesystem::path& folder);

/// Whether the file is not read-only, and the user may write to it.
bool is_writable(const std::filesystem::path& path);

/// Throws std::system_error.
std::uintmax_t count_hard_links(const std::filesystem::path& path);

/// An absolute path with no links in it. On Windows its names are in the case that they have on the disk.
std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error);

/// Whether it is a symbolic link or a junction.
bool is_link(const std::filesystem::path& path);
bool is_link(const std::filesystem::directory_entry& entry);

/// Whether it is a device, a pipe, or one of the system's names for an open file, such as /dev/stdout or NUL.
bool is_stream(const std::filesystem::path& path);

/// Differs once a file or a folder has been written, replaced, made or removed. It is zeros where there is none.
std::array<std::int64_t, 4> stamp_of(const std::filesystem::path& path);

/// These keep fractions of a second. Where there is no file, the time is the earliest, and none is set.
std::filesystem::file_time_type write_time(const std::filesystem::path& path);
void set_write_time(const std::filesystem::path& path, std::filesystem::file_time_type time);

}  // namespace platform

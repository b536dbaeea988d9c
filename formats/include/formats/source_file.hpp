#pragma once

#include <filesystem>
#include <string_view>

#include "formats/files.hpp"

namespace formats {

/// Gives a file that a user wrote new contents. After a power cut it has either the old or the new ones, in full.
/// It keeps its owner and its permissions, and a symbolic link at the path still leads to it.
///
/// Throws FileError, and changes nothing, if its stamp is no longer `as_read`, if it is read-only, or if it has other
/// hard links, which a new file would not share.
void replace_source_file(const std::filesystem::path& path, std::string_view bytes, const FileStamp& as_read);

}  // namespace formats

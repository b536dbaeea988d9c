#pragma once

#include <filesystem>

namespace formats {

/// A new name beside the file, which output_of_temporary() knows.
std::filesystem::path temporary_name_for(const std::filesystem::path& path);

}  // namespace formats

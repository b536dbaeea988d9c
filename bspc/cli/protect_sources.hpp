#pragma once

#include <filesystem>
#include <string_view>

namespace bspc::cli {

/// Throws UsageError if the file that an option would write is named like a map, a declaration file, an archive or
/// bspc.cfg. That happens when the option's value is forgotten, and it takes the first operand instead.
void protect_sources(std::string_view option, const std::filesystem::path& output);

}  // namespace bspc::cli

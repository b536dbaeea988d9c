#pragma once

// The few files that a map may name outside its game: Quake's editors keep texture wads anywhere on the disk.

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace formats {

/// Whether the name starts with `../` or `/`, and is that of a .wad, a palette.lmp or a pak0.pak.
bool may_be_outside(std::string_view name);

/// Looks for such a name from the folder, in any letter case. A link must lead to a file of one of those kinds too.
/// If there is no such file, adds the folder that would hold it to `places`.
std::optional<std::filesystem::path> find_outside(const std::filesystem::path& folder, std::string_view name,
                                                  std::vector<std::filesystem::path>& places);

}  // namespace formats

#pragma once

// The order in which the engines load the packages of a game folder.

#include <filesystem>
#include <span>
#include <vector>

#include "decl/diagnostics.hpp"

namespace formats {

/// Those that are loaded, the weakest first: each .pak, then each .pk3, .pk4 and .pk3dir by name, then the newest
/// version of each .dpk and .dpkdir, above what its DEPS file names.
std::vector<std::filesystem::path> in_load_order(std::span<const std::filesystem::path> packages);

/// Warns of each line of a DEPS file that none of these answers.
void report_missing_packages(std::span<const std::filesystem::path> loaded, decl::Diagnostics& diagnostics);

}  // namespace formats

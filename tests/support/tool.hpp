#pragma once

#include <string>
#include <vector>

#include "support/game_folder.hpp"

namespace support {

/// Runs a program of the machine that built the tests, such as its compiler, in that folder. This works under Wine too.
Outcome run_tool(const GameFolder& folder, const std::vector<std::string>& command);

/// A path as such a program spells it, which is without Wine's drive.
std::string path_for_tool(const std::filesystem::path& path);

/// Makes a symbolic link. Wine cannot, so there it is a link of Linux.
void make_link(const std::filesystem::path& target, const std::filesystem::path& link);

}  // namespace support

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/workspace.hpp"

namespace bspc {

struct InitResult {
    std::vector<std::filesystem::path> written;
    /// They were there already.
    std::vector<std::filesystem::path> kept;
    /// The settings of a new bspc.cfg, each with its reason.
    std::vector<std::string> choices;
    /// What is left for the user to do. A line that starts with spaces is a command.
    std::vector<std::string> steps;
};

/// Writes a game's bspc.cfg, and the other files that the command line asks for. Replaces no file and follows no link.
/// A file that cannot be written is reported to the workspace. Throws UsageError and FileError.
InitResult init_game(Workspace& workspace, const std::filesystem::path& folder);

}  // namespace bspc

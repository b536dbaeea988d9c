#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "project/workspace.hpp"

namespace bspc {

enum class Maps : std::uint8_t { unwanted, wanted };

/// The operands that belong to one game.
struct OperandGroup {
    const Settings* settings;
    std::map<std::filesystem::path, std::filesystem::path> files;  ///< As the user named them, by identity.
    std::set<std::filesystem::path> archives;                      ///< By identity.
    std::vector<std::filesystem::path> extra_layers;               ///< Archives that are to override the game folders.
    std::map<std::filesystem::path, std::filesystem::path> maps;   ///< As `files`.
    std::set<std::filesystem::path> named_maps;                    ///< Those that are operands themselves, by identity.
    decl::Diagnostics diagnostics;
};

/// Finds the declaration files, maps and archives that the operands name or hold, and sorts them by game.
std::vector<OperandGroup> group_operands(Workspace& workspace, std::span<const std::string> operands, Maps maps);

}  // namespace bspc

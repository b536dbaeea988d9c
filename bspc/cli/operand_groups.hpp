#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "cli/invocation.hpp"

namespace bspc::cli {

enum class Maps : std::uint8_t { unwanted, wanted };

/// The operands that belong to one game.
struct OperandGroup {
    const Settings* settings;
    std::map<std::filesystem::path, std::filesystem::path> files;  ///< As the user named them, by identity.
    std::set<std::filesystem::path> archives;                      ///< By identity.
    std::vector<std::filesystem::path> extra_layers;               ///< Archives that are to override the game folders.
    std::map<std::filesystem::path, std::filesystem::path> maps;   ///< As `files`.
    decl::Diagnostics diagnostics;
};

/// Finds the declaration files, maps and archives that the operands name or hold, and sorts them by game.
std::vector<OperandGroup> group_operands(Invocation& invocation, Maps maps);

/// Whether a file at this path within a game is a level: a .map in `maps`, but for editors' backups and prefabs.
bool is_level(const std::filesystem::path& name);

/// Whether the path is the folder or lies within it. Both are identities.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace bspc::cli

#pragma once

// Tells from a game's files what a bspc.cfg should say of it.

#include <filesystem>
#include <string>
#include <vector>

#include "formats/game_files.hpp"

namespace bspc {

struct DialectGuess {
    const decl::Dialect* dialect = nullptr;
    /// A clause, such as "the game has pak000.pk4".
    std::string reason;
};

/// `folders` are those that `files` were opened from.
DialectGuess guess_dialect(const std::vector<std::filesystem::path>& folders, const formats::GameFiles& files);

/// The folders beside a mod that its engine would load under it. A package needs none, since every command finds its
/// own.
std::vector<std::filesystem::path> find_base_games(const std::filesystem::path& mod);

/// Whether the folder holds what only the top of a game does, such as `maps/` or an archive.
bool is_top_of_game(const std::filesystem::path& folder);

}  // namespace bspc

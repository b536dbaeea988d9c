#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {

struct MapOperand {
    /// For one in an archive, the archive's path and then its name.
    std::filesystem::path path;
    /// Its path within its game, or else its file's name.
    std::string name;
    const Settings* settings = nullptr;
    bool is_packed = false;

    /// Throws FileError.
    [[nodiscard]] std::string read(const formats::GameFiles& game) const;
};

/// The maps that the operands name, each once. A folder stands for the levels in it, and a name that is not on disk is
/// looked for in the game folders. One that is nowhere is returned as it is, to fail when it is read.
std::vector<MapOperand> find_maps(Invocation& invocation, std::span<const std::string> operands);

/// The levels of a game, in all its folders and archives.
std::vector<MapOperand> levels_of(const formats::GameFiles& game, const Settings& settings);

/// The path within the last of the game folders that holds it, if one does.
std::optional<std::string> name_in_game(const std::filesystem::path& path, const Settings& settings);

}  // namespace bspc::cli

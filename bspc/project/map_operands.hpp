#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "formats/game_files.hpp"
#include "project/workspace.hpp"

namespace bspc {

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

MapOperand map_on_disk(const std::filesystem::path& path, const Settings& settings);
MapOperand map_in_game(const formats::GameFile& file, const Settings& settings);

/// The maps that the operands name, each once. A folder stands for the levels in it, and a name that is not on disk is
/// looked for in the game folders. One that is nowhere is returned as it is, to fail when it is read.
std::vector<MapOperand> find_maps(Workspace& workspace, std::span<const std::string> operands);

/// The map that dmap would take this name for: under `maps` in the game folders, in any letter case, or else where the
/// name itself leads. A name that ends in `.reg` is a region of a map.
std::filesystem::path find_dmap_operand(std::string name, const Settings& given);

}  // namespace bspc

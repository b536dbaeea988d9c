#pragma once

#include <functional>
#include <map>
#include <vector>

#include "decl/library.hpp"
#include "formats/game_files.hpp"
#include "project/map_operands.hpp"
#include "project/operand_groups.hpp"

namespace bspc {

/// One game's declarations, and which of its files the command was asked about.
struct DeclarationInputs {
    const Settings& settings;
    formats::GameFiles game;
    decl::Library library;
    std::vector<decl::FileId> files;
    std::vector<MapOperand> maps;
    /// Of each of `files` that is in no archive, by its name, from just before it was read.
    std::map<std::string, formats::FileStamp> stamps;
};

/// Takes the operands as files, folders and archives, sorts them by game, and loads and visits each game in turn.
/// Reports the operands that cannot be read.
void for_each_game(Workspace& workspace, std::span<const std::string> operands,
                   const std::function<void(DeclarationInputs&)>& visit, Maps maps = Maps::unwanted);

}  // namespace bspc

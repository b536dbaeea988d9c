#pragma once

#include <functional>
#include <vector>

#include "cli/operand_groups.hpp"
#include "decl/library.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {

/// One game's declarations, and which of its files the command was asked about.
struct DeclarationInputs {
    const Settings& settings;
    formats::GameFiles game;
    decl::Library library;
    std::vector<decl::FileId> files;
    std::vector<std::filesystem::path> maps;
    std::vector<const formats::GameFile*> packed_maps;
};

/// Takes the operands as files, folders and archives, sorts them by game, and loads and visits each game in turn.
/// Reports the operands that cannot be read.
void for_each_game(Invocation& invocation, const std::function<void(const DeclarationInputs&)>& visit,
                   Maps maps = Maps::unwanted);

}  // namespace bspc::cli

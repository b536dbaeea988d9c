#include <algorithm>

#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace formats {

std::vector<const GameFile*> declaration_files(const GameFiles& game, const decl::DeclFolder& folder,
                                               const decl::Dialect& dialect) {
    if (!folder.dialects.has(dialect.id)) {
        return {};
    }
    std::vector<const GameFile*> files = game.list(folder.name);
    std::erase_if(files, [&](const GameFile* file) { return decl::folder_for_file(file->name) != &folder; });
    if (dialect.later_game_loads_first) {
        std::ranges::stable_sort(files, std::greater(), &GameFile::layer);
    }
    return files;
}

decl::Library load_declarations(const GameFiles& game, const decl::Dialect& dialect, decl::Diagnostics& diagnostics) {
    decl::Library library(dialect, game.finder());
    for (const decl::DeclFolder& folder : decl::declaration_folders()) {
        for (const GameFile* file : declaration_files(game, folder, dialect)) {
            try {
                library.add(decl::Source(file->location.string(), game.read(*file)), folder.default_type);
            } catch (const FileError& error) {
                diagnostics.add(rules::kFileAccess, error.path().string(), error.what());
            }
        }
    }
    return library;
}

}  // namespace formats

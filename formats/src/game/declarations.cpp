#include <algorithm>
#include <map>
#include <sstream>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace formats {
namespace {

/// No engine reads it, so one that cannot be read counts as none.
std::string read_shader_list(const GameFiles& game) {
    try {
        const GameFile* list = game.find("scripts/shaderlist.txt");
        return list != nullptr ? game.read(*list) : "";
    } catch (const FileError&) {
        return "";
    }
}

/// q3map2 and the editors load only the files that the list names, in its order. So where two files have one shader,
/// a map was built and lit with the one in the list.
void put_listed_shaders_first(std::vector<const GameFile*>& files, const GameFiles& game) {
    std::map<std::string, std::size_t> ranks;
    std::istringstream lines(read_shader_list(game));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line.substr(0, line.find("//")));
        for (std::string word; words >> word;) {
            ranks.try_emplace(decl::canonical_name("scripts/" + word), ranks.size());
        }
    }
    std::ranges::stable_sort(files, {}, [&](const GameFile* file) {
        const auto listed = ranks.find(decl::canonical_name(file->name));
        return listed != ranks.end() ? listed->second : ranks.size();
    });
}

}  // namespace

std::vector<const GameFile*> declaration_files(const GameFiles& game, const decl::DeclFolder& folder,
                                               const decl::Dialect& dialect) {
    if (!folder.dialects.has(dialect.id)) {
        return {};
    }
    std::vector<const GameFile*> files = game.list(folder.name);
    std::erase_if(files, [&](const GameFile* file) { return decl::folder_for_file(file->name) != &folder; });
    if (folder.extension == ".shader" && files.size() > 1) {
        put_listed_shaders_first(files, game);
    }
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

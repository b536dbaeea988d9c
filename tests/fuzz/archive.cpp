// libzip reads the structure of a zip file. Ours are the names, the sizes, the limits, links, DEPS files and all of a
// .pak.

#include <tuple>

#include "formats/files.hpp"
#include "formats/game_files.hpp"
#include "fuzz/scratch.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

bool run(std::string_view input) {
    // The first bytes pick the format, and this name has its DEPS file read.
    scratch().write("archive/a_1.dpk", std::string(input));
    const std::filesystem::path folder = scratch().path() / "archive";
    decl::Diagnostics diagnostics;
    const formats::GameFiles game({&folder, 1}, diagnostics);
    bool is_whole = diagnostics.empty();
    for (const formats::GameFile* file : game.list_packed()) {
        require(game.find(file->name) == file, "a file is found by its name");
        require(!file->name.starts_with('/') && ("/" + file->name + "/").find("/../") == std::string::npos,
                "no name leads out of the game");
        try {
            std::ignore = game.read(*file);
        } catch (const formats::FileError&) {
            is_whole = false;
        }
    }
    return is_whole;
}

}  // namespace

const Target kArchive{"archive", run, mutate_bytes};

}  // namespace fuzz

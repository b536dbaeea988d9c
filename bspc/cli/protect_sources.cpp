#include "cli/protect_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/command.hpp"
#include "decl/text.hpp"
#include "decl/types.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {

void protect_sources(std::string_view option, const std::filesystem::path& output) {
    const std::string name = decl::to_lower(output.filename().string());
    constexpr std::array kEndings{".map", ".bmap", ".proc",    ".png",     ".tga", ".jpg",     ".jpeg",
                                  ".dds", ".lwo",  ".ase",     ".obj",     ".ogg", ".wav",     ".script",
                                  ".gui", ".mtl",  ".md5mesh", ".md5anim", ".cm",  "makefile", ".ninja"};
    if (std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); }) ||
        name == "bspc.cfg" || decl::folder_for_file(name) != nullptr || formats::is_archive(output)) {
        throw UsageError(fmt::format("--{} would write over '{}'; give it a file of its own", option, output.string()));
    }
}

}  // namespace bspc::cli

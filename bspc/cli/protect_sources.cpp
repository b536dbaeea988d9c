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
    constexpr std::array kExtensions{".map", ".bmap", ".proc", ".png", ".tga", ".jpg", ".jpeg",
                                     ".dds", ".lwo",  ".ase",  ".obj", ".ogg", ".wav"};
    if (std::ranges::any_of(kExtensions, [&](std::string_view extension) { return name.ends_with(extension); }) ||
        name == "bspc.cfg" || decl::folder_for_file(name) != nullptr || formats::is_archive(output)) {
        throw UsageError(fmt::format("--{} would write over '{}'; give it a file of its own", option, output.string()));
    }
}

}  // namespace bspc::cli

#include "cli/protect_sources.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "decl/text.hpp"
#include "decl/types.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {

void protect_sources(std::string_view option, const std::filesystem::path& output) {
    const std::string name = decl::to_lower(output.filename().string());
    if (name.ends_with(".map") || name == "bspc.cfg" || decl::folder_for_file(name) != nullptr ||
        formats::is_archive(output)) {
        throw UsageError(fmt::format("--{} would write over '{}'; give it a file of its own", option, output.string()));
    }
}

}  // namespace bspc::cli

#include "project/output_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "decl/text.hpp"
#include "decl/types.hpp"
#include "formats/game_files.hpp"
#include "formats/model.hpp"
#include "project/game_paths.hpp"
#include "write/overview.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// Enough of a file to tell its kind.
constexpr std::size_t kHeadBytes = 1 << 16;

bool head_contains(const fs::path& path, std::string_view part) {
    return formats::read_head(path, kHeadBytes).find(part) != std::string::npos;
}

bool is_bmap_file(const fs::path& path) {
    return path.extension() == ".bmap" || formats::read_head(path, 4) == "BMAP";
}

bool is_gltf_export(const fs::path& path) {
    // The document is sorted by key, so its accessors come before this.
    return formats::read_file(path).find(R"("generator":"bspc")") != std::string::npos;
}

bool is_overview_file(const fs::path& path) {
    const formats::ImageResult image = formats::read_image(path.string(), formats::read_file(path));
    return !image.faces.empty() && is_overview(image.faces.front());
}

bool is_report_file(const fs::path& path) {
    const std::string head = formats::read_head(path, kHeadBytes);
    return head.starts_with(R"({"map":)") || head.starts_with(R"({"maps":)");
}

/// Rules with no recipes, variables or comments.
bool is_depfile(const fs::path& path) {
    std::istringstream lines(formats::read_file(path));
    bool is_continued = false;
    for (std::string line; std::getline(lines, line); is_continued = line.ends_with(" \\")) {
        if (!is_continued && !line.ends_with(':') && !line.ends_with(": \\")) {
            return false;
        }
    }
    return true;
}

bool is_baseline_file(const fs::path& path) {
    return head_contains(path, R"("faults")") && head_contains(path, R"("version")");
}

bool is_pack_file(const fs::path& path) {
    return formats::is_made_archive(formats::read_head(path, kHeadBytes));
}

struct OutputRow {
    std::string_view option;
    std::string_view noun;
    /// The endings of kSourceEndings that this kind may have.
    std::string_view own_endings;
    bool (*is_own)(const fs::path&);
};

/// By OutputKind.
constexpr std::array kOutputRows{
    OutputRow{"output", "a compiled map", ".bmap", is_bmap_file},
    OutputRow{"output", "a .proc", ".proc", [](const fs::path& path) { return path.extension() == ".proc"; }},
    OutputRow{"output", "a glTF that bspc wrote", ".glb", is_gltf_export},
    OutputRow{"output", "a .cm", ".cm", [](const fs::path& path) { return path.extension() == ".cm"; }},
    OutputRow{"output", "an .aas", ".aas", is_aas_file},
    OutputRow{"overview", "an overview", ".png", is_overview_file},
    OutputRow{"report", "a compile's report", "", is_report_file},
    OutputRow{"depfile", "a depfile", "", is_depfile},
    OutputRow{"write-baseline", "a baseline", "", is_baseline_file},
    OutputRow{"output", "a pack that bspc made", ".pk3 .pk4 .dpk", is_pack_file},
};

/// An option whose value is forgotten takes the first operand instead. And a new file of one of these kinds would be
/// loaded by an engine or a build tool.
constexpr std::array kSourceEndings{
    ".map",     ".reg",     ".bmap",       ".proc", ".glb", ".gltf",    ".png", ".tga", ".jpg",  ".jpeg",  ".dds",
    ".ogg",     ".wav",     ".script",     ".gui",  ".mtl", ".md5mesh", ".cm",  ".pk3", ".pk4",  ".ninja", ".md5anim",
    "makefile", "bspc.cfg", "darkmod.txt", ".lin",  ".dpk", ".pak",     ".wad", ".lmp", ".webp", ".md3"};

/// A .glb may be a model or an output, so it is among kSourceEndings.
bool is_named_like_a_source(const fs::path& path, const OutputRow& row) {
    const std::string name = decl::to_lower(path.filename().string());
    return decl::folder_for_file(name) != nullptr || (formats::is_model_file(name) && !name.ends_with(".glb")) ||
           (is_aas_file(path) && row.own_endings != ".aas") ||
           std::ranges::any_of(kSourceEndings, [&](std::string_view ending) {
               return name.ends_with(ending) && row.own_endings.find(ending) == std::string_view::npos;
           });
}

}  // namespace

bool is_aas_file(const fs::path& path) {
    return decl::starts_with_ignoring_case(path.extension().string(), ".aas");
}

fs::path bmap_named_by(const fs::path& requested, const fs::path& map) {
    if (std::error_code ignored; !requested.has_filename() || fs::is_directory(requested, ignored)) {
        return requested / map.filename().replace_extension(".bmap");
    }
    const std::string extension = decl::to_lower(requested.extension().string());
    if (extension == ".map") {
        throw UsageError("-o names a .map file, but it is for the output");
    }
    const bool is_stem = extension.empty() || extension == ".proc" || extension == ".glb" || extension == ".lin" ||
                         extension == ".cm" || is_aas_file(requested);
    return is_stem && !formats::is_stream(requested) ? fs::path(requested).replace_extension(".bmap") : requested;
}

void guard_output(OutputKind kind, const fs::path& path, const Settings& settings) {
    const OutputRow& row = kOutputRows[static_cast<std::size_t>(kind)];
    if (is_named_like_a_source(path, row)) {
        throw UsageError(
            fmt::format("--{} would write over '{}'; give it a file of its own", row.option, path.string()));
    }
    if (leaves_the_game(path.parent_path(), settings)) {
        throw UsageError(fmt::format("cannot write '{}': {}", path.string(), kLinkRefusal));
    }
    // A link is replaced, which loses nothing. A pipe that came with the game would never take the bytes.
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(path, ignored);
    const bool is_foreign = fs::is_regular_file(status) ? fs::file_size(path, ignored) > 0 && !row.is_own(path)
                                                        : fs::is_other(status) && name_in_game(path, settings);
    const bool is_the_baseline =
        kind != OutputKind::baseline && settings.baseline && identity_of(*settings.baseline) == identity_of(path);
    if (is_foreign || is_the_baseline) {
        throw UsageError(fmt::format("'{}' is not {}, so it is not written over; remove it, or give --{} another name",
                                     path.string(), row.noun, row.option));
    }
}

}  // namespace bspc

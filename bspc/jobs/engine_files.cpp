#include "jobs/engine_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "decl/flags.hpp"
#include "decl/text.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;
using decl::DialectId;

enum class EngineUse : std::uint8_t {
    in_place_of_map,
    in_place_of_proc,  ///< Whatever its age.
    /// If its checksum is the map's. The sum leaves out the materials' definitions, so a stale file can pass.
    if_sum_matches,
};

struct EngineFile {
    std::string_view folder;  ///< Goes before the map's path in the game.
    std::string_view extension;
    decl::Flags<DialectId> dialects;
    EngineUse use;
    bool is_cleared_by_dmap;
};

// A .proc in the native dialect may be for any of the engines.
constexpr decl::Flags kClassicEngines{DialectId::native, DialectId::doom3, DialectId::darkmod};
constexpr decl::Flags kBfgEngines{DialectId::native, DialectId::bfg};
constexpr std::array kEngineFiles{
    EngineFile{"", ".reg", kClassicEngines, EngineUse::in_place_of_map, true},
    // RBDOOM-3-BFG never loads a region, but its dmap removes one.
    EngineFile{"", ".reg", {DialectId::bfg}, EngineUse::if_sum_matches, true},
    EngineFile{"", ".cm", kClassicEngines | kBfgEngines, EngineUse::if_sum_matches, true},
    EngineFile{"generated", ".bproc", kBfgEngines, EngineUse::in_place_of_proc, true},
    EngineFile{"generated", ".bcm", kBfgEngines, EngineUse::if_sum_matches, true},
    EngineFile{"", ".json", {DialectId::bfg}, EngineUse::in_place_of_map, false},
    EngineFile{"", ".glb", {DialectId::bfg}, EngineUse::in_place_of_map, false},
    EngineFile{"", ".gltf", {DialectId::bfg}, EngineUse::in_place_of_map, false},
};

/// The files in the path's folder that have its stem, in any letter case.
std::vector<fs::path> namesakes_of(const fs::path& path) {
    std::vector<fs::path> files;
    for (const fs::path& file : formats::files_in(path.parent_path())) {
        if (decl::equals_ignoring_case(file.stem().string(), path.stem().string())) {
            files.push_back(file);
        }
    }
    return files;
}

/// The second word of the header is the version, and the third the checksum.
std::optional<std::uint32_t> checksum_of_navigation(const std::string& head) {
    std::istringstream words(head);
    std::string kind;
    std::string version;
    std::uint32_t sum = 0;
    return words >> kind >> version >> sum ? std::optional(sum) : std::nullopt;
}

class EngineFiles {
public:
    EngineFiles(const Job& job, const formats::GameFiles& game)
        : job_(job),
          game_(game),
          proc_(std::ranges::find(job.outputs.files(), OutputKind::proc, &CompileOutputs::File::kind)->path),
          name_(name_in_game(proc_, job.settings())) {}

    void update(const EngineFile& kind, bool is_proc_new) {
        const bool matters = kind.use == EngineUse::in_place_of_map ||
                             (kind.use == EngineUse::in_place_of_proc && (is_proc_new || job_.words.is_dmap));
        for (const fs::path& file : on_disk(kind)) {
            if (identity_of(file) == identity_of(job_.map.path) && job_.map.path.extension() != ".map") {
                continue;
            }
            if (std::error_code error; kind.is_cleared_by_dmap && may_remove(file) && fs::remove(file, error)) {
                diagnostics_.add(kEngineFileRemoved, file.string(),
                                 "removed, so that the engine uses the level that was just compiled");
            } else if (matters) {
                warn(kind, file);
            }
        }
        // Those in archives and base games are not ours to remove.
        const fs::path name = kind.folder / fs::path(name_.value_or("")).replace_extension(kind.extension);
        if (const formats::GameFile* file = name_ && matters ? game_.find(name.generic_string()) : nullptr;
            file != nullptr && (file->archive || file->layer + 1 < job_.settings().game_folders.size()) &&
            identity_of(file->location.parent_path()) != identity_of(folder_of(kind).value_or(""))) {
            warn(kind, file->location);
        }
    }

    void check_navigation(std::optional<std::uint32_t> checksum) {
        constexpr std::size_t kHeaderBytes = 256;
        const auto is_navigation = [&](const fs::path& file) {
            return decl::starts_with_ignoring_case(file.extension().string(), ".aas") &&
                   decl::equals_ignoring_case(file.stem().string(), job_.map.path.stem().string());
        };
        std::map<std::string, fs::path> loose;
        for (const fs::path& place : {proc_, job_.map.path}) {
            for (const fs::path& file : namesakes_of(place)) {
                if (std::error_code ignored; is_navigation(file) && fs::is_regular_file(file, ignored) &&
                                             !leaves_the_game(file, job_.settings())) {
                    loose.emplace(decl::to_lower(file.extension().string()), file);
                }
            }
        }
        for (const auto& [extension, file] : loose) {
            std::error_code ignored;
            if (checksum) {
                compare(file, formats::read_head(file, kHeaderBytes), *checksum);
            } else if (fs::last_write_time(file, ignored) < fs::last_write_time(job_.map.path, ignored)) {
                warn_of_navigation(file, "this is older than the map, and if the brushes have changed");
            }
        }
        for (const formats::GameFile* file : game_.list(fs::path(job_.map.name).parent_path().generic_string())) {
            if (checksum && is_navigation(file->name) &&
                !loose.contains(decl::to_lower(file->location.extension().string()))) {
                compare(file->location, game_.read(*file).substr(0, kHeaderBytes), *checksum);
            }
        }
    }

    decl::Diagnostics take() { return std::move(diagnostics_); }

private:
    /// Beside the .proc, or at the same place under `generated` if the .proc lies at the map's path in some folder.
    [[nodiscard]] std::optional<fs::path> folder_of(const EngineFile& kind) const {
        if (kind.folder.empty()) {
            return proc_.parent_path();
        }
        const fs::path within = fs::path(name_.value_or(job_.map.name)).parent_path();
        fs::path root = proc_.parent_path();
        for (auto part = within.begin(); part != within.end(); ++part) {
            root /= "..";
        }
        if (identity_of((root / within).lexically_normal()) != identity_of(proc_.parent_path())) {
            return std::nullopt;
        }
        return (root / kind.folder / within).lexically_normal();
    }

    [[nodiscard]] std::vector<fs::path> on_disk(const EngineFile& kind) const {
        const std::optional<fs::path> folder = folder_of(kind);
        std::vector<fs::path> files = folder ? namesakes_of(*folder / proc_.filename()) : std::vector<fs::path>();
        std::erase_if(files, [&](const fs::path& file) {
            std::error_code ignored;
            return !decl::equals_ignoring_case(file.extension().string(), kind.extension) ||
                   fs::is_directory(fs::symlink_status(file, ignored));
        });
        return files;
    }

    /// A bspc.cfg may send the .proc anywhere, but cannot have anything removed there.
    [[nodiscard]] bool may_remove(const fs::path& file) const {
        const Settings& settings = job_.settings();
        const bool is_in_reach = job_.is_destination_given || settings.follow_links ||
                                 !formats::leads_out_of(file.parent_path(), settings.own_folders);
        return job_.words.is_dmap && is_in_reach && !leaves_the_game(file.parent_path(), settings);
    }

    void warn(const EngineFile& kind, const fs::path& file) {
        diagnostics_.add(kEngineLoadsOther, file.string(),
                         fmt::format("the engine loads this file in place of '{}'; remove it{}",
                                     kind.use == EngineUse::in_place_of_map ? job_.map.path.string() : proc_.string(),
                                     kind.is_cleared_by_dmap && !job_.words.is_dmap ? ", as 'bspc dmap' does" : ""));
    }

    void compare(const fs::path& file, const std::string& head, std::uint32_t checksum) {
        // The engines accept any file for a map whose sum is 0.
        if (checksum != 0 && checksum_of_navigation(head) != checksum) {
            warn_of_navigation(file, "this was made from other brushes or patches than the map has now, so");
        }
    }

    void warn_of_navigation(const fs::path& file, std::string_view cause) {
        diagnostics_.add(kStaleNavigation, file.string(),
                         fmt::format("{} the engine will run without its navigation; run 'runAAS {}' in the engine",
                                     cause, job_.map.path.stem().string()));
    }

    const Job& job_;
    const formats::GameFiles& game_;
    fs::path proc_;
    /// The .proc's path in the game, if it lies in one.
    std::optional<std::string> name_;
    decl::Diagnostics diagnostics_;
};

}  // namespace

bool would_hide_a_map(const fs::path& path, const Settings& settings) {
    const auto hides = [&](const EngineFile& kind) {
        return kind.use == EngineUse::in_place_of_map && kind.dialects.has(settings.dialect->id) &&
               decl::equals_ignoring_case(path.extension().string(), kind.extension);
    };
    const auto is_map = [](const fs::path& file) {
        return decl::equals_ignoring_case(file.extension().string(), ".map");
    };
    // The map itself may be in an archive or in another game folder.
    const std::optional<std::string> name = name_in_game(path, settings);
    const bool is_among_maps = decl::starts_with_ignoring_case(name.value_or(""), "maps/");
    const auto has_the_map = [&](const fs::path& folder) {
        return std::ranges::any_of(formats::files_in(folder), formats::is_archive) ||
               std::ranges::any_of(namesakes_of(folder / *name), is_map);
    };
    return std::ranges::any_of(kEngineFiles, hides) &&
           (std::ranges::any_of(namesakes_of(path), is_map) ||
            (is_among_maps && std::ranges::any_of(settings.game_folders, has_the_map)));
}

void refuse_to_hide_a_map(const fs::path& path, const Settings& settings) {
    if (would_hide_a_map(path, settings)) {
        throw UsageError(fmt::format("{} would load '{}' in place of the map; give it another name",
                                     settings.dialect->engine, path.string()));
    }
}

decl::Diagnostics update_engine_files(const Job& job, const formats::GameFiles& game,
                                      std::optional<std::uint32_t> checksum, bool is_proc_new) {
    EngineFiles files(job, game);
    for (const EngineFile& kind : kEngineFiles) {
        if (kind.dialects.has(job.settings().dialect->id)) {
            files.update(kind, is_proc_new);
        }
    }
    files.check_navigation(checksum);
    return files.take();
}

}  // namespace bspc

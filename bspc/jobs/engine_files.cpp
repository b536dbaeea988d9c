#include "jobs/engine_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "decl/flags.hpp"
#include "decl/text.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;
using decl::DialectId;

/// A file that an engine prefers to the map, or to one of our outputs.
struct EngineFile {
    std::string_view folder;  ///< Goes before the map's path in the game.
    std::string_view extension;
    decl::Flags<DialectId> dialects;
    /// The ending of that output, or `.map`. Empty if the file is only cleared away.
    std::string_view in_place_of;
    bool is_cleared_by_dmap;
};

// A .proc in the native dialect may be for any of the engines.
constexpr decl::Flags kClassicEngines{DialectId::native, DialectId::doom3, DialectId::darkmod};
constexpr decl::Flags kBfgEngines{DialectId::native, DialectId::bfg};
constexpr std::array kEngineFiles{
    EngineFile{"", ".reg", kClassicEngines, ".map", true},
    // RBDOOM-3-BFG never loads a region, but its dmap removes one.
    EngineFile{"", ".reg", {DialectId::bfg}, "", true},
    // The checksum leaves out the materials' definitions, so a stale .cm or .bcm can pass.
    EngineFile{"", ".cm", kClassicEngines | kBfgEngines, ".cm", true},
    EngineFile{"generated", ".bcm", kBfgEngines, ".cm", true},
    EngineFile{"generated", ".bproc", kBfgEngines, ".proc", true},
    EngineFile{"", ".json", {DialectId::bfg}, ".map", false},
    EngineFile{"", ".glb", {DialectId::bfg}, ".map", false},
    EngineFile{"", ".gltf", {DialectId::bfg}, ".map", false},
};

/// Enough of an .aas to hold its checksum.
constexpr std::size_t kAasHeaderBytes = 256;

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

class EngineFiles {
public:
    EngineFiles(const Job& job, const formats::GameFiles& game, const CompileRecord& record)
        : job_(job),
          game_(game),
          record_(record),
          proc_(job.outputs.named(".proc")),
          name_(name_in_game(proc_, job.settings())) {}

    void update(const EngineFile& kind, bool is_new) {
        const bool hides_output = is_output(job_.outputs.named(std::string(kind.in_place_of)));
        const bool matters = kind.in_place_of == ".map" || (hides_output && (is_new || job_.words.is_dmap));
        const bool is_cleared =
            kind.is_cleared_by_dmap && job_.words.is_dmap && (job_.options.emit_proc || hides_output);
        for (const fs::path& file : on_disk(kind)) {
            const bool is_the_map =
                identity_of(file) == identity_of(job_.map.path) && job_.map.path.extension() != ".map";
            const bool is_gone =
                is_the_map || is_output(file) ||
                (is_cleared && remove(file, "so that the engine uses the level that was just compiled"));
            if (!is_gone && matters) {
                warn(kind, file);
            }
        }
        // Those in archives and base games are not ours to remove, and a loose file of the same name beats them.
        const fs::path name = kind.folder / fs::path(name_.value_or("")).replace_extension(kind.extension);
        const bool may_win = name_ && matters && kind.extension != kind.in_place_of;
        if (const formats::GameFile* file = may_win ? game_.find(name.generic_string()) : nullptr;
            file != nullptr && (file->archive || file->layer + 1 < job_.settings().game_folders.size()) &&
            identity_of(file->location.parent_path()) != identity_of(folder_of(kind).value_or(""))) {
            warn(kind, file->location);
        }
    }

    /// Clears away what is left of the sizes that the compile has dealt with.
    void remove_old_navigation() {
        for (const fs::path& file : namesakes_of(proc_)) {
            if (std::error_code ignored; is_known_size(file) && !is_output(file) &&
                                         fs::is_regular_file(file, ignored) &&
                                         !leaves_the_game(file, job_.settings()) &&
                                         formats::read_head(file, kAasHeaderBytes).starts_with("DewmAAS") &&
                                         !remove(file, "since this compile made no such file")) {
                diagnostics_.add(kStaleNavigation, file.string(),
                                 "this is from an earlier compile, and the engine may still load it; remove it");
            }
        }
    }

    /// Of the other sizes, the checksum is all that can be known.
    void check_other_navigation() {
        const auto is_navigation = [&](const fs::path& file) {
            return is_aas_file(file) && !is_known_size(file) &&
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
            compare(file, formats::read_head(file, kAasHeaderBytes));
        }
        for (const formats::GameFile* file : game_.list(fs::path(job_.map.name).parent_path().generic_string())) {
            if (is_navigation(file->name) && !loose.contains(decl::to_lower(file->location.extension().string()))) {
                compare(file->location, game_.read(*file));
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

    /// A file system may ignore letter case, so the names alone cannot tell.
    [[nodiscard]] bool is_output(const fs::path& file) const {
        return std::ranges::any_of(record_.outputs, [&](const std::string& output) {
            std::error_code ignored;
            return fs::equivalent(file, output, ignored);
        });
    }

    [[nodiscard]] bool is_known_size(const fs::path& file) const {
        return std::ranges::any_of(record_.aas_sizes, [&](const std::string& size) {
            return decl::equals_ignoring_case(file.extension().string(), '.' + size);
        });
    }

    /// A bspc.cfg may send the outputs anywhere, but cannot have anything removed there.
    bool remove(const fs::path& file, std::string_view reason) {
        const Settings& settings = job_.settings();
        const bool is_in_reach = job_.is_destination_given || settings.follow_links ||
                                 !formats::leads_out_of(file.parent_path(), settings.own_folders);
        std::error_code error;
        const bool is_removed =
            is_in_reach && !leaves_the_game(file.parent_path(), settings) && fs::remove(file, error);
        if (is_removed) {
            diagnostics_.add(kEngineFileRemoved, file.string(), fmt::format("removed, {}", reason));
        }
        return is_removed;
    }

    void warn(const EngineFile& kind, const fs::path& file) {
        const fs::path hidden =
            kind.in_place_of == ".map" ? job_.map.path : job_.outputs.named(std::string(kind.in_place_of));
        diagnostics_.add(kEngineLoadsOther, file.string(),
                         fmt::format("the engine loads this file in place of '{}'; remove it{}", hidden.string(),
                                     kind.is_cleared_by_dmap && !job_.words.is_dmap ? ", as 'bspc dmap' does" : ""));
    }

    void compare(const fs::path& file, std::string_view head) {
        if (!formats::has_checksum(head, record_.engine_checksum)) {
            diagnostics_.add(
                kStaleNavigation, file.string(),
                fmt::format("this was made from other brushes or patches than the map has now, so the "
                            "engine will run without its navigation; {}",
                            job_.options.emit_aas ? "the entityDef 'aas_types' names no such size, so "
                                                    "give the game's folder with --game, or remove the file"
                                                  : "make it again with '--emit aas'"));
        }
    }

    const Job& job_;
    const formats::GameFiles& game_;
    const CompileRecord& record_;
    /// Where the .proc is, or would be.
    fs::path proc_;
    /// The .proc's path in the game, if it lies in one.
    std::optional<std::string> name_;
    decl::Diagnostics diagnostics_;
};

}  // namespace

bool would_hide_a_map(const fs::path& path, const Settings& settings) {
    const auto hides = [&](const EngineFile& kind) {
        return kind.in_place_of == ".map" && kind.dialects.has(settings.dialect->id) &&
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

decl::Diagnostics update_engine_files(const Job& job, const formats::GameFiles& game, const CompileRecord& record,
                                      bool is_new) {
    EngineFiles files(job, game, record);
    for (const EngineFile& kind : kEngineFiles) {
        if (kind.dialects.has(job.settings().dialect->id)) {
            files.update(kind, is_new);
        }
    }
    files.remove_old_navigation();
    files.check_other_navigation();
    return files.take();
}

}  // namespace bspc

#include "project/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "decl/text.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

void keep_listed(const fs::path& list, const Settings& settings, bool may_quote, AssetGraph& graph,
                 decl::Diagnostics& diagnostics) {
    const decl::Source source = text_of(list, read_within_game(list, settings));
    for (decl::Span line; line.offset < source.text().size(); line.offset = line.end() + 1) {
        line = source.line_at(line.offset);
        std::string pattern(decl::trimmed(source.text(line)));
        std::ranges::replace(pattern, '\\', '/');
        if (pattern.ends_with('/')) {
            pattern += '*';
        }
        if (pattern.empty() || pattern.starts_with('#') || graph.keep(pattern)) {
            continue;
        }
        if (may_quote) {
            diagnostics.add(kKeepsNothing, source, line, fmt::format("no file or declaration matches '{}'", pattern));
        } else {
            diagnostics.add(kKeepsNothing, source.name(), "no file or declaration matches this line").line =
                source.locate(line.offset).line;
        }
    }
}

/// What is no asset: the game's set-up, and what compiles write.
bool is_bookkeeping(const formats::GameFile& file) {
    const std::string extension = decl::to_lower(fs::path(file.name).extension().string());
    return formats::is_archive(file.location) || file.name == formats::kDependenciesFile ||
           decl::equals_ignoring_case(file.name, formats::kConfigurationFile) ||
           decl::equals_ignoring_case(file.name, formats::kMissionFile) || extension == ".bmap" ||
           file.name.ends_with(".bmap.d") || extension == ".lin" ||
           (extension == ".glb" && decl::starts_with_ignoring_case(file.name, "maps/"));
}

}  // namespace

Survey::Survey(Workspace& workspace, std::span<const std::string> operands, bool covers_folders)
    : maps_(find_maps(workspace, operands)),
      settings_(maps_.empty() ? &workspace.settings_for(".") : maps_.front().settings),
      game_(workspace.game(*settings_).files),
      diagnostics_(workspace.game(*settings_).faults),
      graph_(game_, *settings_->dialect, diagnostics_) {
    if (std::ranges::any_of(maps_, [&](const MapOperand& map) { return map.settings != settings_; })) {
        throw UsageError("these maps belong to different games; give those of one, or --game");
    }
    Report& report = workspace.report();
    const auto is_folder = [](const std::string& path) {
        std::error_code ignored;
        return fs::is_directory(path, ignored);
    };
    if (operands.empty() || (covers_folders && std::ranges::any_of(operands, is_folder))) {
        for (const formats::GameFile* file : game_.list_all()) {
            // A base game's levels are not ours to pack, but they keep the files that we put in place of its own.
            if (is_level(file->name) && (covers_folders || is_own(*file)) &&
                std::ranges::count(maps_, file->name, &MapOperand::name) == 0) {
                maps_.push_back(map_in_game(*file, *settings_));
            }
        }
    }
    if (operands.empty() && maps_.empty()) {
        report.add_fatal(kNothingToRead, settings_->game_folders.back().string(),
                         "this game has no level; name the maps, or their game with --game");
    }
    std::ranges::stable_sort(maps_, {}, &MapOperand::name);
    for (const MapOperand& map : maps_) {
        if (const auto parsed = formats::parse_map({map.path.string(), map.read(game_)}, diagnostics_)) {
            graph_.add_map(map.name, *parsed, settings_->compile.agents);
            checksums_[map.name] = formats::engine_checksum(*parsed, settings_->dialect->id);
        }
    }
    for (const fs::path& list : settings_->keep_lists) {
        // A stranger's bspc.cfg could otherwise have any file on the computer quoted.
        const bool may_quote = !formats::leads_out_of(list, settings_->own_folders) ||
                               std::ranges::count(workspace.given().keep_lists, list) > 0;
        keep_listed(list, *settings_, may_quote, graph_, diagnostics_);
    }
    used_ = graph_.finish();
    if (diagnostics_.has_errors()) {
        report.add_failure(diagnostics_, *settings_);
    } else {
        report.add(diagnostics_, *settings_);
    }
    workspace.report_refused_links();
    is_complete_ = workspace.has_base_game(*settings_) && !report.has_errors();
}

bool Survey::is_own(const formats::GameFile& file) const {
    const fs::path folder = identity_of(settings_->game_folders[file.layer]);
    return !file.is_outside && std::ranges::count(settings_->own_folders, folder, identity_of) > 0;
}

std::vector<Asset> Survey::orphans() const {
    // By identity, as a link or a game folder within another gives one file two names.
    std::set<fs::path> files;
    std::set<std::pair<decl::DeclType, std::string>> declarations;
    for (const Asset& asset : used_) {
        if (asset.type) {
            declarations.emplace(*asset.type, asset.name);
        } else if (asset.file != nullptr && !asset.file->archive) {
            files.insert(identity_of(asset.file->location));
        }
    }
    for (const MapOperand& map : maps_) {
        files.insert(identity_of(map.path));
    }
    for (const fs::path& list : settings_->keep_lists) {
        files.insert(identity_of(list));
    }
    std::vector<fs::path> folders;
    std::ranges::transform(settings_->game_folders, std::back_inserter(folders), identity_of);

    std::vector<Asset> orphans;
    for (const formats::GameFile* file : game_.list_all()) {
        if (file->archive || !is_own(*file) || is_bookkeeping(*file)) {
            continue;
        }
        const fs::path identity = identity_of(file->location);
        const auto is_nested_and_holds_it = [&](const fs::path& folder) {
            return folder != folders[file->layer] && is_inside(folder, folders[file->layer]) &&
                   is_inside(identity, folder);
        };
        if (!files.contains(identity) && std::ranges::none_of(folders, is_nested_and_holds_it)) {
            orphans.push_back({.name = file->name, .file = file});
        }
    }
    for (Asset& declaration : graph_.all_declarations()) {
        if (!declaration.file->archive && is_own(*declaration.file) &&
            !declarations.contains({*declaration.type, declaration.name})) {
            orphans.push_back(std::move(declaration));
        }
    }
    return orphans;
}

}  // namespace bspc

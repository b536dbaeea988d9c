#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "project/output_guard.hpp"
#include "project/rules.hpp"
#include "project/survey.hpp"

namespace bspc {
namespace {

/// The options that change what a map compiles to, and say nothing of this computer.
std::string packed_configuration(const Settings& settings) {
    std::string text = fmt::format("dialect = {}\n", settings.dialect->name);
    for (const char* option : {"vis", "light", "chunk-size", "agents", "screen-height", "fov", "raw-textures",
                               "allow-leaks", "debug-portals", "compress"}) {
        if (const auto given = settings.assigned.find(option); given != settings.assigned.end()) {
            text += fmt::format("{} = {}\n", option, given->second);
        }
    }
    return text;
}

}  // namespace

/// A dialect may load a later game folder's declarations first, but one pack loads them by name alone.
void Survey::check_winners(const std::set<std::string>& names, Report& report) const {
    decl::Library packed(*settings_->dialect);
    for (const decl::DeclFolder& folder : decl::declaration_folders()) {
        for (const formats::GameFile* file : game_.list(folder.name)) {
            if (names.contains(file->name) && decl::folder_for_file(file->name) == &folder &&
                folder.dialects.has(packed.dialect().id)) {
                packed.add(decl::Source(file->name, game_.read(*file)), folder.default_type);
            }
        }
    }
    for (const Asset& asset : used_) {
        const auto winner = asset.type && asset.file != nullptr && is_own(*asset.file)
                                ? packed.find(*asset.type, asset.name)
                                : std::nullopt;
        if (winner && winner->source->name() != asset.file->name) {
            report.add_fatal(
                kPackDiffers, asset.file->location.string(),
                fmt::format("in one pack, the {} '{}' of '{}' would be used instead of this file's; rename "
                            "this file so that it sorts first",
                            to_string(*asset.type), asset.name, winner->source->name()));
        }
    }
}

void Survey::check_engine_files(const std::set<std::string>& names, Report& report) const {
    decl::Diagnostics warnings;
    for (const std::string& name : names) {
        const bool is_aas = is_aas_file(name);
        if (!is_aas && !decl::to_lower(name).ends_with(".cm")) {
            continue;
        }
        const formats::GameFile& file = *game_.find(name);
        for (const auto& [map, checksum] : checksums_) {
            if (is_companion(name, map) && !formats::has_checksum(game_.read(file), checksum)) {
                warnings.add(is_aas ? kStaleNavigation : kStaleCollision, file.location.string(),
                             fmt::format("this was made from other brushes or patches than '{}' has now, so the engine "
                                         "will refuse it; run 'bspc dmap' before packing",
                                         map));
            }
        }
    }
    report.add(std::move(warnings), *settings_);
}

std::optional<Survey::Pack> Survey::pack(Report& report) const {
    if (const auto twin = std::ranges::adjacent_find(maps_, {}, &MapOperand::name); twin != maps_.end()) {
        throw UsageError(fmt::format("two of these maps would be '{}' in the pack", twin->name));
    }
    Pack pack;
    const std::string configuration(formats::kConfigurationFile);
    std::set<std::string> names{configuration};
    for (const Asset& asset : used_) {
        pack.missing += asset.is_missing && !asset.type ? 1 : 0;
        if (asset.type || asset.is_missing || asset.is_for_editor) {
            continue;
        }
        // Any key of a stranger's map can name a file, and a stranger's bspc.cfg can name any folder as its base game.
        const auto map = std::ranges::find(maps_, asset.name, &MapOperand::name);
        const bool is_named_map = map != maps_.end() && (asset.file == nullptr || asset.file->location != map->path);
        // No engine opens an archive within another.
        if (!formats::is_hidden(asset.name) &&
            (is_named_map || (is_own(*asset.file) && !formats::is_archive(asset.file->location)))) {
            names.insert(asset.name);
        } else {
            ++pack.left_out;
        }
    }
    if (const formats::GameFile* needs = game_.find(formats::kDependenciesFile);
        needs != nullptr && is_own(*needs) && !needs->package) {
        names.insert(needs->name);
    }
    check_winners(names, report);
    check_engine_files(names, report);
    if (report.has_errors()) {
        return std::nullopt;
    }
    const auto contents_of = [&](const std::string& name) {
        if (name == configuration) {
            return packed_configuration(*settings_);
        }
        const auto map = std::ranges::find(maps_, name, &MapOperand::name);
        return map != maps_.end() ? map->read(game_) : game_.read(*game_.find(name));
    };
    pack.bytes = formats::make_archive(std::vector(names.begin(), names.end()), contents_of);
    pack.files = names.size();
    return pack;
}

}  // namespace bspc

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "cli/assets/survey.hpp"
#include "cli/operand_groups.hpp"
#include "cli/report/formats.hpp"
#include "cli/rules.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

/// The options that change what a map compiles to, and say nothing of this computer.
std::string configuration_of(const Settings& settings) {
    std::string text = fmt::format("dialect = {}\n", settings.dialect().name);
    for (const char* option :
         {"vis", "chunk-size", "screen-height", "fov", "raw-textures", "allow-leaks", "debug-portals", "compress"}) {
        if (const std::optional<std::string> value = settings.value(option)) {
            text += fmt::format("{} = {}\n", option, *value);
        }
    }
    return text;
}

/// A dialect may load a later game folder's declarations first, but one pack loads them by name alone.
void check_winners(const Survey& survey, const std::set<std::string>& names, Report& report) {
    decl::Library packed(survey.settings.dialect());
    for (const decl::DeclFolder& folder : decl::declaration_folders()) {
        for (const formats::GameFile* file : survey.game.list(folder.name)) {
            if (names.contains(file->name) && decl::folder_for_file(file->name) == &folder &&
                folder.dialects.has(packed.dialect().id)) {
                packed.add(decl::Source(file->name, survey.game.read(*file)), folder.default_type);
            }
        }
    }
    for (const Asset& asset : survey.used) {
        const auto winner = asset.type && asset.file != nullptr ? packed.find(*asset.type, asset.name) : std::nullopt;
        if (winner && winner->source->name() != asset.file->name) {
            report.add_fatal(
                kPackDiffers, asset.file->location.string(),
                fmt::format("in one pack, the {} '{}' of '{}' would be used instead of this file's; rename "
                            "this file so that it sorts first",
                            to_string(*asset.type), asset.name, winner->source->name()));
        }
    }
}

}  // namespace

void pack_assets(const Survey& survey, Invocation& invocation) {
    const std::string output = *invocation.command_line_settings().value("output");
    for (const std::filesystem::path& folder : survey.settings.game_folders()) {
        if (identity_of(folder) == identity_of(output) || identity_of(folder) == identity_of(output).parent_path()) {
            throw UsageError(
                fmt::format("'{}' would be one of the game's own archives; give -o a place outside the game", output));
        }
    }
    const std::string configuration(formats::kConfigurationFile);
    std::set<std::string> names{configuration};
    std::size_t missing = 0;
    for (const Asset& asset : survey.used) {
        missing += asset.is_missing && !asset.type ? 1 : 0;
        if (asset.type || asset.is_missing || asset.is_for_editor) {
            continue;
        }
        names.insert(asset.name);
    }
    check_winners(survey, names, invocation.report());
    if (invocation.report().has_errors()) {
        return;
    }
    const auto contents_of = [&](const std::string& name) {
        if (name == configuration) {
            return configuration_of(survey.settings);
        }
        const auto map = std::ranges::find(survey.maps, name, &MapOperand::name);
        return map != survey.maps.end() ? map->read(survey.game) : survey.game.read(*survey.game.find(name));
    };
    const std::string bytes = formats::make_archive(std::vector(names.begin(), names.end()), contents_of);
    formats::write_file_atomically(output, bytes);
    if (!survey.settings.flag("quiet") && !survey.as_json) {
        invocation.add_last_line(fmt::format(
            "{}: {}, {} bytes{}", printable(output), counted(names.size(), "file"), bytes.size(),
            missing > 0 ? fmt::format("; {} missing, which 'bspc assets list' shows", counted(missing, "file")) : ""));
    }
}

}  // namespace bspc::cli

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/assets/survey.hpp"
#include "cli/pipeline/job.hpp"
#include "cli/rules.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

constexpr std::array kOptions{
    Option{"why", Option::Kind::value, "NAME", "list: give the chain that leads to this file or declaration"},
    Option{"keep", Option::Kind::path, "FILE",
           "a list of names and patterns that count as used, such as what scripts load"},
    Option{"output", Option::Kind::path, "FILE.pk4", "pack: the archive to write", 'o'},
    Option{"json", Option::Kind::flag, "", "list, orphans: print one JSON object"},
};

using Verb = std::pair<std::string_view, void (*)(const Survey&, Invocation&)>;
constexpr std::array kVerbs{Verb{"list", list_assets}, Verb{"orphans", list_orphans}, Verb{"pack", pack_assets}};

void keep_listed(const std::string& list, AssetGraph& graph, decl::Diagnostics& diagnostics) {
    const decl::Source source(list, formats::read_file(list));
    for (decl::Span line; line.offset < source.text().size(); line.offset = line.end() + 1) {
        line = source.line_at(line.offset);
        std::string pattern(source.text(line));
        pattern.erase(pattern.find_last_not_of(" \t") + 1).erase(0, pattern.find_first_not_of(" \t"));
        std::ranges::replace(pattern, '\\', '/');
        if (pattern.ends_with('/')) {
            pattern += '*';
        }
        if (!pattern.empty() && !pattern.starts_with('#') && !graph.keep(pattern)) {
            diagnostics.add(kKeepsNothing, source, line, fmt::format("no file or declaration matches '{}'", pattern));
        }
    }
}

const Verb& find_verb(const Invocation& invocation) {
    const std::span<const std::string> operands = invocation.operands();
    const auto* verb = std::ranges::find(kVerbs, operands.empty() ? "" : operands.front(), &Verb::first);
    if (verb == kVerbs.end()) {
        throw UsageError("give list, orphans or pack, and then the maps");
    }
    const Settings& given = invocation.command_line_settings();
    if ((verb->first == "pack") != given.value("output").has_value() ||
        !formats::is_archive(given.value("output").value_or("any.pk4"))) {
        throw UsageError("pack, and only pack, takes -o with the name of a .pk4 or .pk3");
    }
    if (verb->first != "list" && given.value("why")) {
        throw UsageError("--why goes with list");
    }
    return *verb;
}

void assets(Invocation& invocation) {
    const Verb& verb = find_verb(invocation);
    const std::span<const std::string> operands = invocation.operands().subspan(1);
    std::vector<MapOperand> maps = find_maps(invocation, operands);
    const Settings& settings = maps.empty() ? invocation.settings_for(".") : *maps.front().settings;
    if (std::ranges::any_of(maps, [&](const MapOperand& map) { return map.settings != &settings; })) {
        throw UsageError("these maps belong to different games; give those of one, or --game");
    }
    decl::Diagnostics diagnostics;
    const formats::GameFiles game(settings.game_folders(), diagnostics);
    if (operands.empty()) {
        maps = levels_of(game, settings);
        if (maps.empty()) {
            invocation.report().add_fatal(kNothingToRead, settings.game_folders().back().string(),
                                          "this game has no level; name the maps, or their game with --game");
        }
    }
    // A folder leaves out the levels in archives and those of skip-maps, but what they use is no orphan.
    if (std::error_code ignored; verb.first == "orphans" && std::ranges::any_of(operands, [&](const std::string& path) {
                                     return std::filesystem::is_directory(path, ignored);
                                 })) {
        std::ranges::copy_if(levels_of(game, settings), std::back_inserter(maps), [&](const MapOperand& level) {
            return std::ranges::count(maps, level.name, &MapOperand::name) == 0;
        });
    }
    std::ranges::stable_sort(maps, {}, &MapOperand::name);
    if (const auto twin = std::ranges::adjacent_find(maps, {}, &MapOperand::name);
        twin != maps.end() && verb.first == "pack") {
        throw UsageError(fmt::format("two of these maps would be '{}' in the pack", twin->name));
    }

    AssetGraph graph(game, settings.dialect(), diagnostics);
    for (const MapOperand& map : maps) {
        if (const auto parsed = formats::parse_map({map.path.string(), map.read(game)}, diagnostics)) {
            graph.add_map(map.name, *parsed);
        }
    }
    for (const std::string& list : settings.values("keep")) {
        keep_listed(list, graph, diagnostics);
    }
    // With anything unread, what it uses would pass for orphans and be left out of the pack.
    if (report_faults(invocation.report(), diagnostics, settings, !diagnostics.has_errors()) &&
        !invocation.report().has_errors()) {
        const bool as_json = invocation.command_line_settings().flag("json") || settings.format() == Format::json;
        verb.second({settings, game, maps, graph, graph.finish(), as_json}, invocation);
    }
}

}  // namespace

const Command kAssetsCommand{
    .name = "assets",
    .operands = "list|orphans|pack [MAP]...",
    .summary = "List what maps use, find what nothing uses, or pack a release.",
    .details =
        "'list' prints each file and declaration that the maps use, 'orphans' the loose\n"
        "ones that they do not, and 'pack' writes what they need to an archive. With no\n"
        "MAP, these take every level of the current folder's game.\n",
    .examples =
        "bspc assets list maps/start.map --why textures/demo/floor\n"
        "bspc assets orphans\n"
        "bspc assets pack -o ../release.pk4\n",
    .options = kOptions,
    .run = assets,
    .prints_result = true,
};

}  // namespace bspc::cli

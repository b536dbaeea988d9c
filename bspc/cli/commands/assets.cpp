#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "cli/command.hpp"
#include "cli/report/formats.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "project/json.hpp"
#include "project/output_guard.hpp"
#include "project/rules.hpp"
#include "project/survey.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

bool wants_json(const Survey& survey, const Invocation& invocation) {
    return invocation.workspace.given().json || survey.settings().format == Format::json;
}

std::string_view kind_of(const Asset& asset) {
    return asset.type ? to_string(*asset.type) : "file";
}

std::string label_of(const Asset& asset) {
    return printable(fmt::format("{} {}", kind_of(asset), asset.name));
}

Json json_of_asset(const Asset& asset) {
    Json json{{"type", kind_of(asset)}, {"name", decl::to_utf8(asset.name)}};
    json["path"] = asset.file != nullptr ? Json(decl::to_utf8(asset.file->location.string())) : Json();
    if (asset.line > 0) {
        json["line"] = asset.line;
    }
    return json;
}

/// From a map, or from something kept, to the asset itself.
std::vector<const Asset*> chain_to(const Asset& asset, std::span<const Asset> all) {
    std::vector<const Asset*> chain{&asset};
    while (const std::optional<std::size_t> user = chain.back()->user) {
        chain.push_back(&all[*user]);
    }
    std::ranges::reverse(chain);
    return chain;
}

/// All of them, or those that --why names.
std::vector<const Asset*> chosen_assets(const Survey& survey, Invocation& invocation) {
    const std::optional<std::string>& wanted = invocation.workspace.given().why;
    std::vector<const Asset*> chosen;
    decl::NearestName nearest(wanted ? std::string_view(*wanted) : "");
    for (const Asset& asset : survey.used()) {
        const auto is_named = [&](const std::string& name) {
            return decl::equals_ignoring_case(name, asset.name) ||
                   decl::to_lower(name) == decl::canonical_name(asset.name) ||
                   (!asset.type && asset.file != nullptr && asset.file->location == fs::path(name).lexically_normal());
        };
        if (!wanted || is_named(*wanted)) {
            chosen.push_back(&asset);
        }
        nearest.consider(asset.name);
    }
    if (wanted && chosen.empty()) {
        invocation.workspace.report().add_fatal(kNoSuchAsset, "",
                                                "nothing uses '" + *wanted + "'" + decl::did_you_mean(nearest.best()));
    }
    std::ranges::sort(chosen, {},
                      [](const Asset* asset) { return std::pair(kind_of(*asset), std::string_view(asset->name)); });
    return chosen;
}

void list_assets(const Survey& survey, Invocation& invocation) {
    const bool explains = invocation.workspace.given().why.has_value();
    std::ostream& out = invocation.streams.out;
    Json list = Json::array();
    for (const Asset* asset : chosen_assets(survey, invocation)) {
        std::vector<std::string> chain;
        std::ranges::transform(chain_to(*asset, survey.used()), std::back_inserter(chain),
                               [](const Asset* link) { return label_of(*link); });
        if (wants_json(survey, invocation)) {
            Json& json = list.emplace_back(json_of_asset(*asset));
            json.update({{"missing", asset->is_missing}, {"editor_only", asset->is_for_editor}, {"why", chain}});
        } else {
            out << (explains ? fmt::to_string(fmt::join(chain, " -> ")) : chain.back())
                << (asset->is_missing ? " (missing)" : "") << (asset->is_for_editor ? " (editor only)" : "") << '\n';
        }
    }
    if (wants_json(survey, invocation)) {
        out << to_text({{"assets", std::move(list)}}) << '\n';
    }
}

void list_orphans(const Survey& survey, Invocation& invocation) {
    std::ostream& out = invocation.streams.out;
    Json json{{"files", Json::array()}, {"declarations", Json::array()}};
    for (const Asset& orphan : survey.orphans()) {
        const std::string place = printable(orphan.file->location.string());
        if (wants_json(survey, invocation)) {
            json[orphan.type ? "declarations" : "files"].push_back(json_of_asset(orphan));
        } else if (orphan.type) {
            out << fmt::format("{} at {}:{}\n", label_of(orphan), place, orphan.line);
        } else {
            out << "file " << place << '\n';
        }
    }
    if (wants_json(survey, invocation)) {
        out << to_text(json) << '\n';
    }
}

void pack_assets(const Survey& survey, Invocation& invocation) {
    const fs::path& output = *invocation.workspace.given().output;
    for (const fs::path& folder : survey.settings().game_folders) {
        if (identity_of(folder) == identity_of(output) || identity_of(folder) == identity_of(output.parent_path())) {
            throw UsageError(fmt::format(
                "'{}' would be one of the game's own archives; give -o a place outside the game", output.string()));
        }
    }
    guard_output(OutputKind::pack, output, survey.settings());
    const std::optional<Survey::Pack> pack = survey.pack(invocation.workspace.report());
    if (!pack) {
        return;
    }
    formats::remove_temporaries_of(output);
    formats::write_file_atomically(output, pack->bytes);
    const auto remark = [](std::size_t count, std::string_view text) {
        return count > 0 ? fmt::format("; {} {}", decl::counted(count, "file"), text) : "";
    };
    if (!survey.settings().quiet && !wants_json(survey, invocation)) {
        invocation.last_lines =
            fmt::format("{}: {}, {} bytes{}{}\n", printable(output.string()), decl::counted(pack->files, "file"),
                        pack->bytes.size(), remark(pack->missing, "missing, which 'bspc assets list' shows"),
                        remark(pack->left_out, "left out, as hidden or of a base game that --game does not name"));
    }
}

using Verb = std::pair<std::string_view, void (*)(const Survey&, Invocation&)>;
constexpr std::array kVerbs{Verb{"list", list_assets}, Verb{"orphans", list_orphans}, Verb{"pack", pack_assets}};

const Verb& find_verb(const Invocation& invocation) {
    const std::span<const std::string> operands = invocation.line.operands;
    const auto* verb = std::ranges::find(kVerbs, operands.empty() ? "" : operands.front(), &Verb::first);
    if (verb == kVerbs.end()) {
        throw UsageError("give list, orphans or pack, and then the maps");
    }
    const Settings& given = invocation.workspace.given();
    if ((verb->first == "pack") != given.output.has_value() || !formats::is_archive(given.output.value_or("any.pk4"))) {
        throw UsageError("pack, and only pack, takes -o with the name of a .pk4, .pk3 or .dpk");
    }
    if (verb->first != "list" && given.why) {
        throw UsageError("--why goes with list");
    }
    return *verb;
}

void assets(Invocation& invocation) {
    const auto& [name, run_verb] = find_verb(invocation);
    const Survey survey(invocation.workspace, std::span(invocation.line.operands).subspan(1), name == "orphans");
    if (survey.is_complete()) {
        run_verb(survey, invocation);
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
    .options = "why keep output json",
    .run = assets,
    .reworded = {"output", "FILE.pk4", "pack: the archive to write", 'o'},
    .prints_result = true,
};

}  // namespace bspc::cli

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/assets/survey.hpp"
#include "cli/json.hpp"
#include "cli/operand_groups.hpp"
#include "cli/report/formats.hpp"
#include "cli/rules.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

std::string_view kind_of(const Asset& asset) {
    return asset.type ? to_string(*asset.type) : "file";
}

std::string label_of(const Asset& asset) {
    return printable(fmt::format("{} {}", kind_of(asset), asset.name));
}

Json to_json(const Asset& asset) {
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
std::vector<const Asset*> choose(const Survey& survey, Invocation& invocation) {
    const std::optional<std::string> wanted = invocation.command_line_settings().value("why");
    std::vector<const Asset*> chosen;
    decl::NearestName nearest(wanted ? std::string_view(*wanted) : "");
    for (const Asset& asset : survey.used) {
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
        invocation.report().add_fatal(kNoSuchAsset, "",
                                      "nothing uses '" + *wanted + "'" + decl::did_you_mean(nearest.best()));
    }
    std::ranges::sort(chosen, {},
                      [](const Asset* asset) { return std::pair(kind_of(*asset), std::string_view(asset->name)); });
    return chosen;
}

/// What is no asset: the game's set-up, and what compiles write.
bool is_bookkeeping(const formats::GameFile& file) {
    const std::string extension = decl::to_lower(fs::path(file.name).extension().string());
    return formats::is_archive(file.name) || decl::equals_ignoring_case(file.name, formats::kConfigurationFile) ||
           extension == ".bmap" || extension == ".lin" ||
           (extension == ".glb" && decl::starts_with_ignoring_case(file.name, "maps/"));
}

std::vector<Asset> find_orphans(const Survey& survey) {
    // By identity, as a link or a game folder within another gives one file two names.
    std::set<fs::path> files;
    std::set<std::pair<decl::DeclType, std::string>> declarations;
    for (const Asset& asset : survey.used) {
        if (asset.type) {
            declarations.emplace(*asset.type, asset.name);
        } else if (asset.file != nullptr && !asset.file->archive) {
            files.insert(identity_of(asset.file->location));
        }
    }
    for (const MapOperand& map : survey.maps) {
        files.insert(identity_of(map.path));
    }
    for (const std::string& list : survey.settings.values("keep")) {
        files.insert(identity_of(list));
    }
    std::vector<fs::path> folders;
    std::ranges::transform(survey.settings.game_folders(), std::back_inserter(folders), identity_of);

    std::vector<Asset> orphans;
    for (const formats::GameFile* file : survey.game.list_all()) {
        if (file->archive || is_bookkeeping(*file)) {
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
    for (Asset& declaration : survey.graph.all_declarations()) {
        if (!declaration.file->archive && !declarations.contains({*declaration.type, declaration.name})) {
            orphans.push_back(std::move(declaration));
        }
    }
    return orphans;
}

}  // namespace

void list_assets(const Survey& survey, Invocation& invocation) {
    const bool explains = invocation.command_line_settings().value("why").has_value();
    std::ostream& out = invocation.streams().out;
    Json list = Json::array();
    for (const Asset* asset : choose(survey, invocation)) {
        std::vector<std::string> chain;
        std::ranges::transform(chain_to(*asset, survey.used), std::back_inserter(chain),
                               [](const Asset* link) { return label_of(*link); });
        if (survey.as_json) {
            Json& json = list.emplace_back(to_json(*asset));
            json.update({{"missing", asset->is_missing}, {"editor_only", asset->is_for_editor}, {"why", chain}});
        } else {
            out << (explains ? fmt::to_string(fmt::join(chain, " -> ")) : chain.back())
                << (asset->is_missing ? " (missing)" : "") << (asset->is_for_editor ? " (editor only)" : "") << '\n';
        }
    }
    if (survey.as_json) {
        out << to_text({{"assets", std::move(list)}}) << '\n';
    }
}

void list_orphans(const Survey& survey, Invocation& invocation) {
    std::ostream& out = invocation.streams().out;
    Json json{{"files", Json::array()}, {"declarations", Json::array()}};
    for (const Asset& orphan : find_orphans(survey)) {
        const std::string place = printable(orphan.file->location.string());
        if (survey.as_json) {
            json[orphan.type ? "declarations" : "files"].push_back(to_json(orphan));
        } else if (orphan.type) {
            out << fmt::format("{} at {}:{}\n", label_of(orphan), place, orphan.line);
        } else {
            out << "file " << place << '\n';
        }
    }
    if (survey.as_json) {
        out << to_text(json) << '\n';
    }
}

}  // namespace bspc::cli

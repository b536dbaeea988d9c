#include "cli/provenance_summary.hpp"

#include <fmt/format.h>

#include <ostream>

#include "cli/report/formats.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;
using bmap::Provenance;

/// Of the game's own map of that name, or else of the one beside the .bmap.
std::optional<Hash> present_hash_of(const std::string& map, const formats::GameFiles& game, const fs::path& output) {
    if (const formats::GameFile* file = game.find(map)) {
        return hash_of(game.read(*file));
    }
    const fs::path beside = output.parent_path() / fs::path(map).filename();
    std::error_code ignored;
    return fs::is_regular_file(beside, ignored) ? std::optional(hash_of(formats::read_file(beside))) : std::nullopt;
}

struct Baked {
    std::string_view kind;
    std::string name;
    std::vector<std::string> sources;
};

std::vector<Baked> baked_in(const bmap::Map& map, const Provenance& provenance) {
    std::vector<Baked> all;
    const auto add = [&](std::string_view kind, const auto& records, const auto& sources) {
        for (std::size_t i = 0; i < std::min(records.size(), sources.size()); ++i) {
            Baked& baked = all.emplace_back(Baked{kind, decl::to_utf8(map.text(records[i].name))});
            for (const std::uint32_t source : sources[i]) {
                baked.sources.push_back(decl::to_utf8(provenance.sources[source].path));
            }
        }
    };
    add("texture", map.textures, provenance.of_texture);
    add("mesh", map.meshes, provenance.of_mesh);
    return all;
}

}  // namespace

ProvenanceSummary::ProvenanceSummary(const BmapOperand& file, Invocation& invocation) : file_(file) {
    const decl::Dialect* dialect = file.provenance ? decl::find_dialect(file.provenance->dialect) : nullptr;
    if (dialect == nullptr) {
        return;
    }
    const Settings& settings = invocation.workspace.settings_for(file.path);
    decl::Diagnostics for_a_compile_to_report;
    const formats::GameFiles& game = invocation.workspace.game(settings).files;
    const auto& [map, hash] = file.provenance->sources.front();
    const std::optional<Hash> present = present_hash_of(map, game, file.path);
    if (!present) {
        return;
    }
    changes_ =
        find_changes(*file.provenance, game, formats::load_declarations(game, *dialect, for_a_compile_to_report));
    if (present != hash) {
        changes_->insert(changes_->begin(), {map, "changed"});
    }
    if (file.provenance->lacks_light) {
        changes_->push_back({"baked light", "unfinished"});
    }
}

void ProvenanceSummary::add_to(Json& json) const {
    json["stale"] = changes_ ? Json(!changes_->empty()) : Json();
    Json& out = json["provenance"];
    if (!file_.provenance) {
        return;
    }
    const Provenance& provenance = *file_.provenance;
    out = {{"compiler", decl::to_utf8(provenance.compiler)},
           {"revision", decl::to_utf8(provenance.revision)},
           {"dialect", decl::to_utf8(provenance.dialect)}};
    for (const char* list : {"changes", "sources", "textures", "meshes"}) {
        out[list] = Json::array();
    }
    for (const auto& [subject, what] : changes_.value_or(std::vector<Change>())) {
        out["changes"].push_back({{"subject", decl::to_utf8(subject)}, {"change", what}});
    }
    for (const auto& [path, hash] : provenance.sources) {
        out["sources"].push_back({{"path", decl::to_utf8(path)}, {"hash", to_hex(hash)}});
    }
    for (const auto& [kind, name, sources] : baked_in(file_.map, provenance)) {
        out[kind == "mesh" ? "meshes" : "textures"].push_back({{"name", name}, {"sources", sources}});
    }
}

void ProvenanceSummary::print(std::ostream& out, bool lists_sources) const {
    if (!file_.provenance) {
        out << "\nIt does not say what it was made from.\n";
        return;
    }
    const Provenance& provenance = *file_.provenance;
    if (lists_sources) {
        out << "\nSources:\n";
        for (const auto& [path, hash] : provenance.sources) {
            out << fmt::format("  {}  {}\n", to_hex(hash), printable(path));
        }
        out << "\nBaked from them:\n";
        for (const auto& [kind, name, sources] : baked_in(file_.map, provenance)) {
            out << printable(fmt::format("  {} {} <- {}{}", kind, name, fmt::join(sources, ", "),
                                         sources.empty() ? "no file" : ""))
                << '\n';
        }
    }
    out << '\n'
        << printable(fmt::format("Made by {} from {} and {}{}{}.", provenance.compiler, provenance.sources.front().path,
                                 decl::counted(provenance.sources.size() - 1, "other file"),
                                 provenance.revision.empty() ? "" : ", at revision ", provenance.revision))
        << '\n';
    if (!changes_) {
        out << "Its map is not to be found; give --game to learn whether it is stale.\n";
        return;
    }
    out << (changes_->empty() ? "It is up to date.\n" : "It is stale:\n");
    for (const auto& [subject, what] : *changes_) {
        out << fmt::format("  {}: {}\n", what, printable(subject));
    }
}

}  // namespace bspc::cli

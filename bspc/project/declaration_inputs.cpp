#include "project/declaration_inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/files.hpp"
#include "input/quake/wads.hpp"
#include "project/map_parts.hpp"
#include "project/operand_groups.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// Loads a game's files in the engine's order, and after them the inputs that the engine would not load.
class InputLoader {
public:
    InputLoader(OperandGroup& group, DeclarationInputs& inputs, Maps maps)
        : group_(group), inputs_(inputs), maps_(maps), waiting_(group.files) {}

    void load() {
        for (const decl::DeclFolder& folder : decl::declaration_folders()) {
            const auto files = formats::declaration_files(inputs_.game, folder, inputs_.library.dialect());
            add_outsiders(folder, files);
            for (const formats::GameFile* file : files) {
                add_game_file(*file, folder);
            }
        }
        for (const auto& [identity, path] : waiting_) {
            add_loose_leftover(identity, path);
        }
        for (const auto& [identity, path] : group_.maps) {
            inputs_.maps.push_back(map_on_disk(path, inputs_.settings));
        }
        add_packed_leftovers();
        leave_out_map_parts();
    }

private:
    void leave_out_map_parts() {
        const auto is_named = [&](const MapOperand& map) { return group_.named_maps.contains(identity_of(map.path)); };
        if (std::ranges::all_of(inputs_.maps, is_named)) {
            return;
        }
        std::vector<MapOperand> levels = inputs_.maps;
        remove_map_parts(levels, inputs_.game);
        std::erase_if(inputs_.maps, [&](const MapOperand& map) {
            return !is_named(map) && std::ranges::count(levels, map.path, &MapOperand::path) == 0;
        });
    }

    [[nodiscard]] std::optional<fs::path> name_in_game(const fs::path& identity) const {
        for (const fs::path& folder : group_.settings->game_folders) {
            if (is_inside(identity, identity_of(folder))) {
                return identity.lexically_relative(identity_of(folder));
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<fs::path> input_archive_of(const formats::GameFile& file) const {
        const fs::path identity = identity_of(file.location);
        const auto found =
            std::ranges::find_if(group_.archives, [&](const fs::path& each) { return is_inside(identity, each); });
        return file.archive && found != group_.archives.end() ? std::optional(*found) : std::nullopt;
    }

    /// Returns false for a file that the engine would not load from its place, and that is of another format.
    bool add(const fs::path& location, const formats::GameFile* packed, const decl::DeclFolder& folder, bool is_input,
             bool is_in_place = false) {
        if (is_input && packed == nullptr) {
            inputs_.stamps.emplace(location.string(), formats::stamp_of(location));
        }
        try {
            std::string bytes = packed != nullptr ? inputs_.game.read(*packed) : formats::read_file(location);
            decl::Source source(location.string(), std::move(bytes));
            if (!is_in_place && decl::is_other_format(source, folder)) {
                return false;
            }
            const decl::FileId id = inputs_.library.add(std::move(source), folder.default_type);
            if (is_input) {
                inputs_.files.push_back(id);
            }
        } catch (const formats::FileError& error) {
            group_.diagnostics.add(formats::rules::kFileAccess, error.path().string(), error.what());
        }
        return true;
    }

    /// An input from outside the game folders is taken for part of a mod: it goes first, and replaces its namesake.
    void add_outsiders(const decl::DeclFolder& folder, std::span<const formats::GameFile* const> files) {
        std::set<fs::path> linked;
        for (const formats::GameFile* file : files) {
            linked.insert(identity_of(file->location));
        }
        std::erase_if(waiting_, [&](const auto& input) {
            const std::string name = input.second.filename().string();
            if (decl::folder_for_file(name) != &folder || name_in_game(input.first) || linked.contains(input.first)) {
                return false;
            }
            add(input.second, nullptr, folder, true);
            done_.insert(inputs_.game.find(fmt::format("{}/{}", folder.name, name)));
            return true;
        });
    }

    void add_game_file(const formats::GameFile& file, const decl::DeclFolder& folder) {
        if (!done_.insert(&file).second) {
            return;
        }
        if (const auto input = waiting_.extract(identity_of(file.location))) {
            add(input.mapped(), nullptr, folder, true, true);
        } else {
            add(file.location, &file, folder, input_archive_of(file).has_value(), true);
        }
    }

    void report_misplaced(const fs::path& location, const decl::DeclFolder& folder) {
        const decl::Dialect& dialect =
            decl::is_own_type(folder.default_type) ? decl::dialect(decl::DialectId::native) : inputs_.library.dialect();
        group_.diagnostics.add(
            kFileNotLoaded, location.string(),
            folder.dialects.has(dialect.id)
                ? fmt::format("{} loads {} files only from {}/, and not from its subfolders; move this one there",
                              dialect.engine, folder.extension, folder.name)
                : fmt::format("{} does not load {} files", dialect.engine, folder.extension));
    }

    void add_loose_leftover(const fs::path& identity, const fs::path& path) {
        const decl::DeclFolder& folder = *decl::folder_for_file(path.filename().string());
        const fs::path name = name_in_game(identity).value_or("");
        const formats::GameFile* winner = inputs_.game.find(name.generic_string());
        if (winner != nullptr && identity_of(winner->location) != identity) {
            group_.diagnostics
                .add(kFileNotLoaded, path.string(),
                     fmt::format("this file is not checked, because {} replaces it", winner->location.string()))
                .severity = decl::Severity::note;
            return;
        }
        // A file that is its game folder's only clue is just being looked at.
        if (add(path, nullptr, folder, true) && name.has_parent_path()) {
            report_misplaced(path, folder);
        }
    }

    void add_packed_leftovers() {
        std::set<fs::path> with_declarations;
        bool has_level = false;
        for (const formats::GameFile* file :
             group_.archives.empty() ? std::vector<const formats::GameFile*>() : inputs_.game.list_packed()) {
            const bool is_input_level = maps_ == Maps::wanted && is_level(file->name) && input_archive_of(*file);
            has_level = has_level || is_input_level;
            if (is_input_level && !is_skipped(file->location, file->name, inputs_.settings)) {
                inputs_.maps.push_back(map_in_game(*file, inputs_.settings));
            }
            const decl::DeclFolder* folder = decl::folder_for_file(file->name);
            const auto archive = folder != nullptr ? input_archive_of(*file) : std::nullopt;
            if (!archive || file->name.starts_with("__MACOSX/")) {
                continue;
            }
            with_declarations.insert(*archive);
            if (done_.insert(file).second && add(file->location, file, *folder, true)) {
                report_misplaced(file->location, *folder);
            }
        }
        if (with_declarations.empty() && !has_level && group_.files.empty() && !group_.extra_layers.empty()) {
            group_.diagnostics.add(kNothingToRead, group_.extra_layers.front().string(),
                                   "there is no declaration file in this archive");
        }
    }

    OperandGroup& group_;
    DeclarationInputs& inputs_;
    Maps maps_;
    std::map<fs::path, fs::path> waiting_;
    std::set<const formats::GameFile*> done_;
};

void visit_game(OperandGroup& group, Maps maps, Workspace& workspace,
                const std::function<void(DeclarationInputs&)>& visit) {
    const Settings& settings = *group.settings;
    if (group.files.empty() && group.archives.empty() && group.maps.empty() && workspace.given().game_folders.empty()) {
        workspace.report().add(std::move(group.diagnostics), settings);
        return;
    }
    const Game& game = workspace.game(settings, group.extra_layers);
    group.diagnostics.append(game.faults);
    const decl::Dialect& dialect = *settings.dialect;
    DeclarationInputs inputs{settings, game.files, decl::Library(dialect, finder_with_wads(game.files, dialect)), {}};
    InputLoader(group, inputs, maps).load();
    workspace.report().add(std::move(group.diagnostics), settings);
    visit(inputs);
}

}  // namespace

void for_each_game(Workspace& workspace, std::span<const std::string> operands,
                   const std::function<void(DeclarationInputs&)>& visit, Maps maps) {
    if (operands.empty()) {
        throw UsageError("name a file, a folder or an archive");
    }
    for (OperandGroup& group : group_operands(workspace, operands, maps)) {
        try {
            visit_game(group, maps, workspace, visit);
        } catch (const formats::FileError& error) {
            workspace.report().add_fatal(error);
        }
    }
}

}  // namespace bspc

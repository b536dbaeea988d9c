#include "project/operand_groups.hpp"

#include <algorithm>
#include <array>

#include "decl/text.hpp"
#include "formats/game_files.hpp"
#include "platform/files.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

class Gatherer {
public:
    Gatherer(Workspace& workspace, Maps maps) : workspace_(workspace), maps_(maps) {}

    std::vector<OperandGroup> gather(std::span<const std::string> operands) {
        for (const std::string& operand : operands) {
            std::error_code error;
            const fs::file_status status = fs::status(operand, error);
            if (!fs::exists(status)) {
                workspace_.settings_for(operand);
                workspace_.report().add_fatal(formats::rules::kFileAccess, operand,
                                              "cannot read this: " + error.message());
            } else if (leaves_the_game(operand, workspace_.settings_for(operand))) {
                workspace_.report().add_fatal(formats::rules::kFileAccess, operand, kLinkRefusal);
            } else if (fs::is_directory(status)) {
                add_folder(operand);
            } else if (!add_file(operand, true)) {
                group_of(operand).diagnostics.add(kUnknownFileType, operand,
                                                  "this is not a declaration file (" + extensions() +
                                                      (maps_ == Maps::wanted ? "), a .map" : ")") + " or an archive");
            }
        }
        return std::move(groups_);
    }

private:
    static std::string extensions() {
        std::string list;
        for (const decl::DeclFolder& folder : decl::declaration_folders()) {
            list.append(list.empty() ? "" : " ").append(folder.extension);
        }
        return list;
    }

    OperandGroup& group_of(const fs::path& input) {
        const Settings* settings = &workspace_.settings_for(input);
        const auto found = std::ranges::find(groups_, settings, &OperandGroup::settings);
        return found != groups_.end() ? *found : groups_.emplace_back(OperandGroup{.settings = settings});
    }

    bool add_file(const fs::path& path, bool named) {
        if (decl::folder_for_file(path.filename().string()) != nullptr) {
            group_of(path).files.try_emplace(identity_of(path), path.lexically_normal());
            return true;
        }
        if (maps_ == Maps::wanted && decl::equals_ignoring_case(path.extension().string(), ".map")) {
            return add_map(path, named);
        }
        if (!formats::is_archive(path) && !(named && decl::equals_ignoring_case(path.extension().string(), ".zip"))) {
            return false;
        }
        OperandGroup& group = group_of(path);
        const auto holds_it = [&](const fs::path& folder) {
            return identity_of(folder) == identity_of(path).parent_path();
        };
        if (group.archives.insert(identity_of(path)).second &&
            (named || std::ranges::none_of(group.settings->game_folders, holds_it))) {
            group.extra_layers.push_back(path.lexically_normal());
        }
        return true;
    }

    bool add_map(const fs::path& path, bool named) {
        const fs::path identity = identity_of(path);
        const Settings& settings = workspace_.settings_for(path);
        const auto holds_it = [&](const fs::path& game) {
            return is_level(identity.lexically_relative(identity_of(game)));
        };
        const std::string name = name_in_game(path, settings).value_or("");
        const bool is_a_level = is_level(name) || holds_it(formats::find_game_folder(path)) ||
                                std::ranges::any_of(settings.game_folders, holds_it);
        const bool wanted = named || (is_a_level && !is_skipped(path, name, settings));
        if (wanted) {
            group_of(path).maps.try_emplace(identity, path.lexically_normal());
        }
        if (named) {
            group_of(path).named_maps.insert(identity);
        }
        return wanted;
    }

    /// It gets a warning if it could have held something to check.
    bool is_refused_link(const fs::directory_entry& entry, const fs::path& root) {
        std::error_code ignored;
        if (!platform::is_link(entry)) {
            return false;
        }
        const fs::path& path = entry.path();
        const Settings& settings = workspace_.settings_for(path.parent_path());
        std::vector<fs::path> folders = settings.own_folders;
        // The operand need not be in the game that --game names.
        if (!name_in_game(path.parent_path(), settings)) {
            folders.push_back(root);
        }
        if (settings.follow_links || !formats::leads_out_of(path, folders)) {
            return false;
        }
        if (entry.is_directory(ignored) || decl::folder_for_file(path.filename().string()) != nullptr ||
            formats::is_archive(path) || decl::equals_ignoring_case(path.extension().string(), ".map")) {
            workspace_.refuse_link(path, settings);
        }
        return true;
    }

    void add_folder(const fs::path& root) {
        group_of(root);
        bool found = false;
        std::set<fs::path> seen;
        for (std::vector<fs::path> waiting{root}; !waiting.empty();) {
            const fs::path folder = std::move(waiting.back());
            waiting.pop_back();
            if (!seen.insert(identity_of(folder)).second) {
                continue;
            }
            for (const fs::directory_entry& entry : visible_entries(folder)) {
                if (is_refused_link(entry, root)) {
                    continue;
                }
                if (std::error_code ignored; entry.is_directory(ignored)) {
                    waiting.push_back(entry.path());
                } else if (!entry.is_other(ignored)) {
                    found = add_file(entry.path(), false) || found;
                }
            }
        }
        if (!found) {
            group_of(root).diagnostics.add(kNothingToRead, root.string(),
                                           "there is no declaration file in this folder");
        }
    }

    std::set<fs::directory_entry> visible_entries(const fs::path& folder) {
        std::set<fs::directory_entry> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            if (!entry->path().filename().string().starts_with('.')) {
                entries.insert(*entry);
            }
        }
        if (error) {
            workspace_.report().add_fatal(formats::rules::kFileAccess, folder.string(),
                                          "cannot read this folder: " + error.message());
        }
        return entries;
    }

    Workspace& workspace_;
    Maps maps_;
    std::vector<OperandGroup> groups_;
};

}  // namespace

std::vector<OperandGroup> group_operands(Workspace& workspace, std::span<const std::string> operands, Maps maps) {
    return Gatherer(workspace, maps).gather(operands);
}

}  // namespace bspc

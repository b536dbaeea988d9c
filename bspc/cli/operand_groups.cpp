#include "cli/operand_groups.hpp"

#include <algorithm>
#include <array>

#include "cli/rules.hpp"
#include "decl/text.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

class Gatherer {
public:
    Gatherer(Invocation& invocation, Maps maps) : invocation_(invocation), maps_(maps) {}

    std::vector<OperandGroup> gather() {
        for (const std::string& operand : invocation_.operands()) {
            std::error_code error;
            const fs::file_status status = fs::status(operand, error);
            if (!fs::exists(status)) {
                invocation_.settings_for(operand);
                invocation_.report().add_fatal(formats::rules::kFileAccess, operand,
                                               "cannot read this: " + error.message());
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
        const Settings* settings = &invocation_.settings_for(input);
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
            (named || std::ranges::none_of(group.settings->game_folders(), holds_it))) {
            group.extra_layers.push_back(path.lexically_normal());
        }
        return true;
    }

    bool add_map(const fs::path& path, bool named) {
        const fs::path identity = identity_of(path);
        const Settings& settings = invocation_.settings_for(path);
        const auto is_skipped = [&](const std::string& skipped) { return is_inside(identity, identity_of(skipped)); };
        const auto holds_it = [&](const fs::path& game) {
            return is_level(identity.lexically_relative(identity_of(game)));
        };
        const bool wanted =
            named ||
            ((holds_it(formats::find_game_folder(path)) || std::ranges::any_of(settings.game_folders(), holds_it)) &&
             std::ranges::none_of(settings.values("skip-maps"), is_skipped));
        if (wanted) {
            group_of(path).maps.try_emplace(identity, path.lexically_normal());
        }
        return wanted;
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
            invocation_.report().add_fatal(formats::rules::kFileAccess, folder.string(),
                                           "cannot read this folder: " + error.message());
        }
        return entries;
    }

    Invocation& invocation_;
    Maps maps_;
    std::vector<OperandGroup> groups_;
};

}  // namespace

std::vector<OperandGroup> group_operands(Invocation& invocation, Maps maps) {
    return Gatherer(invocation, maps).gather();
}

bool is_level(const fs::path& name) {
    const std::string text = decl::to_lower(name.generic_string());
    return text.starts_with("maps/") && text.ends_with(".map") && !text.ends_with("autosave.map") &&
           std::ranges::none_of(std::array{"/autosave/", "/snapshots/", "/prefab/", "/prefabs/"},
                                [&](const char* word) { return text.find(word) != std::string::npos; });
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace bspc::cli

#include "project/workspace.hpp"

#include <algorithm>

#include "decl/text.hpp"
#include "platform/files.hpp"
#include "project/configuration.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// Of a file at the top of an archive.
std::optional<std::string> read_packed(const fs::path& archive, std::string_view name) {
    decl::Diagnostics reported_by_the_command;
    const formats::GameFiles files({&archive, 1}, reported_by_the_command);
    const formats::GameFile* file = files.find(name);
    return file != nullptr ? std::optional(files.read(*file)) : std::nullopt;
}

/// Whether a folder or an archive holds a darkmod.txt, in any letter case.
bool is_mission(const fs::path& layer) {
    const auto marks_it = [](const fs::path& file) {
        return decl::equals_ignoring_case(file.filename().string(), formats::kMissionFile);
    };
    std::error_code ignored;
    try {
        return fs::is_regular_file(layer, ignored) ? read_packed(layer, formats::kMissionFile).has_value()
                                                   : std::ranges::any_of(formats::files_in(layer), marks_it);
    } catch (const formats::FileError&) {
        // The command reports it.
        return false;
    }
}

bool is_dark_mod_archive(const fs::path& path) {
    return formats::is_archive(path) && decl::starts_with_ignoring_case(path.filename().string(), "tdm_");
}

/// Whether a folder or an archive has anything that could be a base game's declarations.
bool has_content(const fs::path& layer) {
    std::error_code ignored;
    return fs::is_regular_file(layer, ignored) || fs::is_directory(layer / "materials", ignored) ||
           std::ranges::any_of(formats::files_in(layer), formats::is_archive);
}

/// Stacks a game's folders, each above the base games that its bspc.cfg names.
struct FolderStack {
    const Settings& given;
    std::span<const fs::path> own_folders;
    std::vector<fs::path> folders;
    std::vector<Configuration> configurations;
    std::vector<fs::path> refused_links;
    std::set<fs::path> seen;

    void add(const fs::path& folder) {
        if (!seen.insert(identity_of(folder)).second) {
            return;
        }
        for (const fs::path& base : formats::bases_of_package(folder)) {
            add(base);
        }
        std::optional<Configuration> configuration = configuration_of(folder);
        if (configuration) {
            for (const fs::path& base : configuration->base_games()) {
                add(base);
            }
            configurations.push_back(std::move(*configuration));
        }
        folders.push_back(folder);
    }

    /// The engine looks for a mission in `fms/NAME`, under its own folder. Returns whether there is a base game.
    bool add_base_of_mission(const fs::path& mission) {
        const fs::path home = formats::is_archive(mission) ? mission.parent_path() : mission;
        const auto has_stock_archives = [](const fs::path& folder) {
            return std::ranges::any_of(formats::files_in(folder), is_dark_mod_archive);
        };
        const auto is_base = [&](const fs::path& folder) {
            return identity_of(folder) != identity_of(home) && !is_mission(folder) && has_content(folder);
        };
        // A folder that overrides the mission, such as one for staging, is no base game.
        const auto own_place = std::ranges::find(folders, identity_of(mission), identity_of);
        if (std::ranges::any_of(folders, has_stock_archives) || std::any_of(folders.begin(), own_place, is_base)) {
            return true;
        }
        // As it is spelt first, since `fms/NAME` is often a link to a repository.
        for (const fs::path& place : {mission, home, identity_of(home)}) {
            const fs::path above = formats::as_spelt(place).parent_path();
            const fs::path base = (place / "../..").lexically_normal();
            if (decl::equals_ignoring_case(above.filename().string(), "fms") && has_content(base)) {
                std::erase_if(folders, [&](const fs::path& each) { return identity_of(each) == identity_of(base); });
                folders.insert(folders.begin(), base);
                return true;
            }
        }
        return false;
    }

    std::optional<Configuration> configuration_of(const fs::path& layer) {
        const fs::path file = (layer / formats::kConfigurationFile).lexically_normal();
        std::vector<fs::path> link_targets(own_folders.begin(), own_folders.end());
        link_targets.push_back(layer);
        std::error_code ignored;
        std::optional<std::string> text;
        if (fs::is_regular_file(layer, ignored)) {
            text = read_packed(layer, formats::kConfigurationFile);
        } else if (!given.follow_links && platform::is_link(file) && formats::leads_out_of(file, link_targets)) {
            refused_links.push_back(file);
        } else if (fs::is_other(file, ignored)) {
            throw formats::FileError(file, "cannot read this file: it is a device or a pipe");
        } else if (fs::exists(file, ignored)) {
            text = formats::read_file(file);
        }
        if (!text) {
            return std::nullopt;
        }
        return Configuration(text_of(file, std::move(*text)), fs::is_regular_file(layer, ignored));
    }
};

}  // namespace

Workspace::Workspace(std::vector<options::Assignment> given) : assignments_(std::move(given)) {
    for (const options::Assignment& assignment : assignments_) {
        given_.assign(assignment);
    }
}

const Settings& Workspace::settings_for(const fs::path& input) {
    const std::vector<fs::path> own =
        given_.game_folders.empty() ? std::vector{formats::find_game_folder(input)} : given_.game_folders;
    // A mission is released as one archive, which may lie anywhere.
    const bool is_packed_mission = formats::is_archive(input) && !is_mission(own.back()) && is_mission(input);
    const std::pair key(identity_of(own.back()), is_packed_mission);
    if (const auto known = settings_.find(key); known != settings_.end()) {
        return known->second;
    }
    FolderStack stack{given_, own};
    for (const fs::path& folder : own) {
        stack.add(folder);
    }
    const auto found = std::find_if(own.rbegin(), own.rend(), is_mission);
    const fs::path mission = found != own.rend() ? *found : (is_packed_mission ? input : fs::path());
    const decl::Dialect* dark_mod = &decl::dialect(decl::DialectId::darkmod);

    Settings settings;
    if (std::ranges::any_of(own, formats::is_package_folder)) {
        settings.dialect = &decl::dialect(decl::DialectId::quake3);
    }
    settings.dialect = mission.empty() ? settings.dialect : dark_mod;
    for (const Configuration& configuration : stack.configurations) {
        configuration.apply_to(settings);
    }
    for (const options::Assignment& assignment : assignments_) {
        settings.assign(assignment);
    }
    if (!mission.empty() && settings.dialect == dark_mod && !stack.add_base_of_mission(mission)) {
        settings.mission_without_base = (mission / formats::kMissionFile).lexically_normal();
    }
    settings.game_folders = std::move(stack.folders);
    settings.own_folders = own;

    const Settings& kept = settings_.emplace(key, std::move(settings)).first->second;
    for (const fs::path& link : stack.refused_links) {
        refused_links_.emplace(link, &kept);
    }
    first_ = first_ != nullptr ? first_ : &kept;
    return kept;
}

const Game& Workspace::game(const Settings& settings, const std::vector<fs::path>& extra_layers) {
    const std::pair key(&settings, extra_layers);
    if (const auto known = games_.find(key); known != games_.end()) {
        return known->second;
    }
    std::vector<fs::path> layers = settings.game_folders;
    layers.insert(layers.end(), extra_layers.begin(), extra_layers.end());
    decl::Diagnostics faults;
    const formats::GameFiles files(layers, faults, {settings.own_folders, settings.follow_links});
    return games_.emplace(key, Game{files, std::move(faults)}).first->second;
}

bool Workspace::has_base_game(const Settings& settings) {
    const auto [answer, is_new] = has_base_game_.try_emplace(&settings, true);
    if (is_new && settings.mission_without_base) {
        decl::Diagnostics fault;
        fault.add(kNoBaseGame, settings.mission_without_base->string(),
                  "this is a mission for The Dark Mod, but its base game was not found, so its materials and classes "
                  "are not known; put the mission in the game's fms/ folder, or name the game's folder with 'game =' "
                  "in bspc.cfg");
        answer->second = report_.add(std::move(fault), settings);
    }
    return answer->second;
}

void Workspace::refuse_link(const fs::path& link, const Settings& settings) {
    refused_links_.emplace(link.lexically_normal(), &settings);
}

void Workspace::report_refused_links() {
    for (const auto& [key, game] : games_) {
        for (const fs::path& link : game.files.refused_links()) {
            refused_links_.emplace(link, key.first);
        }
    }
    for (const auto& [link, settings] : refused_links_) {
        if (reported_links_.insert(identity_of(link.parent_path()) / link.filename()).second) {
            decl::Diagnostics warning;
            warning.add(kLinkNotFollowed, link.string(), kLinkRefusal);
            report_.add(std::move(warning), *settings);
        }
    }
}

}  // namespace bspc

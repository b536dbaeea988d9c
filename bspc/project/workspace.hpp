#pragma once

#include <map>
#include <set>

#include "formats/game_files.hpp"
#include "project/game_paths.hpp"
#include "project/report.hpp"

namespace bspc {

struct Game {
    formats::GameFiles files;
    /// Those of its archives, for the command to report.
    decl::Diagnostics faults;
};

/// The games that one run works on, with their settings, and the faults that it has found in them.
/// Folders are read once, so make a new one to see changes on disk.
class Workspace {
public:
    /// The assignments beat those of every bspc.cfg. Throws UsageError.
    explicit Workspace(std::vector<options::Assignment> given);

    /// Those assignments alone, for a command that needs no game.
    [[nodiscard]] const Settings& given() const { return given_; }

    /// Finds the input's game folders and reads their bspc.cfg files. Inputs of one game get the same object.
    const Settings& settings_for(const std::filesystem::path& input);

    /// The settings of the first input, which decide the format of the report.
    [[nodiscard]] const Settings& first_settings() const { return first_ != nullptr ? *first_ : given_; }

    /// The game's folders, and on top of them the extra folders or archives. Throws FileError.
    const Game& game(const Settings& settings, const std::vector<std::filesystem::path>& extra_layers = {});

    /// Whether a Dark Mod mission's base game is there, or the user has chosen to do without it. If not, the error is
    /// reported, once.
    bool has_base_game(const Settings& settings);

    /// Notes a link that was met outside a game's own files, and not followed.
    void refuse_link(const std::filesystem::path& link, const Settings& settings);

    /// Adds a warning to the report for each link that has been refused since the last call.
    void report_refused_links();

    [[nodiscard]] Report& report() { return report_; }

private:
    std::vector<options::Assignment> assignments_;
    Settings given_;
    std::map<std::pair<std::filesystem::path, bool>, Settings> settings_;
    const Settings* first_ = nullptr;
    std::map<std::pair<const Settings*, std::vector<std::filesystem::path>>, Game> games_;
    std::map<const Settings*, bool> has_base_game_;
    std::map<std::filesystem::path, const Settings*> refused_links_;
    std::set<std::filesystem::path> reported_links_;
    Report report_;
};

}  // namespace bspc

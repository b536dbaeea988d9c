#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "decl/analysis.hpp"
#include "lsp/disk_watch.hpp"
#include "project/workspace.hpp"

namespace bspc::lsp {

using Path = std::filesystem::path;

/// A fault, with the severity that the settings give it.
struct Finding {
    const decl::Diagnostic* fault;
    decl::Severity severity;
};

/// Whether a folder has a bspc.cfg, a darkmod.txt, an archive or a folder of declarations.
bool looks_like_a_game(const Path& folder);

/// One game, loaded as `bspc check` loads it, whose declaration files then follow their edits. Paths are identities.
class LiveGame {
public:
    /// `open_files` are loaded even if the engine would not load them from where they are. Throws UsageError for a bad
    /// bspc.cfg, and FileError.
    LiveGame(Path folder, std::vector<options::Assignment> given, std::span<const Path> open_files);

    [[nodiscard]] const Path& folder() const { return folder_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] bool has_base_game() const { return has_base_game_; }
    [[nodiscard]] const formats::GameFiles& files() const { return *files_; }
    [[nodiscard]] const decl::Analysis& analysis() const { return *analysis_; }
    [[nodiscard]] const decl::Library& library() const { return analysis_->library(); }

    /// What the user should know of the game as a whole, if anything.
    [[nodiscard]] const std::string& notice() const { return notice_; }

    /// Every file of the game, by name. A folder that is not a game has none, since it may be a whole home folder.
    [[nodiscard]] std::span<const formats::GameFile* const> all_files();

    [[nodiscard]] std::optional<decl::FileId> find(const Path& path) const;
    [[nodiscard]] const Path& path_of(decl::FileId file) const { return paths_.at(static_cast<std::size_t>(file)); }

    /// Adds a declaration file that has yet to be saved.
    void add_new(const Path& path);

    /// Gives a file a new text, and returns the other files whose faults may have changed.
    std::vector<Path> replace(decl::FileId file, decl::Source source);

    /// As replace(), with the file's text on disk, or with none if that cannot be read.
    std::vector<Path> read_again(decl::FileId file);

    /// The files whose faults are shown: the loose ones of the user's own folders, and those of the settings.
    [[nodiscard]] const std::set<Path>& reported_files() const { return reported_; }

    /// They last until the game next changes.
    std::vector<Finding> findings(const Path& path);

    /// Applies the rule switches and the baseline.
    [[nodiscard]] std::vector<Finding> judge(std::span<const decl::Diagnostic* const> faults) const;

    /// Starts to watch the folders that have been read since the last call.
    void watch_new_places();
    void watch(const Path& path) { watch_.add(path); }
    std::vector<Path> take_changes_on_disk();

private:
    void load(std::span<const Path> open_files);
    void judge_whether_base_game_is_absent();
    void watch_settings();

    Path folder_;
    DiskWatch watch_;
    std::size_t watched_places_ = 0;
    Workspace workspace_;
    const Settings& settings_;
    bool has_base_game_ = true;
    std::string notice_;
    std::optional<Baseline> baseline_;
    std::optional<formats::GameFiles> files_;
    std::optional<decl::Analysis> analysis_;
    std::optional<std::vector<const formats::GameFile*>> all_files_;
    std::vector<Path> paths_;
    std::map<Path, decl::FileId> ids_;
    std::set<Path> reported_;
    /// The faults of whole files, which the workspace has already judged.
    std::multimap<Path, decl::Diagnostic> faults_of_loading_;
};

}  // namespace bspc::lsp

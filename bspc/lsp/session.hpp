#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "lsp/document.hpp"
#include "lsp/live_game.hpp"
#include "lsp/map_checks.hpp"
#include "lsp/unpacked_files.hpp"

namespace bspc::lsp {

/// A declaration file or a map, as a request finds it. It lasts until the next change.
struct View {
    LiveGame* game;
    Path path;
    const decl::Source* source;
    std::optional<decl::FileId> file;  ///< Of a declaration file.
    const MapText* map = nullptr;
};

/// What the editor has open, the games that those files belong to, and which files' faults are out of date.
/// A path here is a file's identity.
class Session {
public:
    /// `complain` tells the user why a game cannot be loaded, or what it lacks.
    Session(std::vector<options::Assignment> given, std::function<void(const std::string&)> complain);

    Encoding encoding = Encoding::utf16;

    /// Loads the game that a folder of the editor's is, or lies in, if there is one.
    void add_folder(const Path& folder);

    // These pass over a document that is neither a declaration file nor a map.
    void open(const std::string& uri, const std::string& text, Json version);
    void change(const std::string& uri, const Json& changes, Json version);
    void save(const std::string& uri);
    void close(const std::string& uri);

    /// Takes in the files that have changed on disk.
    void look_at_disk();

    /// Takes in a finished check of a saved map, and starts the next.
    void poll_map_checks();
    [[nodiscard]] bool is_checking_maps() const { return map_checks_.is_busy(); }

    [[nodiscard]] std::vector<LiveGame*> games() const;
    [[nodiscard]] const Document* document(const Path& path) const;
    [[nodiscard]] const std::map<Path, Document>& documents() const { return documents_; }

    /// Returns nothing if no game has the file.
    std::optional<View> view_of_uri(const std::string& uri);
    std::optional<View> view_of(const Path& path);

    /// Where the editor can open a game's file. One in an archive is copied out, and `bytes` gives its contents.
    std::string uri_of(const LiveGame& game, const Path& path, const std::function<std::string()>& bytes);
    [[nodiscard]] std::string uri_of(const Path& path) const;

    /// They last until the next change.
    std::vector<Finding> findings(const Path& path);

    /// A file whose faults may have changed since it was last taken: the one edited last, then the other open ones.
    std::optional<Path> take_stale(bool only_open);
    [[nodiscard]] bool has_stale() const { return !stale_.empty(); }

private:
    /// A game, if it can be loaded, and what the user was last told of it.
    struct Slot {
        std::unique_ptr<LiveGame> game;
        std::string complaint;
    };

    [[nodiscard]] Path game_folder_of(const Path& path) const;
    [[nodiscard]] LiveGame* home_of(const Path& path) const;
    void load(const Path& folder);
    void pass_on(const Path& path, LiveGame& game);
    void pass_on_to_all(const Path& path);
    void refresh_maps(const LiveGame& game, bool from_disk);
    std::vector<Finding> findings_of_map(const View& view);

    std::vector<options::Assignment> given_;
    Settings given_settings_;
    std::function<void(const std::string&)> complain_;
    std::map<Path, Document> documents_;
    std::map<Path, Path> homes_;  ///< The folder of each open document's game.
    std::map<Path, Slot> slots_;  ///< By folder.
    std::set<Path> stale_;
    Path last_edited_;
    std::set<Path> edited_since_last_look_;
    MapChecks map_checks_;
    UnpackedFiles unpacked_;
    /// For each open map that is as it was saved, the faults that only a compile finds.
    std::map<Path, std::vector<decl::Diagnostic>> faults_of_compiles_;
    std::vector<decl::Diagnostic> faults_of_map_;
};

}  // namespace bspc::lsp

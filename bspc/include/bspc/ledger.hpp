#pragma once

#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "bspc/hash.hpp"
#include "formats/bmap_provenance.hpp"
#include "formats/game_files.hpp"

namespace bspc {

/// A game, opened for compiling one map after another. It notes every file and declaration that is asked of files()
/// and library(), found or not, so it knows exactly what each result depends on.
class Ledger {
public:
    /// Loads the declarations, as formats::load_declarations() does.
    Ledger(const formats::GameFiles& game, const decl::Dialect& dialect, std::string revision,
           decl::Diagnostics& diagnostics);
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    [[nodiscard]] const formats::GameFiles& files() const { return watched_; }
    [[nodiscard]] const decl::Library& library() const { return library_; }

    // These are for when nothing else is using the game.

    /// Starts on a map, and forgets all that was asked since the declarations were loaded.
    void begin(bmap::Provenance::Source map);

    [[nodiscard]] bmap::Provenance provenance() const;

    /// Traces the meshes and the textures too, given the names of the files that each texture was made from.
    [[nodiscard]] bmap::Provenance provenance_of(const bmap::Map& map,
                                                 std::span<const std::set<std::string>> images) const;

private:
    struct Notes {
        /// By name, in lower case: how a file is spelt on disk changes nothing else in the output.
        std::map<std::string, const formats::GameFile*> used;
        std::set<std::string> missing;
        /// Every file that has been read, by its location.
        std::map<std::string, std::pair<const formats::GameFile*, Hash>> read;
        /// The file that holds each, or null.
        std::map<std::pair<decl::DeclType, std::string>, const formats::GameFile*> declarations;
    };

    formats::FileWatcher watcher();

    bmap::Provenance::Source map_;
    std::string revision_;
    std::mutex mutex_;
    Notes notes_;
    formats::GameFiles game_;
    formats::GameFiles watched_;
    decl::Library library_;
    Notes after_loading_;
};

struct Change {
    /// A file's path, or a declaration's type and name.
    std::string subject;
    /// `changed`, `removed`, `added`, or `overridden` for a declaration that another file now supplies.
    std::string_view what;
};

/// How the game differs from what a map was made from. The map's own file is not looked at, as it need not be in the
/// game. The library is that game's.
std::vector<Change> find_changes(const bmap::Provenance& provenance, const formats::GameFiles& game,
                                 const decl::Library& library);

}  // namespace bspc

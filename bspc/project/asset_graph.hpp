#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/game_files.hpp"
#include "formats/map.hpp"

namespace bspc {

/// A file or a declaration.
struct Asset {
    /// Nothing for a file.
    std::optional<decl::DeclType> type;
    /// A file's path, or a declaration's canonical name.
    std::string name;
    /// The file itself, or the one that holds the declaration. Null for what is missing or needs no declaration.
    const formats::GameFile* file = nullptr;
    int line = 0;
    bool is_missing = false;
    /// Only a level editor shows it.
    bool is_for_editor = false;
    /// The index of the asset that first led to it. Nothing for a map, or for what is kept.
    std::optional<std::size_t> user;
};

/// What some maps use, at any remove. It holds all that compiling them reads, and then all that a game may load for
/// them. Where a text's grammar is not known, each word that names an asset counts as a use: too much is safe, and too
/// little is not.
class AssetGraph {
public:
    AssetGraph(const formats::GameFiles& game, const decl::Dialect& dialect, decl::Diagnostics& diagnostics);
    AssetGraph(const AssetGraph&) = delete;
    AssetGraph& operator=(const AssetGraph&) = delete;

    /// `name` is the map's path in the game. The files beside it that an engine loads with it count as used.
    /// `agents` are those of CompileOptions.
    void add_map(const std::string& name, const formats::Map& map, const std::string& agents = {});

    /// Counts as used each file and declaration whose name matches the shell pattern, and each declaration in such a
    /// file. Returns whether there is any.
    bool keep(const std::string& pattern);

    /// Ends the search. Each asset comes after its user.
    std::span<const Asset> finish();

    /// Every declaration of the game that wins its name, used or not.
    [[nodiscard]] std::vector<Asset> all_declarations() const;

private:
    using User = std::optional<std::size_t>;
    using Key = std::pair<std::optional<decl::DeclType>, std::string>;

    formats::FileWatcher watcher();
    void add(Asset asset);
    void add_file(const formats::GameFile* file, User user);
    void add_path(const std::string& path, User user);
    void add_declaration(decl::DeclType type, std::string_view name, User user);
    void add_texture(const decl::Texture& texture, User user);
    bool add_sample(const std::string& path, User user);
    void add_mention(std::string_view word, User user);
    void add_properties(std::span<const decl::Property> properties, User user);
    void add_key(std::string_view key, std::string_view value, User user);
    void add_heard(User user);

    void follow_all();
    void follow_file(const formats::GameFile& file, User user);
    void follow_declaration(decl::DeclType type, const std::string& name, User user);
    void follow(const decl::Material& material, User user);
    void follow(const decl::Object& object, User user);
    void follow(const decl::SoundShader& sound, User user);

    decl::Diagnostics& diagnostics_;
    /// What look-ups have found since add_heard() was last called.
    std::mutex mutex_;
    std::set<Key> heard_;
    /// In the order of the library's files.
    std::vector<const formats::GameFile*> declaration_files_;
    std::map<std::string, const formats::GameFile*> by_location_;
    bool is_loaded_ = false;
    formats::GameFiles game_;
    formats::GameFiles watched_;
    /// The game, with the wads of the map that is being added.
    formats::GameFiles with_wads_;
    decl::Library library_;

    std::vector<Asset> assets_;
    std::size_t followed_ = 0;
    std::set<Key> known_;
    std::set<std::string, std::less<>> mentioned_;
    std::vector<std::pair<std::string, User>> editor_images_;
};

/// Whether it lies beside the map, has its stem, and is something that an engine loads with it: a .proc, a .script.
bool is_companion(std::string_view file, std::string_view map);

}  // namespace bspc

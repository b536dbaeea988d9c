#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "decl/diagnostics.hpp"
#include "decl/library.hpp"

namespace formats {

namespace rules {

inline constexpr decl::Rule kFileAccess{"file-access", decl::Severity::error, "A file that cannot be read or written."};
inline constexpr decl::Rule kBadArchive{"bad-archive", decl::Severity::warning,
                                        "An archive in a game folder, or a name in one, that is left out."};
inline constexpr decl::Rule kMissingPackage{"missing-package", decl::Severity::warning,
                                            "A package that a DEPS file names is not there."};

/// All of the above.
std::span<const decl::Rule> game_file_rules();

}  // namespace rules

inline constexpr std::string_view kConfigurationFile = "bspc.cfg";
/// Marks a folder or an archive as a mission for The Dark Mod.
inline constexpr std::string_view kMissionFile = "darkmod.txt";
/// Lists the packages that a .dpk or a .dpkdir needs.
inline constexpr std::string_view kDependenciesFile = "DEPS";

/// The nearest folder at or above the input that holds a bspc.cfg or a darkmod.txt; else the parent of the `maps`,
/// `materials` or other known folder that the input is in; else the input's own folder. It is relative if the input is.
std::filesystem::path find_game_folder(const std::filesystem::path& input);

/// Whether the name ends in .pk4, .pk3 or .dpk, or is that of one of Quake's .pak files on disk.
bool is_archive(const std::filesystem::path& path);

/// Whether the name ends in .pk3dir or .dpkdir.
bool is_package_folder(const std::filesystem::path& path);

/// What an engine loads under a package, the weakest first: for a .pk3dir the folder that it is in, and for a .dpk or
/// a .dpkdir those beside it that its DEPS file leads to. Empty for any other path.
std::vector<std::filesystem::path> bases_of_package(const std::filesystem::path& package);

struct GameFile {
    std::string name;                ///< Within the game, as it is spelt there, with forward slashes.
    std::filesystem::path location;  ///< For messages. Inside an archive, it is the archive's path and then the name.
    std::size_t layer = 0;
    std::optional<std::size_t> archive;  ///< Nothing for a loose file.
    std::uint64_t index_in_archive = 0;
    /// The number of its archive or package folder, in the order of loading. Nothing if it is in neither.
    std::optional<std::size_t> package;
    /// It is in no layer, and must not be packed.
    bool is_outside = false;
    /// For one that a FileMaker makes, the file that it is made from.
    const GameFile* made_from = nullptr;

    /// The file on which its users depend.
    [[nodiscard]] const GameFile& source() const { return made_from != nullptr ? *made_from : *this; }
};

/// Supplies files that the game lacks from parts of others, as a wad does images. Both functions may be called from
/// several threads at once.
struct FileMaker {
    /// Null if it has none. Otherwise the file has `made_from`, and lasts as long as this function.
    std::function<const GameFile*(std::string_view name)> find;
    std::function<std::string(const GameFile& file)> read;
};

/// Hears how a game's files are used, perhaps from several threads at once.
struct FileWatcher {
    std::function<void(std::string_view name, const GameFile* found)> on_find;
    std::function<void(const GameFile& file, std::string_view bytes)> on_read;
};

/// Where a link in a game folder may lead, besides that folder itself. A stranger's game could otherwise have any file
/// on the computer quoted or packed.
struct LinkTargets {
    std::vector<std::filesystem::path> folders;
    bool anywhere = false;
};

/// The files of a game as an engine sees them. A later layer overrides an earlier one; within a layer, loose files beat
/// packages, and a package beats those whose names sort before it, or those that its DEPS file names.
///
/// Names may be in any letter case, with either slash. Only that of a .wad, a palette.lmp or a pak0.pak can lead out of
/// the layers, by starting with `../` or `/`. Folders are read when first needed, which may throw FileError. All
/// functions may be called from several threads at once, and the pointers last as long as this object.
/// Copies share what has been read.
class GameFiles {
public:
    /// Each layer is a folder, or one archive. Throws FileError if one cannot be read.
    GameFiles(std::span<const std::filesystem::path> layers, decl::Diagnostics& diagnostics,
              const LinkTargets& links = {});

    /// A copy that tells the watcher of each find() and read(), as its own copies and its finder() do.
    [[nodiscard]] GameFiles watched_by(FileWatcher watcher) const;

    /// A copy whose find() asks the maker for what the layers lack. No listing has those files, and the watcher hears
    /// that they are missing.
    [[nodiscard]] GameFiles with_maker(FileMaker maker) const;

    /// Null if there is none.
    [[nodiscard]] const GameFile* find(std::string_view name) const;

    /// Asks only the maker, if there is one.
    [[nodiscard]] const GameFile* find_made(std::string_view name) const;

    /// The way to a place on disk from the last folder among the layers, such as `../maps`.
    [[nodiscard]] std::string name_for(const std::filesystem::path& place) const;

    /// find(), for a decl::Library. It stays good after this object has gone.
    [[nodiscard]] decl::FindFile finder() const;

    /// The files directly in a folder, by name, ignoring letter case.
    [[nodiscard]] std::vector<const GameFile*> list(std::string_view folder) const;

    /// The files in all archives that nothing overrides, by name.
    [[nodiscard]] std::vector<const GameFile*> list_packed() const;

    /// The files in all folders and archives that nothing overrides, by name. Leaves out what starts with a dot.
    [[nodiscard]] std::vector<const GameFile*> list_all() const;

    /// The files of the same name that this one hides.
    [[nodiscard]] std::vector<GameFile> overridden_by(const GameFile& file) const;

    /// The folders on disk that have been read so far, and the archives. No answer of find() or list() can change
    /// unless one of these does.
    [[nodiscard]] std::vector<std::filesystem::path> places() const;

    /// The links that find() or a listing has come to so far, and has not followed.
    [[nodiscard]] std::vector<std::filesystem::path> refused_links() const;

    /// Throws FileError.
    [[nodiscard]] std::string read(const GameFile& file) const;

private:
    struct State;
    std::shared_ptr<State> state_;
    std::shared_ptr<const FileWatcher> watcher_;
    std::shared_ptr<const FileMaker> maker_;
};

/// The bytes of a zip file of these names and contents. It holds no dates or owners, so the same files in the same
/// order always give the same bytes. Throws FileError.
std::string make_archive(std::span<const std::string> names,
                         const std::function<std::string(const std::string& name)>& contents_of);

/// Whether make_archive() made the file that starts with these bytes.
bool is_made_archive(std::string_view start);

/// The files of one of the declaration folders, in the order in which the dialect's engine loads them.
std::vector<const GameFile*> declaration_files(const GameFiles& game, const decl::DeclFolder& folder,
                                               const decl::Dialect& dialect);

/// Reports only the files that cannot be read. The faults in the others come with each look-up.
decl::Library load_declarations(const GameFiles& game, const decl::Dialect& dialect, decl::Diagnostics& diagnostics);

}  // namespace formats

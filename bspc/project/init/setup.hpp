#pragma once

// What the parts of `bspc init` share. Each part only adds to a Setup, and writes nothing itself.

#include <filesystem>
#include <string>
#include <vector>

#include "decl/analysis.hpp"
#include "formats/game_files.hpp"
#include "project/settings.hpp"

namespace bspc {

struct Setup {
    struct File {
        std::filesystem::path path;
        std::string bytes;
    };

    std::vector<File> files;
    /// What is left for the user to do. A line that starts with spaces is a command.
    std::vector<std::string> steps;
};

/// A game's files and declarations.
struct DeclaredGame {
    /// A file that cannot be read is left out, for `check` to report.
    DeclaredGame(const formats::GameFiles& game, const decl::Dialect& dialect);

    /// Those that the engine loads, by name.
    [[nodiscard]] std::vector<decl::Declaration> all(decl::DeclType type) const;

    formats::GameFiles files;
    decl::Analysis analysis;
    const decl::Library& library = analysis.library();
};

/// Valid UTF-8 with a space for each control character.
std::string one_line(std::string_view text);

/// One word for sh, with quotes where it needs them.
std::string shell_word(std::string_view text);

/// As "'a' and 2 more". The list is not empty.
std::string first_and_count(const std::vector<std::string>& names);

/// A game configuration with its compile profiles, classes and materials, in `.editors/trenchbroom`.
void set_up_trenchbroom(const Settings& settings, const formats::GameFiles& files, Setup& setup);

/// The game's entityDefs as an .fgd, with the classes that the compiler itself knows.
void add_fgd(DeclaredGame& game, const std::filesystem::path& file, Setup& setup);

/// A Quake 3 shader for each material that TrenchBroom cannot read, with the pictures that those need.
void add_stand_ins(const DeclaredGame& game, const std::filesystem::path& assets, Setup& setup);

/// A build menu, in `.editors/netradiant`.
void set_up_netradiant(const Settings& settings, Setup& setup);

/// A GitHub Actions workflow, at the top of the Git repository that holds the game.
void set_up_workflow(const Settings& settings, Setup& setup);

}  // namespace bspc

#include "formats/game_files.hpp"

#include <gmock/gmock.h>

#include "formats/files.hpp"
#include "support/game_folder.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Field;

class Game : public testing::Test {
protected:
    GameFiles open(std::vector<fs::path> layers) {
        for (fs::path& layer : layers) {
            layer = folder.path() / layer;
        }
        return {layers, diagnostics};
    }

    static std::string contents(const GameFiles& game, std::string_view name) {
        const GameFile* file = game.find(name);
        return file != nullptr ? game.read(*file) : "nothing";
    }

    support::GameFolder folder;
    decl::Diagnostics diagnostics;
};

TEST_F(Game, FindsANameInAnySpellingAndTellsTheRealOne) {
    folder.write("base/Textures/Wall.TGA", "wall");
    folder.write("outside.txt", "");
    const GameFiles game = open({"base"});

    EXPECT_EQ(contents(game, "./textures\\\\wall.tga"), "wall");
    EXPECT_EQ(game.finder()("TEXTURES/wall.tga"), "Textures/Wall.TGA");
    EXPECT_EQ(game.find("textures"), nullptr);
    EXPECT_EQ(game.find("../outside.txt"), nullptr);
}

TEST_F(Game, PrefersLaterLayersThenLooseFilesThenLaterArchives) {
    folder.write_archive("base/pak0.pk4", {{"a", "pak0"}, {"b", "pak0"}, {"c", "pak0"}, {"d", "pak0"}});
    folder.write_archive("base/Pak1.PK4", {{"B", "pak1"}, {"c", "pak1"}});
    folder.write("base/c", "loose");
    folder.write("base/d", "loose");
    folder.write_archive("mod/a.pk3", {{"d", "mod"}});
    folder.write_archive("mod/z.pk4", {{"addon.conf", ""}, {"a", "add-on"}});
    const GameFiles game = open({"base", "mod"});

    EXPECT_THAT((std::array{contents(game, "a"), contents(game, "b"), contents(game, "c"), contents(game, "d")}),
                ElementsAre("pak0", "pak1", "loose", "mod"));
    EXPECT_TRUE(diagnostics.empty());
}

TEST_F(Game, LeavesOutBadArchivesAndNamesWithAWarning) {
    folder.write("base/broken.pk4", "not a zip file");
    folder.write_archive("base/odd.pk4", {{"../up.mtr", ""}, {"materials\\a.mtr", "kept"}});

    EXPECT_EQ(contents(open({"base"}), "materials/a.mtr"), "kept");
    const auto is_bad_archive = Field(&decl::Diagnostic::rule, "bad-archive");
    EXPECT_THAT(diagnostics.take(), ElementsAre(is_bad_archive, is_bad_archive));
    EXPECT_THROW(open({"base/broken.pk4"}), FileError);
    EXPECT_THROW(open({"absent"}), FileError);
}

TEST_F(Game, ReportsADamagedFileInAnArchive) {
    const std::string name = "materials/a.mtr";
    folder.write_archive("base/pak.pk4", {{name, "m { }"}});
    std::string bytes = folder.read("base/pak.pk4");
    bytes[bytes.find(name) + name.size() + 2] ^= 1;
    folder.write("base/pak.pk4", bytes);

    const decl::Library library = load_declarations(open({"base"}), decl::dialects().front(), diagnostics);
    EXPECT_EQ(library.material("m").status, decl::Status::undeclared);
    EXPECT_THAT(diagnostics.take(), ElementsAre(Field(&decl::Diagnostic::rule, "file-access")));
}

TEST_F(Game, LoadsDeclarationsInTheEnginesOrder) {
    folder.write("base/materials/B.mtr", "m { sort 2 } n { sort 2 }");
    folder.write_archive("base/pak.pk4", {{"materials/a.mtr", "m { sort 1 }"}});
    folder.write("base/materials/sub/a.mtr", "hidden { }");
    folder.write("base/materials/a.txt", "hidden { }");
    folder.write("mod/materials/z.mtr", "n { sort 3 }");
    const GameFiles game = open({"base", "mod"});
    const decl::Library doom3 = load_declarations(game, decl::dialect(decl::DialectId::doom3), diagnostics);
    const decl::Library darkmod = load_declarations(game, decl::dialect(decl::DialectId::darkmod), diagnostics);

    EXPECT_EQ(doom3.material("m").value.sort, 1);
    EXPECT_EQ(doom3.material("n").value.sort, 2);
    EXPECT_EQ(darkmod.material("n").value.sort, 3);
    EXPECT_EQ(doom3.material("hidden").status, decl::Status::undeclared);
}

TEST_F(Game, FolderIsTheNearestWithAConfigurationElseAboveAKnownFolder) {
    folder.write("configured/bspc.cfg", "");
    const auto game_of = [&](const std::string& input) {
        folder.write(input, "");
        return find_game_folder(folder.path() / input).lexically_relative(folder.path()).string();
    };
    EXPECT_EQ(game_of("configured/deep/materials/a.mtr"), "configured");
    EXPECT_EQ(game_of("plain/Maps/game/a.map"), "plain");
    EXPECT_EQ(game_of("plain/notes/a.mtr"), "plain/notes");
}

TEST_F(Game, WritingReplacesAFileWholeAndLeavesNothingElse) {
    write_file_atomically(folder.path() / "out/a", "older and longer");
    fs::create_symlink("a", folder.path() / "out/link");
    write_file_atomically(folder.path() / "out/link", "new");
    EXPECT_THROW(write_file_atomically(folder.path() / "out", "over a folder"), FileError);

    EXPECT_EQ(read_file(folder.path() / "out/a"), "new");
    EXPECT_EQ(std::distance(fs::recursive_directory_iterator(folder.path()), {}), 3);
    EXPECT_THROW(read_file(folder.path() / "out"), FileError);
}

}  // namespace
}  // namespace formats

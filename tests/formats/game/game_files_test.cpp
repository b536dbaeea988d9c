#include "formats/game_files.hpp"

#include <gmock/gmock.h>

#include "formats/files.hpp"
#include "platform/system.hpp"
#include "support/game_folder.hpp"
#include "support/tool.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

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

template <class Action>
std::string refusal_of(const Action& action) {
    try {
        action();
    } catch (const FileError& error) {
        return error.what();
    }
    return "";
}

TEST_F(Game, AFileBeyondTheLimitForItsTypeIsNotRead) {
    for (const auto& [name, mebibytes] :
         {std::pair{"bspc.cfg", 1}, {"a.MTR", 128}, {"a.lwo", 256}, {"a.map", 512}, {"a.tga", 2048}}) {
        const fs::path path = folder.path() / name;
        folder.write(name, "");
        fs::resize_file(path, (std::uintmax_t{1} << 20) * mebibytes + 1);
        EXPECT_THAT(refusal_of([&] { read_file(path); }), HasSubstr(std::to_string(mebibytes) + " MiB, the limit"));
    }
    fs::resize_file(folder.path() / "bspc.cfg", 1 << 20);
    EXPECT_EQ(folder.read("bspc.cfg").size(), 1 << 20);

    if (platform::kIsWindows) {
        return;  // It has no endless file.
    }
    support::make_link("/dev/zero", folder.path() / "endless.cfg");
    EXPECT_THAT(refusal_of([&] { read_file(folder.path() / "endless.cfg"); }), HasSubstr("1 MiB, the limit"));
}

TEST_F(Game, AnArchiveIsHeldToWhatItSaysThatItUnpacksTo) {
    const auto read_claiming = [&](std::uint32_t size) {
        folder.write_archive("a.pk4", {{"a.mtr", std::string(1000, ' ')}});
        std::string bytes = folder.read("a.pk4");
        for (const std::size_t field : {std::size_t{22}, bytes.rfind("PK\1\2") + 24}) {
            for (std::size_t i = 0; i < 4; ++i) {
                bytes[field + i] = static_cast<char>(size >> (8 * i));
            }
        }
        folder.write("a.pk4", bytes);
        return refusal_of([&] { contents(open({"a.pk4"}), "a.mtr"); });
    };
    EXPECT_EQ(read_claiming(1000), "");
    EXPECT_THAT(read_claiming(999), HasSubstr("cannot unpack this file"));
    EXPECT_THAT(read_claiming(200 << 20), HasSubstr("128 MiB, the limit for a declaration file"));
    EXPECT_THAT(read_claiming(1025 << 20), HasSubstr("limit of 1 GiB and 100 times its size"));
}

TEST_F(Game, APendingFileShowsOnlyWhenCommittedAndKeepsTheOldPermissions) {
    folder.write("a", "old");
    fs::permissions(folder.path() / "a", fs::perms::owner_all | fs::perms::group_read);
    const fs::perms kept = fs::status(folder.path() / "a").permissions();
    {
        const PendingFile abandoned(folder.path() / "a", "abandoned");
        PendingFile pending(folder.path() / "a", "new");
        EXPECT_EQ(folder.read("a"), "old");
        pending.commit();
    }
    EXPECT_EQ(folder.read("a"), "new");
    EXPECT_EQ(fs::status(folder.path() / "a").permissions(), kept);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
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

TEST_F(Game, TheShaderListDecidesBetweenTwoShadersOfOneName) {
    folder.write("base/scripts/a.shader", "m { sort 1 }\nn { sort 1 }\no { sort 1 }");
    folder.write("base/scripts/b.shader", "m { sort 2 }\nn { sort 2 }");
    folder.write("base/scripts/C.shader", "m { sort 3 }");
    folder.write("base/scripts/shaderlist.txt", "// a\r\nc\r\ngone\r\nB // a\r\n");
    const decl::Library library =
        load_declarations(open({"base"}), decl::dialect(decl::DialectId::quake3), diagnostics);

    EXPECT_THAT(library.find(decl::DeclType::material, "m").value().source->name(), HasSubstr("C.shader"));
    EXPECT_THAT(library.find(decl::DeclType::material, "n").value().source->name(), HasSubstr("b.shader"));
    EXPECT_THAT(library.find(decl::DeclType::material, "o").value().source->name(), HasSubstr("a.shader"));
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
    support::make_link("a", folder.path() / "out/link");
    write_file_atomically(folder.path() / "out/link", "new");
    EXPECT_THROW(write_file_atomically(folder.path() / "out", "over a folder"), FileError);

    EXPECT_EQ(read_file(folder.path() / "out/a"), "older and longer");
    EXPECT_EQ(read_file(folder.path() / "out/link"), "new");
    EXPECT_EQ(std::distance(fs::recursive_directory_iterator(folder.path()), {}), 3);
    EXPECT_THROW(read_file(folder.path() / "out"), FileError);
}

}  // namespace
}  // namespace formats

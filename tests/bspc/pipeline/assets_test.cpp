#include <sstream>

#include "bspc/pipeline/sample_game.hpp"
#include "formats/game_files.hpp"
#include "platform/environment.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Assets : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};
    const GameFolder away;
    const std::string pack = (away.path() / "release.pk4").string();

    [[nodiscard]] std::string why(const std::string& name) const {
        return game.run({"assets", "list", "--why", name}).out;
    }

    [[nodiscard]] std::vector<std::string> orphans(const std::string& part, const std::string& member = "name") const {
        return json_column(game.run({"assets", "orphans", "--json"}).out, part, member);
    }

    /// Of both maps.
    [[nodiscard]] std::string compiled(const std::string& from) const {
        EXPECT_EQ(away.run({"maps/a.map", "maps/hills.map", "--game", from, "--no-cache", "--out-dir", "out"}).status,
                  0);
        return contents_of(away.read("out/maps/a.bmap")) + contents_of(away.read("out/maps/hills.bmap"));
    }
};

TEST_F(Assets, GivesTheChainThroughEveryKindOfDeclaration) {
    EXPECT_EQ(why("textures/red"), "file maps/a.map -> skin red -> material red -> file textures/red.png\n");
    EXPECT_EQ(why("pulse"), "file maps/a.map -> material floor -> table pulse\n");
    EXPECT_EQ(why("sound/growl.wav"), "file maps/a.map -> entityDef monster -> sound growl -> file sound/growl.wav\n");
    EXPECT_EQ(
        why("hide"),
        "file maps/a.map -> entityDef monster -> model beast_body -> file models/beast.md5mesh -> material hide\n");
    EXPECT_EQ(why("puff"), "file maps/a.map -> particle smoke -> material puff\n");
    EXPECT_EQ(why("alarm"), "file maps/a.map -> file maps/a.script -> sound alarm\n");
    EXPECT_EQ(why("models/stone.obj"),
              "file maps/hills.map -> scatter stones -> object stone -> file models/stone.obj\n");
    EXPECT_EQ(why("textures/heights.png"), "file maps/hills.map -> terrain land -> file textures/heights.png\n");
    EXPECT_EQ(game.run({"assets", "list", "maps/a.map", "--why", "stones"}).status, 1);
}

TEST_F(Assets, MarksWhatIsMissingAndWhatOnlyEditorsShow) {
    fs::remove(game.path() / "models/barrel.obj");
    const std::string text = game.run({"assets", "list", "maps/a.map"}).out;

    EXPECT_THAT(text, HasSubstr("file models/barrel.obj (missing)\n"));
    EXPECT_THAT(text, HasSubstr("file textures/wall_ed.png (editor only)\n"));
}

TEST_F(Assets, TheOrphansAreJustWhatNothingUses) {
    ASSERT_EQ(game.run({"maps", "--emit", "bmap,proc", "--depfile", "maps/all.bmap.d"}).status, 0);
    support::make_link("..", game.path() / "textures/loop");

    EXPECT_THAT(orphans("/files"), ElementsAre("materials/unused.mtr", "models/unused.obj", "sound/unused.wav",
                                               "textures/unused_image.png"));
    EXPECT_THAT(orphans("/declarations"),
                ElementsAre("unused_material", "unused_table", "unused_too", "unused_skin", "unused_sound"));
}

TEST_F(Assets, WhatASkippedLevelOrAQuotedCommandUsesIsNoOrphan) {
    game.write("bspc.cfg", "skip-maps = maps/hills.map");
    game.write("maps/a.script", "cmd(\"play unused_sound\");");
    const std::string found = game.run({"assets", "orphans", "."}).out;

    EXPECT_THAT(found, HasSubstr("unused_image.png"));
    EXPECT_THAT(found, Not(HasSubstr("heights.png")));
    EXPECT_THAT(found, Not(HasSubstr("unused_sound")));
}

TEST_F(Assets, AKeepListSparesWhatItNamesAndWhatThatUses) {
    game.write("keep.txt",
               "# Loaded by code\r\n\r\n  Unused_Material \r\nsound\\\r\nmodels/*.obj\r\nmaterials/unused.mtr\r\ntypo");
    game.write("bspc.cfg", "keep = keep.txt");

    EXPECT_THAT(orphans("/files"), IsEmpty());
    EXPECT_THAT(orphans("/declarations"), ElementsAre("unused_table", "unused_skin"));
    EXPECT_THAT(game.run({"assets", "orphans"}).err,
                HasSubstr("keep.txt:7:1: warning: no file or declaration matches 'typo'"));
}

TEST_F(Assets, NothingIsCalledAnOrphanWhileAMapCannotBeRead) {
    game.write("maps/hills.map", "Version 2 {");
    const Outcome outcome = game.run({"assets", "orphans", "--rule", "map-syntax=off"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
}

TEST_F(Assets, ABrokenDeclarationKeepsWhatItNames) {
    game.write("materials/0.mtr", "wall { blned\n diffusemap textures/unused_image }");
    EXPECT_THAT(orphans("/files"), Not(Contains("textures/unused_image.png")));
}

TEST_F(Assets, AStagingFolderWithinTheGameIsNoOrphan) {
    game.write("staging/textures/wall.png", plain_image(1));
    EXPECT_THAT(game.run({"assets", "orphans", "--game", ".", "--game", "staging"}).out, Not(HasSubstr("wall.png")));
}

TEST_F(Assets, TheMapsCompileTheSameWithEveryOrphanRemoved) {
    const std::string before = compiled(game.path().string());
    const std::vector<std::string> files = orphans("/files", "path");
    const std::vector<std::string> holders = orphans("/declarations", "path");
    const std::vector<std::string> lines = orphans("/declarations", "line");
    ASSERT_FALSE(files.empty() || holders.empty());
    for (std::size_t i = 0; i < holders.size(); ++i) {
        std::istringstream text(game.read(holders[i]));
        std::string rest;
        int number = 0;
        for (std::string line; std::getline(text, line);) {
            rest += (++number == std::stoi(lines[i]) ? "" : line) + '\n';
        }
        game.write(holders[i], rest);
    }
    for (const std::string& file : files) {
        fs::remove(game.path() / file);
    }

    EXPECT_TRUE(compiled(game.path().string()) == before);
    EXPECT_EQ(game.run({"assets", "orphans"}).out, "");
}

TEST_F(Assets, TheMapsCompileTheSameFromTheirPack) {
    game.write("bspc.cfg", "dialect = darkmod\nraw-textures = on\n");
    ASSERT_EQ(game.run({"assets", "pack", "-o", pack}).status, 0);
    EXPECT_TRUE(compiled(pack) == compiled(game.path().string()));

    decl::Diagnostics diagnostics;
    const formats::GameFiles packed(std::vector<fs::path>{pack}, diagnostics);
    std::vector<std::string> names;
    std::ranges::transform(packed.list_all(), std::back_inserter(names), &formats::GameFile::name);
    EXPECT_THAT(names, Contains("sound/hum.ogg"));
    EXPECT_THAT(names, Not(Contains(HasSubstr("unused"))));
    EXPECT_THAT(names, Not(Contains("textures/wall_ed.png")));
}

TEST_F(Assets, APackHasTheListThatDecidesBetweenShaders) {
    game.write("bspc.cfg", "dialect = native\n");
    game.write("scripts/a.shader", "twice { }");
    game.write("scripts/b.shader", "twice { }");
    game.write("scripts/shaderlist.txt", "b\n");
    ASSERT_EQ(game.run({"assets", "pack", "-o", pack}).status, 0);

    decl::Diagnostics diagnostics;
    EXPECT_NE(formats::GameFiles(std::vector<fs::path>{pack}, diagnostics).find("scripts/shaderlist.txt"), nullptr);
    EXPECT_THAT(game.run({"assets", "orphans"}).out, Not(HasSubstr("shaderlist")));
}

TEST_F(Assets, APackIsTheSameWhateverTheFilesTimesOrPlace) {
    ASSERT_EQ(game.run({"assets", "pack", "-o", pack}).status, 0);
    const GameFolder archived;
    archived.write_archive("all.pk4", sample_files());
    platform::set_environment("TZ", "NZST-12");
    tzset();
    ASSERT_EQ(archived.run({"assets", "pack", "-o", (away.path() / "again.pk4").string()}).status, 0);

    EXPECT_TRUE(away.read("again.pk4") == away.read("release.pk4"));
    EXPECT_EQ(archived.run({"assets", "pack", "-o", "all.pk4"}).status, 2);
    EXPECT_EQ(game.run({"assets", "pack", "-o", "maps/a.map"}).status, 2);
}

TEST_F(Assets, APackThatWouldChangeWhichDeclarationWinsIsRefused) {
    const GameFolder staging{{"materials/z.mtr", "wall { diffusemap _white }"}};
    const Outcome outcome = game.run({"assets", "pack", "--game", ".", "--game", staging.path().string(), "-o", pack});

    EXPECT_THAT(outcome.err, HasSubstr("[pack-differs]"));
    EXPECT_FALSE(away.has("release.pk4"));
}

}  // namespace
}  // namespace bspc::testing

#include <regex>

#include "bspc/pipeline/sample_game.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Rebake : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};
};

TEST_F(Rebake, BuildsOnlyWhatIsOutOfDate) {
    game.write("maps/autosave.map", "not a level");
    EXPECT_THAT(game.run({"."}).out, EndsWith("2 maps: 2 compiled, 0 up to date, 0 failed\n"));
    EXPECT_EQ(game.run({"."}).out, "2 maps: 0 compiled, 2 up to date, 0 failed\n");

    game.write("textures/heights.png", plain_image(3));
    EXPECT_THAT(game.run({".", "--report", "r.json"}).out, StartsWith("maps/hills.bmap: "));
    EXPECT_THAT(json_column(game.read("r.json"), "/maps", "up_to_date"), ElementsAre("true", "false"));

    game.write("maps/a.bmap", "spoilt");
    EXPECT_THAT(game.run({"maps/a.map", "maps/hills"}).out, HasSubstr("1 compiled, 1 up to date"));
    EXPECT_THAT(game.run({"maps", "--vis", "full"}).out, HasSubstr("2 compiled"));
    EXPECT_THAT(game.run({"maps", "--no-cache"}).out, HasSubstr("2 compiled"));
}

TEST_F(Rebake, OneMapThatIsUpToDateIsOnlyGivenANewTime) {
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    const std::filesystem::path output = game.path() / "maps/a.bmap";
    const auto long_ago = std::filesystem::last_write_time(output) - std::chrono::hours(1);
    std::filesystem::last_write_time(output, long_ago);

    EXPECT_THAT(game.run({"maps/a.map"}).out, EndsWith(" triangles, up to date (native dialect)\n"));
    EXPECT_TRUE(std::filesystem::last_write_time(output) > long_ago);
}

TEST_F(Rebake, UndoingALeakRemovesItsPointfile) {
    ASSERT_EQ(game.run({"maps"}).status, 0);
    game.write("maps/a.map", SampleMap{.leaks = true}.text());
    ASSERT_EQ(game.run({"maps"}).status, 1);
    game.write("maps/a.map", SampleMap().text());

    EXPECT_EQ(game.run({"maps"}).status, 0);
    EXPECT_FALSE(game.has("maps/a.lin"));
}

TEST_F(Rebake, GoesOnPastAFailureAndNamesIt) {
    game.write("maps/a.map", SampleMap{.leaks = true}.text());
    const Outcome outcome = game.run({"maps/a.map", "maps/absent.map", "maps/hills.map"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, EndsWith("3 maps: 1 compiled, 0 up to date, 2 failed: maps/a.map, maps/absent.map\n"));
    EXPECT_TRUE(game.has("maps/hills.bmap"));
    EXPECT_EQ(game.run({"maps"}).status, 1);
}

TEST_F(Rebake, RepeatsTheWarningsOfAMapThatIsUpToDate) {
    std::filesystem::remove(game.path() / "textures/wall.png");
    const Outcome first = game.run({"maps"});
    const Outcome second = game.run({"maps"});

    EXPECT_THAT(first.err, HasSubstr("[missing-image]"));
    EXPECT_THAT(second.out, HasSubstr("2 up to date"));
    EXPECT_EQ(second.err, first.err);
    EXPECT_EQ(game.run({"maps", "--werror"}).status, 1);
}

TEST_F(Rebake, KeepsMapsOfOneNameApart) {
    game.write("maps/old/a.map", SampleMap().text());

    EXPECT_EQ(game.run({"maps", "-o", "flat/"}).status, 2);
    EXPECT_FALSE(game.has("flat"));
    EXPECT_EQ(game.run({"maps", "--out-dir", "baked"}).status, 0);
    EXPECT_TRUE(game.has("baked/maps/a.bmap") && game.has("baked/maps/old/a.bmap"));
    EXPECT_FALSE(game.has("maps/a.bmap"));
}

TEST_F(Rebake, AStagedMapOverridesTheOneInAFolder) {
    const GameFolder staging{{"maps/notes.txt", ""}};
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--game", ".", "--game", staging.path().string()});
        return game.run(arguments);
    };
    ASSERT_EQ(run({"maps/a.map", "--out-dir", "baked", "--depfile", "a.d"}).status, 0);
    EXPECT_THAT(game.read("a.d"),
                HasSubstr(std::regex_replace((staging.path() / "maps").string(), std::regex(" "), "\\ ")));
    staging.write("maps/a.map", SampleMap{.has_portal = false}.text());

    EXPECT_EQ(json_at(run({"info", "baked/maps/a.bmap", "--json"}).out, "/stale"), "true");
    EXPECT_THAT(run({"maps/a.map", "--out-dir", "baked"}).err, HasSubstr("[map-overridden]"));
    EXPECT_THAT(run({"maps", "--out-dir", "baked"}).out, HasSubstr("baked/maps/a.bmap: 1 area, 0 portals"));
}

TEST_F(Rebake, ALevelMayHavePrefabInItsName) {
    game.write("maps/prefab_village.map", SampleMap().text());
    EXPECT_THAT(game.run({"."}).out, HasSubstr("3 maps: 3 compiled"));
}

TEST_F(Rebake, WritesOverNoSourceAndRemovesOnlyItsOwnPointfiles) {
    game.write("maps/a_leak-007.lin", "0 0 0");

    EXPECT_EQ(game.run({"maps/a.map", "--overview", "textures/wall.png"}).status, 2);
    EXPECT_EQ(game.run({"maps/a.map", "--depfile", "Makefile"}).status, 2);
    EXPECT_EQ(game.run({"assets", "pack", "-o", "pak000.pk4"}).status, 2);
    EXPECT_EQ(game.run({"maps/a.map"}).status, 0);
    EXPECT_TRUE(game.has("maps/a_leak-007.lin"));
}

TEST_F(Rebake, AFolderWithNoLevelIsAnError) {
    EXPECT_EQ(game.run({"textures"}).status, 1);
}

TEST_F(Rebake, ARepeatedWarningNamesThePlaceWhereTheFaultNowIs) {
    const std::string materials = "wall { diffusemap textures/absent }";
    game.write("materials/0.mtr", materials);
    ASSERT_THAT(game.run({"maps/a.map"}).err, HasSubstr("\nmaterials/0.mtr:1"));
    std::filesystem::remove(game.path() / "materials/0.mtr");
    game.write_archive("p.pk4", {{"materials/0.mtr", materials}});
    EXPECT_THAT(game.run({"maps/a.map"}).err, HasSubstr("\np.pk4/materials/0.mtr:1"));
}

TEST_F(Rebake, TheOutputsTakeAllOfANameThatHasADotInIt) {
    ASSERT_EQ(game.run({"maps/a.map", "-o", "e1.v1", "--emit=bmap,proc"}).status, 0);
    ASSERT_EQ(game.run({"maps/a.map", "-o", "e1.v1", "--emit=bmap,proc", "--no-cache"}).status, 0);
    EXPECT_THAT(game.read("e1.v1"), StartsWith("BMAP"));
    EXPECT_TRUE(game.has("e1.v1.proc"));
    EXPECT_FALSE(game.has("e1.proc"));
}

TEST_F(Rebake, SkipsAMapInAnArchiveByItsNameInTheGame) {
    game.write_archive("p.pk4", {{"maps/old/leak.map", SampleMap{.leaks = true}.text()}});
    EXPECT_EQ(game.run({"check", "."}).status, 1);
    EXPECT_EQ(game.run({"check", ".", "--skip-maps", "maps/old"}).status, 0);
    EXPECT_EQ(game.run({"check", ".", "--skip-maps", "p.pk4/maps"}).status, 0);
}

}  // namespace
}  // namespace bspc::testing

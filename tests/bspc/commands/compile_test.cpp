#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/test_map.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using support::json_at;
using support::json_column;
using support::Outcome;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Compile : public ::testing::Test {
protected:
    const std::string sound = two_rooms().add(doorway_portal()).text();
    const std::string leaking = two_rooms().add_light({0, 0, 999}).text();
    const GameFolder game{
        {{"maps/a.map", sound}, {"materials/a.mtr", "wall { diffusemap _white } floor { diffusemap _white }"}}};
};

TEST_F(Compile, WritesABmapBesideTheMapAndSaysSo) {
    const Outcome outcome = game.run({"maps/a.map"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, StartsWith("maps/a.bmap: 2 areas, 1 portal, "));
    EXPECT_EQ(outcome.err, "");
    EXPECT_FALSE(game.has("maps/a.proc"));

    const std::string info = game.run({"info", "maps/a.bmap", "--json"}).out;
    EXPECT_EQ(json_at(info, "/format_version"), "1");
    EXPECT_EQ(json_at(info, "/areas"), "2");
    EXPECT_EQ(json_at(info, "/portals"), "1");
    EXPECT_EQ(json_at(info, "/lights"), "1");
}

TEST_F(Compile, EveryOutputTakesTheFolderAndStemOfTheOption) {
    EXPECT_EQ(game.run({"compile", "maps/a", "--emit", "proc", "-o", "b.bmap", "--quiet"}).out, "");
    EXPECT_THAT(game.read("b.proc"), StartsWith("mapProcFile003"));
    EXPECT_FALSE(game.has("b.bmap"));

    game.write("maps/a.map", leaking);
    EXPECT_EQ(game.run({"maps/a.map", "-o", "b.bmap"}).status, 1);
    EXPECT_TRUE(game.has("b.lin"));
    EXPECT_FALSE(game.has("maps/a.lin"));
}

TEST_F(Compile, ALeakKeepsTheOldOutputAndItsPointfileGoesWhenItIsMended) {
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    const std::string old = game.read("maps/a.bmap");
    game.write("maps/a.map", leaking);
    game.write("maps/a2.lin", "0 0 0\n");

    const Outcome outcome = game.run({"maps/a.map", "--format", "json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(json_column(outcome.out, "/diagnostics", "rule"),
                ::testing::UnorderedElementsAre("leak", "pointfile", "stale-output"));
    EXPECT_THAT(game.read("maps/a.lin"), ::testing::EndsWith("0 0 999\n"));
    EXPECT_TRUE(game.read("maps/a.bmap") == old);

    game.write("maps/a.map", sound);
    EXPECT_EQ(game.run({"maps/a.map"}).status, 0);
    EXPECT_FALSE(game.has("maps/a.lin"));
    EXPECT_TRUE(game.has("maps/a2.lin"));
}

TEST_F(Compile, ASyntaxErrorOrAMissingFileIsLocatedAndKeepsTheOldOutput) {
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    const std::string old = game.read("maps/a.bmap");
    game.write("maps/a.map", "Version 2\n{\n  ( oops\n");

    const Outcome broken = game.run({"maps/a.map"});
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, HasSubstr("maps/a.map:3:3: error: expected"));
    EXPECT_THAT(broken.err, HasSubstr("out of date"));
    EXPECT_TRUE(game.read("maps/a.bmap") == old);

    const Outcome missing = game.run({"maps/none.map"});
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, StartsWith("maps/none.map: error: "));
}

TEST_F(Compile, AWarningStopsItOnlyWithWerror) {
    game.write("maps/a.map", two_rooms().add(doorway_portal(8)).text());

    EXPECT_EQ(game.run({"maps/a.map", "--werror"}).status, 1);
    EXPECT_FALSE(game.has("maps/a.bmap"));
    EXPECT_THAT(game.run({"maps/a.map"}).err, HasSubstr("[portal-bypassed]"));
    EXPECT_TRUE(game.has("maps/a.bmap"));
}

TEST_F(Compile, TheReportHasEachStagesTimeAndCounts) {
    ASSERT_EQ(game.run({"maps/a.map", "--emit", "proc", "--report", "report.json"}).status, 0);
    const std::string report = game.read("report.json");

    EXPECT_THAT(json_column(report, "/stages", "name"),
                ElementsAre("read", "objects", "materials", "brushes", "tree", "flood", "areas", "carve", "surfaces",
                            "entities", "shadows", "proc", "write"));
    EXPECT_EQ(json_at(report, "/stages/0/counts/brushes"), "10");
    EXPECT_GT(std::stod(json_at(report, "/stages/4/seconds")), 0);
}

TEST_F(Compile, AWrongCommandExitsWith2AndTouchesNothing) {
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"compile"},
                                               {"maps/a.map", "--emit", "obj"},
                                               {"maps/a.map", "--threads", "x"},
                                               {"maps/a.map", "-o", "materials/a.mtr"},
                                               {"maps/a.map", "--report", "maps/a.bmap"},
                                               {"maps/a.map", "--report", "wall.TGA"},
                                               {"maps/a.map", "-o", "maps/a.map"}}) {
        EXPECT_EQ(game.run(arguments).status, 2) << arguments.back();
    }
    EXPECT_EQ(game.read("maps/a.map"), sound);
    EXPECT_FALSE(game.has("maps/a.bmap"));
}

TEST_F(Compile, InfoRefusesWhatIsNotAWholeBmap) {
    ASSERT_EQ(game.run({"maps/a.map", "--compress"}).status, 0);
    game.write("cut.bmap", game.read("maps/a.bmap").substr(0, 1000));

    EXPECT_EQ(game.run({"info", "maps/a.bmap"}).status, 0);
    EXPECT_THAT(game.run({"info", "cut.bmap"}).err, HasSubstr("it has 1000 bytes"));
    EXPECT_EQ(game.run({"info", "maps/a.map"}).status, 1);
}

TEST_F(Compile, TheReportIsNotWrittenOverASource) {
    EXPECT_EQ(game.run({"maps/a.map", "--report", "maps/a.map"}).status, 2);
    EXPECT_EQ(game.read("maps/a.map"), sound);
}

TEST_F(Compile, TheDemoMapsDoWhatTheirNamesSay) {
    const std::string demo = BSPC_DEMO_FOLDER;
    const Outcome rooms = game.run({demo + "/maps/two_rooms.map", "-o", "demo.bmap"});
    EXPECT_THAT(rooms.out, HasSubstr("2 areas, 1 portal"));
    EXPECT_EQ(rooms.err, "");

    const Outcome leak = game.run({demo + "/maps/leak.map", "-o", "demo.bmap", "--format", "json"});
    EXPECT_THAT(json_column(leak.out, "/diagnostics", "rule"), Contains("leak"));
}

}  // namespace
}  // namespace bspc::testing

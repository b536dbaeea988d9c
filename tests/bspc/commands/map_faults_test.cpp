#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>
#include <set>

#include "bspc/support/test_map.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using support::json_column;
using support::Outcome;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class MapFaults : public ::testing::Test {
protected:
    const std::string sound = two_rooms().add(doorway_portal()).text();
    const std::string leaking =
        two_rooms().add(doorway_portal(8)).add_light({0, 0, 999}).add_light({0, 0, -999}).text();
    const GameFolder game{
        {{"maps/city.map", sound},
         {"materials/a.mtr", "wall { diffusemap _white } floor { diffusemap _white } trim { diffusemap _white }"}}};

    [[nodiscard]] std::set<std::string> files_in_maps() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(game.path() / "maps")) {
            names.insert(entry.path().filename().string());
        }
        return names;
    }
};

TEST_F(MapFaults, EachHasAPointfileAndOnlyThisMapsStaleOnesAreRemoved) {
    game.write("maps/city.map", leaking);
    const Outcome outcome = game.run({"maps/city.map", "--allow-leaks", "--format", "json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(json_column(outcome.out, "/diagnostics", "file"),
                ElementsAre("maps/city.map", "maps/city.lin", "maps/city.map", "maps/city_leak-2.lin", "maps/city.map",
                            "maps/city_portal-gap-1.lin"));
    EXPECT_THAT(game.read("maps/city_leak-2.lin"), ::testing::EndsWith("0 0 -999\n"));

    for (const char* name :
         {"city2.lin", "city_2_leak-2.lin", "city_route.lin", "city_leak-7.lin", "city_leak-7.map"}) {
        game.write(std::string("maps/") + name, "");
    }
    game.write("maps/city.map", sound);
    ASSERT_EQ(game.run({"maps/city.map"}).status, 0);
    EXPECT_THAT(files_in_maps(), ElementsAre("city.bmap", "city.map", "city2.lin", "city_2_leak-2.lin",
                                             "city_leak-7.lin", "city_leak-7.map", "city_route.lin"));
}

TEST_F(MapFaults, WhoseRuleIsOffHaveNoPointfile) {
    game.write("maps/city.map", two_rooms().add(doorway_portal(8)).text());

    EXPECT_EQ(game.run({"maps/city.map", "--rule", "portal-bypassed=off"}).err, "");
    EXPECT_THAT(files_in_maps(), ElementsAre("city.bmap", "city.map"));
}

TEST_F(MapFaults, ThatRepeatAreGroupedInTextOnly) {
    TestMap map = one_room();
    for (int i = 0; i < 12; ++i) {
        map.add(box({8.0 * i, 0, 0}, {8.0 * i + 4, 4, 4}, "missing" + std::to_string(i)));
    }
    game.write("maps/city.map", map.text());
    game.write("bspc.cfg", "rule = missing-image=off");

    const std::string text = game.run({"check", "maps/city.map"}).err;
    EXPECT_EQ(std::ranges::count(text, '\n'), 9);
    EXPECT_THAT(text, HasSubstr("and 7 more like these"));
    EXPECT_THAT(text, HasSubstr("0 errors, 12 warnings"));
    EXPECT_THAT(game.run({"check", "maps/city.map", "--all-faults"}).err, HasSubstr("missing11"));
    EXPECT_EQ(json_column(game.run({"check", "maps/city.map", "--format", "json"}).out, "/diagnostics", "rule").size(),
              12);
}

TEST_F(MapFaults, ThatRepeatInDeclarationsAreGroupedAcrossFiles) {
    for (int i = 0; i < 8; ++i) {
        game.write(fmt::format("materials/m{}.mtr", i), fmt::format("m{0} {{ diffusemap absent/m{0} }}", i));
    }
    const std::string text = game.run({"check", "materials"}).err;

    EXPECT_THAT(text, HasSubstr("absent/m4"));
    EXPECT_THAT(text, ::testing::Not(HasSubstr("absent/m5")));
    EXPECT_THAT(text, HasSubstr("bspc: note: and 3 more like these; --all-faults lists them [missing-image]"));
    EXPECT_THAT(game.run({"check", "materials", "--all-faults"}).err, HasSubstr("absent/m7"));
}

TEST_F(MapFaults, AreFoundByCheckWhichWritesNothing) {
    game.write("maps/city.map", leaking);
    for (const char* format : {"json", "sarif", "github"}) {
        const Outcome outcome = game.run({"check", "maps/city.map", "--format", format});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.out, HasSubstr("'light_2' at (0 0 999) stands out in the void")) << format;
    }
    EXPECT_EQ(game.run({"check", "."}).status, 1);
    EXPECT_EQ(game.run({"check", ".", "--skip-maps", "maps"}).status, 0);
    EXPECT_EQ(game.run({"dump", "."}).status, 0);
    EXPECT_THAT(files_in_maps(), ElementsAre("city.map"));
}

TEST_F(MapFaults, AreLookedForInArchivesButNotInPrefabsOrBackups) {
    for (const char* name : {"prefabs/a.map", "maps/prefabs/a.map", "maps/city_autosave.map", "web/a.js.map"}) {
        game.write(name, leaking);
    }
    EXPECT_THAT(game.run({"check", "."}).err, StartsWith("Checked 2 files: 0 errors"));

    game.write_archive("mission.pk4", {{"maps/town.map", leaking}});
    EXPECT_THAT(game.run({"check", "mission.pk4"}).err, StartsWith("mission.pk4/maps/town.map:"));
}

TEST_F(MapFaults, AreDrawnEvenWhenTheCompileFails) {
    game.write("maps/city.map", leaking);

    EXPECT_EQ(game.run({"maps/city.map", "--overview", "plan.png"}).status, 1);
    EXPECT_THAT(game.read("plan.png"), StartsWith("\x89PNG"));
    EXPECT_EQ(game.run({"maps/city.map", "--overview", "maps/city.map"}).status, 2);
}

using Dmap = MapFaults;

TEST_F(Dmap, FindsTheMapAndWritesItsProc) {
    for (const char* name : {"city", "maps/city", "CITY.map", "maps\\city.map"}) {
        EXPECT_THAT(game.run({"dmap", name}).out, StartsWith("maps/city.proc, maps/city.cm: 2 areas")) << name;
    }
    EXPECT_THAT(files_in_maps(), ElementsAre("city.cm", "city.map", "city.proc"));
    EXPECT_THAT(game.run({"dmap", "town"}).err, StartsWith("maps/town.map: error: "));
}

TEST_F(Dmap, TakesNoFloodAndNoCurves) {
    const TestPatch patch{.point = [](int column, int row) { return Vec3(16 * column, 16 * row, 8); }};
    game.write("maps/city.map", one_room().add(patch).add_light({0, 0, 999}).text());

    EXPECT_EQ(game.run({"dmap", "city"}).status, 1);
    ASSERT_EQ(game.run({"dmap", "noFlood", "city"}).status, 0);
    EXPECT_THAT(game.read("maps/city.proc"), HasSubstr("\"trim\""));
    ASSERT_EQ(game.run({"dmap", "-noflood", "NOCURVES", "city"}).status, 0);
    EXPECT_THAT(game.read("maps/city.proc"), Not(HasSubstr("\"trim\"")));
}

TEST_F(Dmap, PrintsEachStagesFiguresWhenVerbose) {
    EXPECT_THAT(game.run({"dmap", "city"}).out, Not(HasSubstr("leaf_portals")));
    const std::string out = game.run({"dmap", "v", "city"}).out;
    EXPECT_TRUE(std::regex_search(out, std::regex("\nareas +[0-9.]+ s  areas 2  portals 1"))) << out;
}

TEST_F(Dmap, NotesTheWordsThatMeanNothingAndRefusesOthers) {
    const Outcome outcome = game.run({"dmap", "noOpt", "-noTjunc", "blockSize", "8", "8", "8", "shadowOpt", "2", "-obj",
                                      "city", "-o", "out/", "--format", "json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(json_column(outcome.out, "/diagnostics", "rule"),
                ::testing::AllOf(::testing::SizeIs(4), ::testing::Each("option-ignored")));
    EXPECT_TRUE(game.has("out/city.proc"));

    EXPECT_EQ(game.run({"dmap", "shadowOpt", "city"}).status, 2);
    const Outcome misspelt = game.run({"dmap", "noFlod", "city"});
    EXPECT_EQ(misspelt.status, 2);
    EXPECT_THAT(misspelt.err, HasSubstr("did you mean 'noFlood'?"));
}

}  // namespace
}  // namespace bspc::testing

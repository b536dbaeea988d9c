// Asking for agents, and asking for paths, as a user does.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/cache.hpp"
#include "runtime_loader/navigation/walk.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using support::json_at;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Pair;

support::Files game_with(const TestMap& map, const std::string& configuration = "") {
    return {{"bspc.cfg", configuration},
            {"maps/a.map", map.text()},
            {"materials/a.mtr", "wall { diffusemap _white } floor { diffusemap _white }"},
            {"def/a.agent", "ogre { radius 40 height 88 }\ngiant { radius 16 height 999 }"}};
}

constexpr const char* kQuestion = "path -128 64 24 128 64 24\n";

TEST(Agents, AMapThatNamesNoneHasNoMeshAndSaysSo) {
    const GameFolder game(game_with(two_rooms()));
    ASSERT_EQ(game.run({"maps/a.map", "--report=report.json"}).status, 0);
    const support::Outcome outcome = game.run({"query", "maps/a.bmap"}, kQuestion);

    EXPECT_EQ(game.read("report.json").find("navigation"), std::string::npos);
    EXPECT_EQ(game.read("maps/a.bmap").find("NAVM"), std::string::npos);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(json_at(outcome.out, "/error"), HasSubstr("no navigation mesh; compile it with --agents player"));
}

TEST(Agents, ComeFromWorldspawnAndFromTheOptions) {
    const GameFolder game(game_with(two_rooms().set_world_key("agents", "player"), "agents = Ogre, player\n"));
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    const std::string answer = game.run({"query", "maps/a.bmap"}, kQuestion).out;

    EXPECT_EQ(json_at(game.run({"info", "maps/a.bmap", "--json"}).out, "/navigation_meshes"), "2");
    EXPECT_EQ(json_at(answer, "/points/0"), "[-128,64,0]");
    EXPECT_EQ(json_at(answer, "/points/3"), "[128,64,0]");
    EXPECT_EQ(json_at(game.run({"query", "maps/a.bmap", "--agent=ogre"}, kQuestion).out, "/points"), "null");
    EXPECT_THAT(game.run({"query", "maps/a.bmap", "--agent=rat"}, kQuestion).err, HasSubstr("only for player, ogre"));
    EXPECT_EQ(game.run({"query", "maps/a.bmap"}, "path 1 2 3\n").status, 1);
    EXPECT_THAT(game.run({"assets", "list", "maps/a.map"}).out, HasSubstr("def/a.agent"));
    EXPECT_THAT(game.run({"dump", "def/a.agent"}).out, HasSubstr("\"clip\""));
}

TEST(Agents, AChangedDeclarationOrOptionCompilesTheMapAgain) {
    const GameFolder game(game_with(two_rooms()));
    const auto walks = [&](const std::string& agent) {
        EXPECT_EQ(game.run({"maps/a.map", "--agents", agent}).status, 0);
        return json_at(game.run({"query", "maps/a.bmap"}, kQuestion).out, "/points") != "null";
    };

    EXPECT_TRUE(walks("player"));
    EXPECT_FALSE(walks("ogre"));
    game.write("def/a.agent", "ogre { radius 20 height 88 }");
    EXPECT_TRUE(walks("ogre"));
}

TEST(Agents, FaultsAreReportedAtTheKey) {
    const GameFolder game(game_with(two_rooms().set_world_key("agents", "player orge")));
    for (const auto& command : {std::vector<std::string>{"maps/a.map"}, {"check", "maps/a.map"}}) {
        const support::Outcome outcome = game.run(command);

        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err + outcome.out,
                    HasSubstr("the agent 'orge', which is not declared; did you mean 'ogre'?"));
    }
    EXPECT_FALSE(game.has("maps/a.bmap"));

    const auto rules = [](const std::string& statements) {
        return PropGame("agent a { " + statements + " }").compile(two_rooms(), {.agents = "a"}).rules();
    };
    EXPECT_THAT(rules("radius 16"), Contains("bad-agent"));
    EXPECT_THAT(rules("radius 16 height 999"), Contains("agent-fits-nowhere"));
}

TEST(Agents, AMeshBeyondTheLimitIsRefusedBeforeItIsBuilt) {
    const TestMap map = TestMap().add_room({0, 0, 0}, {16'384, 16'384, 128}).add_light({64, 64, 64});
    const PropResult compiled = PropGame("agent ant { radius 1 height 2 step 1 }")
                                    .compile(map, {.visibility = Visibility::none, .agents = "ant"});

    EXPECT_FALSE(compiled.result.succeeded);
    EXPECT_THAT(compiled.diagnostics.back().message, HasSubstr("a 'cell' larger than 0.25"));
}

TEST(NavigationCache, GivesTheSameBytesAndBuildsOnlyTheTilesThatAnEditTouches) {
    const GameFolder folder;
    Cache cache(folder.path(), 1 << 30);
    const auto compile = [](const TestMap& map, unsigned threads, Cache* kept) {
        return PropGame().compile(map, {.threads = threads, .cache = kept, .agents = "player"}).result;
    };
    TestMap map = room_grid(6, 4);
    const std::string cold = compile(map, 1, nullptr).bmap;
    EXPECT_TRUE(compile(map, 4, &cache).bmap == cold);
    EXPECT_TRUE(compile(map, 2, &cache).bmap == cold);

    const CompileResult edited = compile(map.add(box({100, 100, 0}, {132, 132, 32})), 2, &cache);
    EXPECT_THAT(std::ranges::find(edited.stages, "navigation", &StageReport::name)->counts,
                Contains(Pair("cache_misses", 1)));
    EXPECT_TRUE(edited.bmap == compile(map, 1, nullptr).bmap);
}

}  // namespace
}  // namespace bspc::testing

// What collides, from a map's text to the answers of `bspc query`.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"
#include "bspc/support/quake_text.hpp"
#include "loader/collision.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using support::json_at;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// A room in Quake's format, with one more brush round (0 0 32), in an entity of that class.
GameFolder quake_game(const std::string& classname, const std::string& texture, const std::string& flags = "") {
    const std::string brush = brush_text(box({-16, -16, 16}, {16, 16, 48}, texture), Faces::classic, flags);
    const std::string room = brushes_text(one_room());
    return {{"bspc.cfg", "dialect = native\n"},
            {"maps/a.map", classname.empty() ? map_text(room + brush) : map_text(room, entity(classname, brush))}};
}

std::string ask(const GameFolder& game, const std::string& question) {
    EXPECT_EQ(game.run({"maps/a.map", "--no-cache"}).status, 0);
    return game.run({"query", "maps/a.bmap"}, question).out;
}

TEST(Contents, FollowABrushsTextureItsFlagsAndItsClass) {
    struct Case {
        std::string classname, texture, flags, contents, entities;
    };
    for (const auto& [classname, texture, flags, contents, entities] : std::vector<Case>{
             {"", "clip", "", R"(["player_clip","monster_clip"])", "[]"},
             {"", "*lava1", "", R"(["lava"])", "[]"},
             {"", "hint", "", "[]", "[]"},
             {"", "wall", "536870913 0 0", R"(["solid","ladder"])", "[]"},
             {"func_detail", "wall", "", R"(["solid"])", "[]"},
             {"func_detail", "*water1", "", R"(["water"])", "[]"},
             {"func_detail_illusionary", "*water1", "", "[]", "[]"},
             {"func_illusionary", "wall", "", "[]", "[]"},
             {"func_areaportal", "wall", "", "[]", "[]"},
             {"func_door", "wall", "", R"(["solid"])", "[2]"},
             {"func_door", "wall", "32 0 0", R"(["water"])", "[2]"},
             {"func_wall", "clip", "", R"(["player_clip","monster_clip"])", "[2]"},
             {"func_ladder", "aaatrigger", "", R"(["ladder"])", "[2]"},
             {"trigger_once", "wall", "", R"(["trigger"])", "[2]"},
         }) {
        const std::string answer = ask(quake_game(classname, texture, flags), "contents 0 0 32");
        EXPECT_EQ(json_at(answer, "/contents"), contents) << classname << ' ' << texture;
        EXPECT_EQ(json_at(answer, "/entities"), entities) << classname << ' ' << texture;
    }
}

TEST(Contents, ClipStopsABoxAndNoRay) {
    const GameFolder game = quake_game("func_wall", "clip");
    const std::string answer = ask(game, "trace -100 0 32 100 0 32 4 4 4");

    EXPECT_NEAR(std::stod(json_at(answer, "/fraction")), 0.4, 0.001);
    EXPECT_THAT(answer, HasSubstr(R"("normal":[-1.0,0.0,0.0],"material":"textures/clip","entity":2)"));
    EXPECT_EQ(json_at(ask(game, "trace -100 0 32 100 0 32"), "/fraction"), "1.0");
}

TEST(Contents, ABadQuestionSaysWhatIsWrong) {
    const GameFolder game = quake_game("", "wall");

    EXPECT_THAT(ask(game, "trace 1 2 3"), HasSubstr("expected six numbers"));
    EXPECT_THAT(ask(game, "contents"), HasSubstr("expected three numbers"));
    EXPECT_THAT(ask(game, "trce 0 0 0 1 1 1"), HasSubstr("the word 'trace'"));
    EXPECT_THAT(ask(game, "trace 0 0 0 1e300 0 0"), HasSubstr("beyond the limit"));
    EXPECT_THAT(ask(game, "trace 0 0 0 1 1 1 4 -4 4"), HasSubstr("negative"));
}

TEST(Contents, AFileOfTheFirstReleaseSaysThatItHasNoCollision) {
    EXPECT_EQ(loader::open(BSPC_VERSION_1_FILE).world.value().collision(), nullptr);
    const support::Outcome outcome = GameFolder().run({"query", BSPC_VERSION_1_FILE}, "contents 0 0 0\n");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("holds no collision"));
}

/// The height at which a ray straight down stops, in a room that has this entity at the origin.
double top_of(const TestEntity& placed, double x = 0) {
    const PropGame game(R"(
        object ball { model crate.obj  collision sphere }
        object hollow { model crate.obj  collision model slab.obj }
        object ghost { model crate.obj  collision none })",
                        {{"slab.obj", box_model({-8, -8, 0}, {8, 8, 4}, "unknown")},
                         {"both.obj",
                          "v 0 -9 50\nv 9 9 50\nv -9 9 50\nv 0 -9 20\nv 9 9 20\nv -9 9 20\nusemtl crate\n"
                          "f 1 2 3\nusemtl textures/common/collision\nf 4 5 6\n"}});
    const loader::World world(game.compile(one_room().add(placed), {.emit_proc = false}).map);
    return world.collision()->trace({x, 0, 120}, {x, 0, -8}).end[2];
}

TEST(Contents, AnObjectCollidesByItsShape) {
    const Vec3 origin(0, 0, 1);
    EXPECT_NEAR(top_of(prop(origin)), 33, 0.05);
    EXPECT_NEAR(top_of(prop(origin, {{"inline", "1"}, {"modelscale", "2"}}), 12), 65, 0.05);
    EXPECT_NEAR(top_of(prop(origin, {{"object", "ball"}})), 17 + Vec3(8, 4, 16).norm(), 0.05);
    EXPECT_NEAR(top_of(prop(origin, {{"object", "ball"}, {"inline", "1"}})), 17 + Vec3(8, 4, 16).norm(), 0.05);
    EXPECT_NEAR(top_of(prop(origin, {{"object", "hollow"}})), 5, 0.05);
    EXPECT_NEAR(top_of(prop(origin, {{"model", "both.obj"}})), 21, 0.05);
    for (const Keys& keys :
         {Keys{{"object", "ghost"}}, Keys{{"solid", "0"}}, Keys{{"hide", "1"}}, Keys{{"model", "lost.obj"}}}) {
        EXPECT_NEAR(top_of(prop(origin, keys)), 0, 0.05) << keys[0].first;
    }
}

TEST(Contents, AQuake3ModelIsSolidOnlyIfItsFlagSaysSo) {
    const auto entity_hit = [](const std::string& flags) {
        const std::string keys = R"("origin" "0 0 32" "model" "a.obj" "spawnflags" ")" + flags + "\"\n";
        const GameFolder game{{"bspc.cfg", "dialect = quake3\n"},
                              {"a.obj", box_model({-8, -8, -8}, {8, 8, 8}, "crate")},
                              {"maps/a.map", map_text(brushes_text(one_room()), entity("misc_model", keys))}};
        return json_at(ask(game, "trace 0 0 100 0 0 -8"), "/entity");
    };

    EXPECT_EQ(entity_hit("4"), "0");
    EXPECT_EQ(entity_hit("6"), "2");
}

TEST(Contents, AStartOverTheSkyIsReportedUnlessSomethingCarriesIt) {
    const auto rules_with = [](TestMap map) {
        map.add_room({-128, -128, 0}, {128, 128, 256}, "textures/common/skycaulk");
        return PropGame().compile(map.add(TestEntity{{{"classname", "info_player_start"}}, Vec3(0, 0, 100)})).rules();
    };
    const TestPatch sheet{.point = [](int column, int row) { return Vec3(20 * column - 10, 20 * row - 10, 50); }};

    EXPECT_THAT(rules_with({}), Contains("start-without-floor"));
    EXPECT_THAT(rules_with(TestMap().add(box({-32, -32, 8}, {32, 32, 16}, kNodraw))), Contains("start-without-floor"));
    for (const TestMap& map : std::vector<TestMap>{TestMap().add(box({8, -32, 8}, {32, 32, 16})), TestMap().add(sheet),
                                                   TestMap().add(prop({0, 0, 8}))}) {
        EXPECT_THAT(rules_with(map), Not(Contains("start-without-floor")));
    }
}

TEST(Contents, TheReaderAndVerifyRefuseDamagedVolumes) {
    const bmap::Map sound = compile_bmap(one_room());
    const auto verdict = [&](const auto& damage) {
        bmap::Map map = sound;
        damage(map.collision);
        return GameFolder{{"a.bmap", bmap::write(map)}}.run({"verify", "a.bmap", "--rays=1"});
    };
    using bmap::Collision;

    EXPECT_EQ(verdict([](Collision&) {}).status, 0);
    EXPECT_THAT(verdict([](Collision& all) { all.sides[0].plane[3] += 1; }).err, HasSubstr("not on both its sides"));
    EXPECT_THAT(verdict([](Collision& all) { all.sides[0].plane = {2, 0, 0, 0}; }).err, HasSubstr("unit length"));
    EXPECT_THAT(verdict([](Collision& all) { all.corners[0].neighbour = 6; }).err,
                HasSubstr("corners are out of place"));
    EXPECT_THAT(verdict([](Collision& all) { all.points.pop_back(); }).err, HasSubstr("points are out of place"));
    EXPECT_THAT(verdict([](Collision& all) { all.materials.clear(); }).err, HasSubstr("does not exist"));
    EXPECT_THAT(verdict([](Collision& all) { all.bodies.clear(); }).err, HasSubstr("in no body"));
}

}  // namespace
}  // namespace bspc::testing

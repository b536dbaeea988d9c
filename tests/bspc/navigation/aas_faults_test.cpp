#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/aas_game.hpp"
#include "formats/image.hpp"

namespace bspc::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

TestMap yard() {
    return TestMap().add_room({-256, -128, 0}, {256, 128, 256}).add_light({0, 0, 250});
}

/// A guard in the west, who walks to a corner in the east, waits, and walks back.
TestMap patrolled_yard(double far_height = 0) {
    return yard()
        .add(actor("guard", "g", {-200, 0, 0}, "far"))
        .add(actor("path_corner", "far", {200, 0, far_height}, "wait"))
        .add(actor("path_wait", "wait", {0, 0, 240}, "near"))
        .add(actor("path_corner", "near", {-200, 64, 0}, "far"));
}

TEST(AasSizes, WritesOnlyThoseThatTheMapUses) {
    const CompiledAas compiled = compile_aas(patrolled_yard());

    EXPECT_THAT(compiled.rules(), IsEmpty());
    ASSERT_EQ(compiled.result.aas.size(), 2);
    EXPECT_THAT(compiled.result.aas[0].text, AllOf(StartsWith("DewmAAS"), HasSubstr("tt_waterJump = 120\n")));
    EXPECT_EQ(compiled.result.aas[1].extension, "aas_rat");
    EXPECT_THAT(compiled.result.aas[1].text, IsEmpty());
}

TEST(AasSizes, FloodsFromPlayerStartsWhereTheSizeAsks) {
    const TestMap map = yard().add(actor("info_player_start", "start", {0, 0, 0}));

    EXPECT_THAT(compile_aas(map).result.aas[0].text, IsEmpty());
    EXPECT_EQ(compile_aas(map, aas_library(R"("playerFlood" "1")")).load().areas.size(), 2);
}

TEST(AasSizes, FollowsAnEntitysOwnKeyAsTheGameDoes) {
    TestEntity rat = actor("rat", "r", {0, 0, 0});
    rat.keys.emplace_back("use_aas", "aas32");

    EXPECT_EQ(compile_aas(yard().add(rat)).load("aas32").areas.size(), 2);
}

TEST(AasSizes, RefusesABrokenSizeThatIsUsed) {
    for (const auto& [keys, defect] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("fileExtension" "../../x" "mins" "-8 -8 0" "maxs" "8 8 8")", "'fileExtension' that is not"},
             {R"("fileExtension" "map" "mins" "-8 -8 0" "maxs" "8 8 8")", "'fileExtension' that is not"},
             {R"("fileExtension" "aas32" "mins" "-8 -8 0")", "has no 'maxs'"},
             {R"("fileExtension" "aas32" "mins" "8 8 0" "maxs" "-8 -8 8")", "under a unit across"},
             {R"("fileExtension" "aas32" "mins" "-8 -8 0" "maxs" "1e9 8 8")", "'maxs' that is not between"},
             {R"("fileExtension" "aas32" "mins" "-8 -8 0" "maxs" "8 8 8" "gravity" "9 0 0")", "straight down"}}) {
        const decl::Library library =
            aas_library(R"("playerFlood" "1")",
                        std::string(R"(entityDef aas32 { "inherit" "aas_chosen" )").append(keys).append("}"));
        const CompiledAas compiled = compile_aas(yard().add(actor("info_player_start", "s", {0, 0, 0})), library);

        ASSERT_THAT(compiled.rules(), ElementsAre("bad-aas-size")) << keys;
        EXPECT_THAT(compiled.diagnostics[0].message, AllOf(HasSubstr(defect), HasSubstr("more.mtr:1")));
        EXPECT_EQ(compiled.result.aas.size(), 1);
    }
}

TEST(AasSizes, RefusesAnAiThatIsLargerThanItsSize) {
    const decl::Library library = aas_library("", R"(entityDef ogre { "inherit" "guard" "size" "64 64 96" })");

    EXPECT_THAT(compile_aas(yard().add(actor("ogre", "o", {0, 0, 0})), library).rules(), ElementsAre("bad-aas-size"));
}

TEST(AasSizes, SaysOnceThatTheGamesClassesAreMissing) {
    const TestMap map = yard().add(actor("monster_imp", "a", {0, 0, 0})).add(actor("monster_imp", "b", {64, 0, 0}));
    const CompiledAas compiled = compile_aas(map, test_library());

    ASSERT_THAT(compiled.rules(), ElementsAre("unknown-aas-size"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("--game"));
}

TEST(AasSizes, WarnsOfAnAiWhoseClassIsUnknownAndCallsNoSizeUnused) {
    const decl::Library library = aas_library("", R"(entityDef monster_orphan { "inherit" "monster_bse" })");
    const TestMap map = yard().add(actor("monster_impp", "a", {0, 0, 0})).add(actor("monster_orphan", "b", {64, 0, 0}));
    const CompiledAas compiled = compile_aas(map, library);

    EXPECT_THAT(compiled.rules(), ElementsAre("unknown-aas-size", "unknown-aas-size"));
    EXPECT_TRUE(compiled.result.aas.empty());
}

TEST(AasLeaks, NamesTheWallThatSealsButStopsNoAi) {
    TestMap map = patrolled_yard();
    for (TestBrush& brush : map.brushes()) {
        if (brush[0].plane.distance({256, 0, 0}) == 0) {
            brush = box({256, -144, -16}, {272, 144, 272}, kMirage);
        }
    }
    const CompiledAas compiled = compile_aas(map);

    EXPECT_FALSE(compiled.result.succeeded);
    ASSERT_THAT(compiled.rules(), ElementsAre("navigation-leak", "leak-cause"));
    EXPECT_NEAR(compiled.diagnostics[0].position.value_or(std::array{0.0, 0.0, 0.0})[0], 264, 32);
    EXPECT_THAT(compiled.result.pointfile, EndsWith("-200 0 1\n"));

    const CompiledAas allowed = compile_aas(map, aas_library(), {.allow_leaks = true});
    EXPECT_EQ(allowed.diagnostics[0].severity, decl::Severity::warning);
    EXPECT_TRUE(allowed.load().leads({-200, 0, 0}, {200, 0, 0}));
}

TEST(AasPatrols, ReportsAnAiOnABrushEntity) {
    const TestEntity bridge{{{"classname", "func_static"}, {"name", "b"}, {"model", "b"}},
                            Vec3(0, 0, 100),
                            {box({-64, -64, 0}, {64, 64, 8})}};
    const TestMap map = yard().add(bridge).add(actor("guard", "g", {0, 0, 108}));
    const CompiledAas compiled = compile_aas(map);

    ASSERT_THAT(compiled.rules(), ElementsAre("ai-without-floor"));
    EXPECT_THAT(compiled.diagnostics[0].message,
                AllOf(HasSubstr("guard 'g' at (0 0 108)"), HasSubstr("108 units below")));
    EXPECT_EQ(compiled.result.pointfiles.at(0).text, "0 0 108\n0 0 0\n");
    EXPECT_THAT(compile_aas(TestMap(map).add(box({-64, -64, 100}, {64, 64, 108}, kMonsterClip))).rules(), IsEmpty());
}

TEST(AasPatrols, LetsBeAnAiThatTheGameFindsAFloorFor) {
    const TestMap map =
        patrolled_yard().add(actor("guard", "by_wall", {250, 0, 0})).add(actor("guard", "aloft", {0, 0, 30}));

    EXPECT_THAT(compile_aas(map).rules(), IsEmpty());
}

TEST(AasPatrols, LetsBeAnAiThatFlies) {
    TestEntity bat = actor("rat", "bat", {0, 0, 200}, "perch");
    bat.keys.emplace_back("fly_speed", "100");
    const TestMap map = yard().add(bat).add(actor("path_corner", "perch", {200, 0, 220}));

    EXPECT_THAT(compile_aas(map, aas_library(R"("allowFlyReachabilities" "1")")).rules(), IsEmpty());
    EXPECT_THAT(compile_aas(map).rules(), ElementsAre("ai-without-floor", "unreachable-point"));
}

TEST(AasPatrols, SaysWhyThereIsNoFileWhereNoAiFits) {
    const CompiledAas compiled =
        compile_aas(yard().add(box({-64, -64, 0}, {64, 64, 100}, kMonsterClip)).add(actor("guard", "g", {0, 0, 0})));

    ASSERT_THAT(compiled.rules(), ElementsAre("ai-without-floor"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("no .aas32 is written"));
}

TEST(AasPatrols, NamesTheStepThatIsTooHighOnceForTheWholeRound) {
    const CompiledAas compiled = compile_aas(patrolled_yard(24).add(box({0, -128, 0}, {256, 128, 24})));

    ASSERT_THAT(compiled.rules(), ElementsAre("unreachable-point"));
    EXPECT_THAT(compiled.diagnostics[0].message, AllOf(StartsWith("guard 'g' cannot reach path_corner 'far'"),
                                                       HasSubstr("rise of 24 units at (-16 0 0)")));
    EXPECT_EQ(compiled.result.pointfiles.at(0).text, "-200 0 9\n-16 0 9\n200 0 33\n");
}

TEST(AasPatrols, NamesARiseThatIsTooHighToJump) {
    const CompiledAas compiled = compile_aas(patrolled_yard(56).add(box({0, -128, 0}, {256, 128, 56})));

    ASSERT_THAT(compiled.rules(), ElementsAre("unreachable-point"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("rise of 56 units"));
}

TEST(AasPatrols, BlamesTheNarrowDoorwayAndNotThePointBeyondIt) {
    const CompiledAas compiled =
        compile_aas(patrolled_yard().add(box({0, -128, 0}, {16, -12, 240})).add(box({0, 12, 0}, {16, 128, 240})));

    ASSERT_THAT(compiled.rules(), ElementsAre("unreachable-point"));
    EXPECT_THAT(compiled.diagnostics[0].message, AllOf(HasSubstr("gets is (-16 0 0)"), HasSubstr("more than 32 wide")));
}

TEST(AasPatrols, BuildsTheRoomOfALoneAiThatTouchesAWallOrTheFloor) {
    for (const Vec3& origin : {Vec3(250, 122, 0), Vec3(0, 0, -2)}) {
        const CompiledAas compiled = compile_aas(yard().add(actor("guard", "g", origin)));

        EXPECT_THAT(compiled.rules(), ::testing::Not(::testing::Contains("ai-without-floor")));
        EXPECT_EQ(compiled.load().areas.size(), 2);
    }
}

TEST(AasPatrols, ChecksACombatNodeUnlessAnAnimationLeadsThere) {
    const TestMap map =
        yard().add(box({0, -128, 0}, {256, 128, 128})).add(actor("ai_attackcone", "node", {200, 0, 128}));

    EXPECT_THAT(compile_aas(TestMap(map).add(actor("guard", "g", {-200, 0, 0}, "node"))).rules(),
                ElementsAre("unreachable-point"));
    EXPECT_THAT(compile_aas(TestMap(map)
                                .add(actor("guard", "g", {-200, 0, 0}, "climb"))
                                .add(actor("path_anim", "climb", {-64, 0, 8}, "node")))
                    .rules(),
                IsEmpty());
}

TEST(AasPatrols, NamesTheNearestPlaceWhereThereIsNoWay) {
    const CompiledAas compiled = compile_aas(patrolled_yard().add(box({0, -128, 0}, {16, 128, 100})));

    ASSERT_THAT(compiled.rules(), ElementsAre("unreachable-point"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("the nearest that it gets is (-16 0 0)"));
}

TEST(AasPatrols, KnowsThatNoAiWades) {
    const CompiledAas compiled = compile_aas(patrolled_yard().add(box({0, -128, 0}, {64, 128, 8}, kWater)));

    ASSERT_THAT(compiled.rules(), ElementsAre("unreachable-point"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("leads into water"));
}

TEST(AasPatrols, LetsBeAnAiThatWaitsInACellToBeTeleported) {
    TestMap map = yard()
                      .add_room({1000, 0, 0}, {1128, 128, 128})
                      .add(actor("guard", "g", {1064, 64, 0}, "post"))
                      .add(actor("guard", "other", {0, 0, 0}))
                      .add(actor("path_corner", "post", {200, 0, 0}));

    EXPECT_THAT(compile_aas(map).rules(), ElementsAre("unreachable-point"));
    EXPECT_THAT(compile_aas(map.add(actor("atdm:teleport", "t", {64, 0, 8}, "g"))).rules(), IsEmpty());
}

TEST(AasPatrols, TakesTheElevator) {
    TestEntity elevator = actor("atdm:mover_elevator", "lift", {-64, 0, 8}, "low");
    elevator.keys.emplace_back("target1", "high");
    TestMap map = patrolled_yard(128).add(box({0, -128, 0}, {256, 128, 128}));
    EXPECT_THAT(compile_aas(map).rules(), ElementsAre("unreachable-point"));

    map.add(elevator)
        .add(actor("atdm:mover_multistate_position", "low", {-64, 0, 1}))
        .add(actor("atdm:mover_multistate_position", "high", {-32, 0, 129}));
    EXPECT_THAT(compile_aas(map).rules(), IsEmpty());
}

TEST(AasOverview, ShowsEachIslandWithAnAiInAColourAndTheRestInGrey) {
    const TestMap map = yard()
                            .add(box({-100, -128, 0}, {100, 128, 100}))
                            .add(actor("guard", "a", {-200, 0, 0}))
                            .add(actor("guard", "b", {200, 0, 0}));
    const formats::Image image =
        formats::read_image("plan.png", compile_aas(map, aas_library(), {.emit_overview = true}).result.overview)
            .faces.at(0);
    const auto colour = [&](std::uint32_t eighths) {
        return image.at(image.width * eighths / 8, image.height * 3 / 4);
    };

    EXPECT_NE(colour(1), colour(7));
    EXPECT_NE(colour(1)[0], colour(1)[2]);
    EXPECT_NE(colour(7)[0], colour(7)[1]);
    EXPECT_THAT(colour(4), ElementsAre(96, 96, 96, 255));
}

}  // namespace
}  // namespace bspc::testing

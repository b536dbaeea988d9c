#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "bspc/support/compiled.hpp"
#include "space/explain/holes.hpp"
#include "space/explain/min_cut.hpp"
#include "write/overview.hpp"

namespace bspc::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<decl::Diagnostic> under(const std::string& rule, const Compiled& compiled) {
    std::vector<decl::Diagnostic> found = compiled.diagnostics;
    std::erase_if(found, [&](const decl::Diagnostic& each) { return each.rule != rule; });
    return found;
}

double distance_to_nearest(const std::vector<decl::Diagnostic>& faults, const Vec3& point) {
    double least = 1e9;
    for (const decl::Diagnostic& fault : faults) {
        least = std::min(least, (to_vector(fault.position.value()) - point).norm());
    }
    return least;
}

/// A room of 512 x 512 x 256 with those holes through its walls, and a far brush that widens the void round it.
TestMap room_with(const std::vector<Box>& holes) {
    std::vector<Box> spaces = holes;
    spaces.emplace_back(Vec3(0, 0, 0), Vec3(512, 512, 256));
    TestMap map = TestMap().add_solid_around(spaces);
    for (TestBrush& brush : map.brushes()) {
        const TestBrush shell = box({-16, -16, -16}, {528, 528, 272});
        brush.insert(brush.end(), shell.begin(), shell.end());
    }
    return map.add(box({3000, 3000, 3000}, {3016, 3016, 3016})).add_light({256, 256, 128});
}

TEST(Holes, ThreeGiveThreeLeaksWhereTheyAreHoweverTheMapIsTurned) {
    const std::vector<Box> holes = {{Vec3(512, 100, 32), Vec3(528, 132, 64)},
                                    {Vec3(-16, 100, 32), Vec3(0, 132, 64)},
                                    {Vec3(300, 400, 256), Vec3(301, 440, 272)}};
    for (const double radians : {0.0, 0.4, 2.1}) {
        SCOPED_TRACE(radians);
        const Eigen::Isometry3d turn(Eigen::AngleAxisd(radians, Vec3(1, 2, 3).normalized()));
        const Compiled compiled = compile(room_with(holes).move(turn));

        ASSERT_EQ(under("leak", compiled).size(), 3);
        EXPECT_EQ(under("leak-edge", compiled).size(), 3);
        for (const Box& hole : holes) {
            EXPECT_LT(distance_to_nearest(under("leak", compiled), turn * hole.center()), 16);
        }
        for (const Trail& trail : compiled.plan.trails) {
            EXPECT_THAT(trail.points, Contains(trail.position));
            EXPECT_LT((trail.points.front() - trail.position).norm(), 129);
            EXPECT_LT((trail.points.back() - turn * Vec3(256, 256, 128)).norm(), 1e-6);
        }
    }
}

TEST(Holes, AMissingWallIsBlamedRatherThanTheDoorwayThatLeadsToIt) {
    TestMap map = two_rooms();
    map.brushes().erase(map.brushes().begin() + 3);
    const std::vector<decl::Diagnostic> leaks = under("leak", compile(map));

    ASSERT_EQ(leaks.size(), 1);
    EXPECT_GT(leaks[0].position.value()[0], 270);
}

TEST(Holes, BeyondTheCapAreCounted) {
    std::vector<Box> holes;
    holes.reserve(20);
    for (int i = 0; i < 20; ++i) {
        holes.emplace_back(Vec3(16 + 24 * i, -16, 32), Vec3(20 + 24 * i, 0, 36));
    }
    const Compiled compiled = compile(room_with(holes));

    EXPECT_EQ(under("leak", compiled).size(), kMostLeaks);
    EXPECT_THAT(under("more-leaks", compiled).at(0).message, HasSubstr("the other 4"));
}

TEST(Holes, AnEntityInTheVoidIsToldApartFromThem) {
    TestMap map = room_with({{Vec3(512, 100, 32), Vec3(528, 132, 64)}}).add_light({256, 600, 128});
    const std::vector<decl::Diagnostic> leaks = under("leak", compile(map));

    ASSERT_EQ(leaks.size(), 2);
    EXPECT_THAT(leaks[0].message, HasSubstr("about 32 by 32 units"));
    EXPECT_THAT(leaks[1].message, HasSubstr("'light_2' at (256 600 128) stands out in the void"));
}

TEST(Holes, ARoomOfWhichNoWallSealsIsNotCalledTheVoid) {
    const Compiled compiled = compile(TestMap().add_room({0, 0, 0}, {256, 256, 128}, "brick").add_light({64, 64, 64}),
                                      test_library(decl::DialectId::doom3));

    EXPECT_THAT(under("leak", compiled).at(0).message, HasSubstr("because 'brick' is undeclared"));
    EXPECT_EQ(under("leak-cause", compiled).size(), 3);
}

TEST(Holes, AWallOfAnEntityOrAPatchIsNamedAsTheCause) {
    TestMap open = one_room();
    const TestBrush wall = open.brushes()[3];
    open.brushes().erase(open.brushes().begin() + 3);

    const TestEntity entity{{{"classname", "func_static"}, {"name", "east"}}, {}, {wall}};
    EXPECT_THAT(under("leak-cause", compile(TestMap(open).add(entity))).at(0).message, HasSubstr("func_static 'east'"));

    const TestPatch patch{.point = [](int column, int row) { return Vec3(136, 128 * column - 128, 64 * row); }};
    EXPECT_THAT(under("leak-cause", compile(open.add(patch))).at(0).message, HasSubstr("no patch seals"));
}

TEST(Holes, TheErrorItselfNamesAWallThatDoesNotSeal) {
    TestMap map = one_room();
    map.brushes()[3][2].material = "wlal";
    const Compiled compiled = compile(map, test_library(decl::DialectId::doom3));

    EXPECT_THAT(under("leak", compiled).at(0).message,
                HasSubstr("(entity 0 primitive 3), because 'wlal' is undeclared"));
}

TEST(Holes, HideNoFaultThatDoesNotDependOnTheAreas) {
    const TestPatch line{.point = [](int column, int) { return Vec3(8 * column, 8, 8); }};
    const TestEntity door{{{"classname", "func_door"}, {"name", "door"}}, {}, {doorway_portal()}};
    const Compiled compiled = compile(one_room().add(line).add(door).add_light({0, 0, 999}).add_light({0, 0, -8}));

    EXPECT_THAT(compiled.rules(), ElementsAre("leak", "entity-in-solid", "invalid-patch", "portal-in-entity"));
}

TEST(Positions, AreThoseOfTheBrushOrEntityWhereAFaultHasNoneOfItsOwn) {
    const TestEntity nameless{{{"classname", "func_door"}}, Vec3(32, 0, 64), {box({0, 0, 0}, {8, 8, 8}, "absent")}};
    const Compiled compiled = compile(one_room().add(nameless));

    EXPECT_THAT(under("model-name", compiled).at(0).position.value(), ElementsAre(32, 0, 64));
    EXPECT_THAT(under("undeclared-material", compiled).at(0).position.value(), ElementsAre(36, 4, 68));
}

TEST(MinCut, CostsWhatTheCheapestOfAllCutsDoes) {
    constexpr std::uint32_t kVertices = 9;
    for (std::uint32_t seed = 1; seed <= 50; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
        std::vector<Link> links(18);
        std::ranges::generate(links, [&] { return Link{below(kVertices), below(kVertices), 1 + below(9)}; });
        const auto cost_of = [&](std::size_t i) { return links[i].least_cost * static_cast<int>(1 + i % 4); };
        const auto total = [&](const auto& is_inside) {
            std::int64_t sum = 0;
            for (std::size_t i = 0; i < links.size(); ++i) {
                sum += is_inside(links[i].from) != is_inside(links[i].to) ? cost_of(i) : 0;
            }
            return sum;
        };
        std::int64_t least = 1000;
        for (std::uint32_t set = 3; set < 1U << (kVertices - 1); set += 4) {
            least = std::min(least, total([&](std::uint32_t vertex) { return (set >> vertex & 1U) != 0; }));
        }
        const MinCut cut = min_cut(kVertices, links, std::array{0U, 1U}, kVertices - 1, cost_of);
        EXPECT_EQ(total([&](std::uint32_t vertex) { return cut.with_sources[vertex]; }), least) << seed;
    }
}

TEST(AllowLeaks, GivesABoundedWorldWithTheOutsideInIt) {
    const TestMap floor = TestMap().add(box({0, 0, -16}, {256, 256, 0}));
    for (const TestMap& map : {TestMap(floor).add_light({128, 128, 900}), floor, TestMap()}) {
        CompileOptions options;
        options.allow_leaks = true;
        const Compiled compiled = compile(map, test_library(), options);
        const decl::Diagnostics diagnostics(compiled.diagnostics);

        EXPECT_EQ(diagnostics.count(decl::Severity::error), 0);
        EXPECT_EQ(diagnostics.count(decl::Severity::warning), 1);
        EXPECT_EQ(compiled.area_at({-100, 0, 300}), 0);
        EXPECT_EQ(compiled.area_at({0, 0, 9000}), std::nullopt);
        EXPECT_THAT(compile_bmap(map, options).chunks, ::testing::Not(IsEmpty()));
    }
}

TEST(PortalFaults, FourCausesGiveFourMessagesEachWithATrail) {
    TestMap second_doorway = two_rooms().add(doorway_portal());
    second_doorway.brushes()[7] = box({0, 32, 0}, {16, 64, 128});
    const std::vector<std::tuple<TestMap, Trail::Kind, const char*>> cases = {
        {two_rooms().add(doorway_portal(1)), Trail::Kind::portal_gap, "a gap at its edge"},
        {second_doorway, Trail::Kind::portal_route, "another route"},
        {two_rooms().add(doorway_portal()).add(doorway_portal()), Trail::Kind::portal_overlap, "the same opening"},
        {two_rooms().add(portal({8, 64, 0}, {12, 96, 96})), Trail::Kind::portal_buried, "in or against a wall"}};
    for (const auto& [map, kind, words] : cases) {
        const Compiled compiled = compile(map);

        ASSERT_EQ(compiled.plan.trails.size(), 1) << words;
        const Trail& trail = compiled.plan.trails[0];
        EXPECT_EQ(trail.kind, kind);
        EXPECT_GE(trail.points.size(), 3);
        EXPECT_THAT(compiled.diagnostics.at(trail.diagnostic).message, HasSubstr(words));
    }
}

TEST(PortalFaults, AGapIsPlacedAtTheEdgeThatHasIt) {
    for (const double gap : {0.25, 1.0, 30.0}) {
        const Compiled compiled = compile(two_rooms().add(doorway_portal(gap)));
        EXPECT_LT(distance_to_nearest(compiled.diagnostics, {8, 0, 96 - gap}), 1) << gap;
    }
}

TEST(PortalFaults, ARouteThroughAnotherPortalsGapSaysSo) {
    TestMap map = two_rooms().add(doorway_portal()).add(portal({8, 64, 0}, {12, 128, 120}));
    map.brushes()[7] = box({0, 32, 0}, {16, 64, 128});
    const Compiled compiled = compile(map);

    ASSERT_EQ(compiled.diagnostics.size(), 2);
    EXPECT_EQ(compiled.diagnostics[0].primitive, 10);
    EXPECT_THAT(compiled.diagnostics[1].message, HasSubstr("through the gap at (8 "));
}

TEST(PortalFaults, TwoThatOverlapInPartAreKeptAndReported) {
    const Compiled compiled =
        compile(two_rooms().add(portal({8, -32, 0}, {12, 8, 96})).add(portal({8, -8, 0}, {12, 32, 96})));

    EXPECT_EQ(compiled.world().portals.size(), 2);
    EXPECT_THAT(compiled.rules(), ElementsAre("portal-overlap"));
    EXPECT_THAT(compile(two_rooms().add(portal({8, -32, 0}, {12, 0, 96})).add(portal({8, 0, 0}, {12, 32, 96}))).rules(),
                IsEmpty());
}

TEST(Oversights, ACopyOfABrushIsReportedButAnotherKindOfBrushInItsPlaceIsNot) {
    TestMap map = one_room().add(box({0, 0, 0}, {8, 8, 8})).add(box({0, 0, 0}, {8, 8, 8}, kNodraw));
    EXPECT_THAT(compile(map).rules(), IsEmpty());

    const Compiled compiled = compile(map.add(box({0, 0, 0}, {8, 8, 8}, kTrim)));
    ASSERT_THAT(compiled.rules(), ElementsAre("duplicate-brush"));
    EXPECT_EQ(compiled.diagnostics[0].primitive, 8);
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("entity 0 primitive 6"));
}

TEST(Oversights, AnEmptyRoomIsReportedButACavityIsNot) {
    const Compiled compiled = compile(one_room().add_room({1000, 0, 0}, {1128, 128, 96}));
    ASSERT_THAT(compiled.rules(), ElementsAre("empty-room"));
    EXPECT_THAT(compiled.diagnostics[0].position.value(), ElementsAre(1064, 64, 48));

    EXPECT_THAT(compile(one_room().add_room({1000, 0, 0}, {1128, 128, 96}, kCaulk)).rules(), IsEmpty());
    EXPECT_THAT(compile(one_room().add_room({1000, 0, 0}, {1512, 8, 512})).rules(), IsEmpty());
}

TEST(Oversights, EntitiesInSolidAndRepeatedNames) {
    const auto rules_with = [](const char* classname, const char* name, double z) {
        return compile(one_room().add(TestEntity{{{"classname", classname}, {"name", name}}, Vec3(0, 0, z)})).rules();
    };
    EXPECT_THAT(rules_with("info_player_start", "start", -8), ElementsAre("entity-in-solid"));
    EXPECT_THAT(rules_with("info_player_start", "start", 0), IsEmpty());
    EXPECT_THAT(rules_with("target_null", "mark", -8), IsEmpty());
    EXPECT_THAT(rules_with("speaker", "Light_1", 8), ElementsAre("duplicate-entity-name"));
}

TEST(Overview, ShowsEachAreaThePortalAndALeak) {
    const formats::Image plan = draw_overview(compile(two_rooms().add(doorway_portal())).plan);
    const std::size_t row = plan.height / 3;
    EXPECT_NE(plan.at(plan.width / 4, row), plan.at(3 * plan.width / 4, row));
    EXPECT_EQ(plan.at(plan.width / 2, row), plan.at(0, 0));
    EXPECT_THAT(plan.at(plan.width / 2, plan.height / 2), ElementsAre(255, 255, 255, 255));

    const formats::Image open = draw_overview(compile(two_rooms().add(doorway_portal()).add_light({0, 0, 999})).plan);
    EXPECT_THAT(open.at(open.width / 2, open.height * 9 / 20), ElementsAre(255, 255, 255, 255));

    // North is up.
    const formats::Image leak = draw_overview(compile(room_with({{Vec3(240, 512, 32), Vec3(272, 528, 64)}})).plan);
    // The plan is centred on a coarse sampling of the map, so the middle of the room is only near its own.
    const auto red_in_row = [&](std::size_t y) {
        return std::ranges::count(std::span(leak.pixels).subspan(y * leak.width + leak.width / 2 - 8, 16),
                                  formats::Rgba{255, 32, 32, 255});
    };
    EXPECT_GT(red_in_row(leak.height / 3), 0);
    EXPECT_EQ(red_in_row(5 * leak.height / 6), 0);
    EXPECT_EQ(leak.at(leak.width / 2, 5 * leak.height / 6), leak.at(leak.width / 3, leak.height / 2));
    EXPECT_NE(leak.at(leak.width / 2, 5 * leak.height / 6), leak.at(0, 0));
}

}  // namespace
}  // namespace bspc::testing

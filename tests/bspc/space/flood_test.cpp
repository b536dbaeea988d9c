#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "space/routes.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// one_room() with a slot of that width between its east wall and its floor.
TestMap with_slot(double width) {
    TestMap map = one_room();
    map.brushes()[3] = box({128, -144, width}, {144, 144, 128});
    return map;
}

TEST(Flood, FillsTheOutsideAndKeepsTheRoom) {
    const Compiled compiled = compile(one_room());

    EXPECT_THAT(compiled.rules(), IsEmpty());
    EXPECT_EQ(compiled.area_at({0, 0, 0.001}), 0);
    EXPECT_EQ(compiled.area_at({0, 0, -0.001}), std::nullopt);
    EXPECT_EQ(compiled.area_at({0, 0, 5000}), std::nullopt);
    EXPECT_EQ(count_triangles(compiled.world().surfaces), 12);
}

TEST(Flood, AHairlineGapCarriesNoFloodAndLeavesNoHole) {
    for (const double width : {0.001, 0.019, 0.03, 0.05, 0.08, 0.125, 0.187}) {
        SCOPED_TRACE(width);
        const Compiled compiled = compile(with_slot(width));

        ASSERT_THAT(compiled.rules(), IsEmpty());
        EXPECT_EQ(compiled.area_at({127, 0, 0.0005}), 0);
        EXPECT_EQ(compiled.area_at({150, 0, 0.0005}), std::nullopt);
        EXPECT_GE(surface_area(compiled.world().surfaces), 2 * 256 * 256 + 4 * 256 * 128 - 256 * width - 1e-6);
    }
}

TEST(Flood, AnythingWiderLeaks) {
    for (const double width : {0.188, 0.25, 8.0}) {
        EXPECT_THAT(compile(with_slot(width)).rules(), ElementsAre("leak", "leak-edge")) << width;
    }
}

TEST(Flood, AHairlineUnderAWallDoesNotJoinTheRooms) {
    for (const double gap : {0.03, 0.09, 0.18}) {
        SCOPED_TRACE(gap);
        TestMap map = one_room().add(box({-8, -128, gap}, {8, 128, 128})).add_light({100, 0, 64});
        const Compiled compiled = compile(map);

        ASSERT_EQ(compiled.area_count(), 2);
        EXPECT_EQ(compiled.area_at({-9, 0, 0.001}), compiled.area_at({-100, 0, 64}));
        EXPECT_EQ(compiled.area_at({9, 0, 0.001}), compiled.area_at({100, 0, 64}));
        EXPECT_EQ(count_triangles_spanning_areas(compiled.world()), 0);
        EXPECT_EQ(count_open_edges(compiled.world().surfaces), 0);
    }
}

TEST(Flood, ASharpEdgeDoesNotCloseTheGapBeyondIt) {
    // A blade of half a degree parts the room, but for half a unit at its tip.
    for (const double radians : {0.0, 0.7}) {
        TestMap map = one_room().add(prism({{-1, -128}, {1, -128}, {0, 127.5}}, 0, 128)).add_light({100, 0, 64});
        EXPECT_EQ(
            compile(map.move(Eigen::Isometry3d(Eigen::AngleAxisd(radians, Vec3(1, 2, 3).normalized())))).area_count(),
            1);
    }
}

TEST(Flood, ASealedRoomIsAnAreaOnlyIfItHoldsAnEntity) {
    TestMap map = one_room().add_room({1000, 0, 0}, {1064, 64, 64}, kCaulk);
    EXPECT_EQ(compile(map).area_count(), 1);

    const Compiled compiled = compile(map.add_light({1032, 32, 32}));
    EXPECT_EQ(compiled.area_count(), 2);
    EXPECT_EQ(count_triangles(compiled.world().surfaces), 12);
}

TEST(Flood, AnOriginOnAnySurfaceIsInside) {
    for (const Vec3& origin : {Vec3(0, 0, 0), Vec3(0, 0, 128), Vec3(128, 0, 64), Vec3(-128, -128, 0)}) {
        EXPECT_EQ(compile(TestMap().add_room({-128, -128, 0}, {128, 128, 128}).add_light(origin)).area_count(), 1);
    }
}

TEST(Flood, AnOriginInOrOnTheOuterWallIsNoLeak) {
    EXPECT_THAT(compile(one_room().add_light({0, 0, -8}).add_light({0, 0, 144})).rules(),
                ElementsAre("entity-in-solid"));
}

TEST(Flood, SaysSoWhenNoEntityIsInside) {
    TestMap map = TestMap().add_room({0, 0, 0}, {64, 64, 64});
    EXPECT_THAT(compile(map).rules(), ElementsAre("no-entity-inside"));
    EXPECT_THAT(compile(map.add_light({32, 32, -8})).rules(), ElementsAre("no-entity-inside"));
    EXPECT_THAT(compile(TestMap()).rules(), ElementsAre("no-entity-inside"));
}

TEST(Flood, SomeEntitiesMayStandInTheVoid) {
    const Vec3 outside(0, 0, 1000);
    TestMap map = one_room();
    map.add(TestEntity{{{"classname", "speaker"}, {"noflood", "0"}}, outside});
    map.add(TestEntity{{{"classname", "light"}, {"light_start", "0 0 -900"}}, outside});
    map.add(TestEntity{{{"classname", "light"}, {"texture", "fog"}}, outside});

    EXPECT_THAT(compile(map, test_library(decl::DialectId::native, "fog { fogLight { map _white } }")).rules(),
                IsEmpty());
}

TEST(Leak, AnEntityInTheVoidIsNamed) {
    const Compiled compiled = compile(one_room().add_light({0, 0, 1000}));

    ASSERT_THAT(compiled.rules(), ElementsAre("leak"));
    EXPECT_EQ(compiled.diagnostics[0].entity, 2);
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("light 'light_2' at (0 0 1000)"));
    EXPECT_EQ(compiled.plan.trails.at(0).points.back(), Vec3(0, 0, 1000));
}

TEST(Leak, AMapWithoutBrushesLeaks) {
    EXPECT_THAT(compile(TestMap().add_light({1, 2, 3})).rules(), ElementsAre("leak"));
}

TEST(Leak, ThePathTakesTheNearerHoleAndStaysInOpenSpace) {
    // An L-shaped corridor, 32 wide, open at both ends.
    const std::vector<Box> corridor = {{Vec3(0, 0, 0), Vec3(1000, 32, 32)}, {Vec3(0, 0, 0), Vec3(32, 300, 32)}};
    TestMap map = TestMap().add_solid_around(corridor).add_light({200, 16, 16});
    for (TestBrush& brush : map.brushes()) {
        brush.push_back({{Vec3::UnitX(), -990}, kWall});
        brush.push_back({{Vec3::UnitY(), -290}, kWall});
    }
    const std::vector<Vec3> path = compile(map).plan.trails.at(0).points;

    ASSERT_GE(path.size(), 3);
    EXPECT_GT(path.front().y(), 290);
    EXPECT_EQ(path.back(), Vec3(200, 16, 16));
    const double taut = std::hypot(200 - 32, 32 - 16) + path.front().y() - 32;
    EXPECT_NEAR(length_of(path), taut, 0.03 * taut);
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (int step = 0; step <= 100; ++step) {
            const Vec3 point = path[i - 1] + (path[i] - path[i - 1]) * step / 100;
            EXPECT_TRUE(corridor[0].contains(point) || corridor[1].contains(point) || point.y() > 290);
        }
    }
}

TEST(Leak, NamesTheMisspeltMaterialThatDoesNotSeal) {
    TestMap map = one_room();
    map.brushes()[1][5].material = "wlal";
    const Compiled compiled = compile(map, test_library(decl::DialectId::doom3));

    ASSERT_THAT(compiled.rules(), ElementsAre("undeclared-material", "leak", "leak-cause", "leak-edge"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("did you mean 'wall'?"));
    EXPECT_THAT(compiled.diagnostics[2].message, HasSubstr("'wlal' is undeclared"));
    EXPECT_EQ(compiled.diagnostics[2].primitive, 1);
    EXPECT_THAT(compile(map).rules(), ElementsAre("undeclared-material"));
}

TEST(Leak, TheFirstSideCountsExceptInDoom3) {
    const auto with_glass_side = [](std::size_t side) {
        TestMap map = one_room();
        map.brushes()[1][side].material = kGlass;
        return map;
    };
    EXPECT_THAT(compile(with_glass_side(0)).rules(), ElementsAre("leak", "leak-cause", "leak-edge"));
    EXPECT_THAT(compile(with_glass_side(0), test_library(decl::DialectId::doom3)).rules(),
                ElementsAre("first-side-ignored"));
    EXPECT_THAT(compile(with_glass_side(5), test_library(decl::DialectId::doom3)).rules(),
                ElementsAre("leak", "leak-cause", "leak-edge"));
}

}  // namespace
}  // namespace bspc::testing

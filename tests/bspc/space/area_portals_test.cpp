#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(AreaPortals, TheFrontAreaIsTheOneThatTheFaceLooksInto) {
    const Compiled compiled = compile(two_rooms().add(portal({8, -40, -8}, {12, 40, 104})));

    ASSERT_EQ(compiled.world().portals.size(), 1);
    const AreaPortal& found = compiled.world().portals[0];
    EXPECT_EQ(found.front_area, compiled.area_at({7.999, 0, 48}));
    EXPECT_EQ(found.back_area, compiled.area_at({8.001, 0, 48}));
    EXPECT_NE(found.front_area, found.back_area);
    EXPECT_DOUBLE_EQ(area_of(found.polygon), 80 * 112);
}

TEST(AreaPortals, AHairlineAtTheEdgeIsSealedAndAnythingWiderIsReported) {
    EXPECT_EQ(compile(two_rooms().add(doorway_portal(0.18))).world().portals.size(), 1);

    const Compiled compiled = compile(two_rooms().add(doorway_portal(0.2)));
    EXPECT_EQ(compiled.area_count(), 1);
    ASSERT_THAT(compiled.rules(), ElementsAre("portal-bypassed"));
    EXPECT_EQ(compiled.diagnostics[0].primitive, 9);
}

TEST(AreaPortals, ASecondDoorwayOnThePlaneStaysOpen) {
    TestMap map = two_rooms().add(doorway_portal());
    map.brushes()[7] = box({0, 32, 0}, {16, 64, 128});
    const Compiled compiled = compile(map);

    EXPECT_EQ(compiled.area_count(), 1);
    EXPECT_THAT(compiled.rules(), ElementsAre("portal-bypassed"));
}

TEST(AreaPortals, TwoCanShareADoorway) {
    for (const double step : {0.0, 0.04}) {
        const Compiled compiled =
            compile(two_rooms().add(portal({8, -32, 0}, {12, 0, 96})).add(portal({8 + step, 0, 0}, {12, 32, 96})));

        EXPECT_EQ(compiled.area_count(), 2);
        EXPECT_EQ(compiled.world().portals.size(), 2);
    }
}

TEST(AreaPortals, OfTwoInOnePlaceOneStays) {
    const Compiled same = compile(two_rooms().add(doorway_portal()).add(portal({4, -32, 0}, {8, 32, 96}, 1)));
    EXPECT_EQ(same.world().portals.size(), 1);
    EXPECT_THAT(same.rules(), ElementsAre("portal-overlap"));

    const Compiled near = compile(two_rooms().add(doorway_portal()).add(portal({8.07, -32, 0}, {12, 32, 96})));
    EXPECT_EQ(near.area_count(), 2);
    EXPECT_EQ(near.world().portals.size(), 1);
    EXPECT_EQ(near.diagnostics.size(), 1);
}

TEST(AreaPortals, CrossingFacesGiveAPortalForEachPairOfAreas) {
    const Compiled compiled =
        compile(one_room().add(portal({0, -128, 0}, {4, 128, 128})).add(portal({-128, 0, 0}, {128, 4, 128}, 2)));

    EXPECT_EQ(compiled.area_count(), 4);
    EXPECT_EQ(compiled.world().portals.size(), 4);
}

TEST(AreaPortals, ThreeThatMeetRoughlyOnALineEncloseNoArea) {
    TestMap map = one_room();
    for (int arm = 0; arm < 3; ++arm) {
        const Eigen::Isometry3d turn(Eigen::AngleAxisd(0.3 + arm * 2 * std::numbers::pi / 3, Vec3::UnitZ()));
        map.add(transformed(portal({0.01, -0.02, 0}, {4, 190, 128}), turn));
    }
    const Compiled compiled = compile(map);

    EXPECT_EQ(compiled.area_count(), 3);
    EXPECT_EQ(compiled.world().portals.size(), 3);
}

TEST(AreaPortals, OneInAWallOrAnEntityIsReported) {
    EXPECT_THAT(compile(two_rooms().add(portal({8, 64, 0}, {12, 96, 96}))).rules(), ElementsAre("portal-buried"));

    const Compiled compiled = compile(two_rooms().add(TestEntity{{{"name", "door"}}, {}, {doorway_portal()}}));
    EXPECT_EQ(compiled.area_count(), 1);
    EXPECT_THAT(compiled.rules(), ElementsAre("portal-in-entity"));
}

TEST(AreaPortals, OfSeveralFacesTheOneInTheOpeningIsUsed) {
    // The largest faces are those in the jambs.
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        const std::vector<Box> spaces = {{Vec3(0, 0, 0), Vec3(600, 32, 32)}};
        TestMap map = TestMap().add_solid_around(spaces).add_light({16, 16, 16});
        const Compiled compiled = compile(map.add(box({100, 0, 0}, {400, 32, 32}, kVisportal)).shuffle(seed));

        ASSERT_EQ(compiled.world().portals.size(), 1);
        EXPECT_EQ(compiled.world().portals[0].polygon[0].x(), 400);
        EXPECT_THAT(compiled.rules(), ElementsAre("portal-several-faces"));
    }
}

TEST(AreaPortals, ElevenHundredCompile) {
    const Compiled compiled = compile(room_grid(24, 24));

    EXPECT_THAT(compiled.rules(), IsEmpty());
    EXPECT_EQ(compiled.area_count(), 576);
    EXPECT_EQ(compiled.world().portals.size(), 1104);
}

TEST(DebugPortals, AddATranslucentSurfaceOnEachSideAndChangeNothingElse) {
    const TestMap map = two_rooms().add(portal({8, -40, -8}, {12, 40, 104}));
    const Compiled compiled = compile(map, test_library(), {.emit_bmap = false, .debug_portals = true});
    const std::vector<Surface> added = compiled.surfaces("textures/bspc/debug_portal");

    ASSERT_EQ(added.size(), 2);
    for (const Surface& surface : added) {
        const SurfaceVertex& vertex = surface.vertices[0];
        EXPECT_DOUBLE_EQ(surface_area({&surface, 1}), 64 * 96);
        EXPECT_EQ(compiled.area_at(Vec3(8, 0, 48) + vertex.normal), surface.area);
        EXPECT_EQ(compiled.level.source.materials[surface.material].declaration->coverage, decl::Coverage::translucent);
    }
    EXPECT_EQ(count_bad_vertices(added), 0);
    EXPECT_EQ(count_triangles(compiled.world().surfaces), count_triangles(compile(map).world().surfaces) + 4);
}

}  // namespace
}  // namespace bspc::testing

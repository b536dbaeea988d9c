#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A hump along x from -64 to 64, facing up, whose middle control points are `height` above its ends.
TestPatch hump(double height, double from_y, double to_y, std::optional<std::array<int, 2>> subdivisions = {}) {
    return {.point =
                [=](int column, int row) {
                    return Vec3(64 * (column - 1), std::lerp(from_y, to_y, row / 2.0), column == 1 ? 8 + height : 8);
                },
            .subdivisions = subdivisions};
}

/// Eight control points round a circle, closed, from a ring of one radius up to a ring of another.
TestPatch tube(double bottom_radius, double top_radius) {
    return {.width = 9, .point = [=](int column, int row) {
                constexpr std::array<double, 10> kRing = {0, 1, 1, 1, 0, -1, -1, -1, 0, 1};
                const double radius = std::lerp(bottom_radius, top_radius, row / 2.0);
                return Vec3(radius * kRing[column % 8 + 2], radius * kRing[column % 8], 16 + 32 * row);
            }};
}

std::vector<Surface> surfaces_of(const TestPatch& patch) {
    return compile(one_room().add(patch)).surfaces(patch.material);
}

TEST(Patches, AreHalvedUntilWithinFourUnitsAndLoseStraightRows) {
    EXPECT_EQ(count_triangles(surfaces_of(hump(8, 0, 64))), 4);
    EXPECT_EQ(count_triangles(surfaces_of(hump(8.1, 0, 64))), 8);
    EXPECT_EQ(count_triangles(surfaces_of(hump(100, 0, 64))), 16);
    EXPECT_EQ(count_triangles(surfaces_of(hump(0, 0, 64))), 2);
}

TEST(Patches, ExactlyAtTheLimitAreCutAlikeWhereverTheyAre) {
    for (int step = 1; step <= 16; ++step) {
        const Eigen::Isometry3d motion =
            Eigen::Translation3d(7'500 * step, 0, 0) * Eigen::AngleAxisd(0.37 * step, Vec3(1, 2, 3).normalized());
        EXPECT_EQ(count_triangles(compile(one_room().add(hump(8, 0, 64)).move(motion)).surfaces(kTrim)), 4) << step;
    }
}

TEST(Patches, FixedSubdivisionsAreKept) {
    EXPECT_EQ(count_triangles(surfaces_of(hump(100, 0, 64, {{5, 1}}))), 10);
}

TEST(Patches, HaveTheCurvesPositionsNormalsAndTextureCoordinates) {
    const std::vector<Surface> surfaces = surfaces_of(hump(64, 0, 64, {{4, 1}}));
    const SurfaceVertex vertex = vertex_near(surfaces, {-32, 64, 32});

    EXPECT_LT((vertex.position - Vec3(-32, 64, 32)).norm(), 1e-9);
    EXPECT_LT((vertex.normal - Vec3(-1, 0, 2).normalized()).norm(), 1e-9);
    EXPECT_LT((vertex.texture - Vec2(0.25, 1)).norm(), 1e-9);
    EXPECT_EQ(surfaces[0].vertices.size(), 10);
    EXPECT_EQ(count_bad_vertices(surfaces), 0);
}

TEST(Patches, AFlatOneIsMergedUnlessItsMaterialDeformsIt) {
    TestPatch flat = hump(0, 0, 64, {{4, 4}});
    EXPECT_EQ(count_triangles(surfaces_of(flat)), 2);

    flat.material = "waves";
    const decl::Library library = test_library(decl::DialectId::doom3, "waves { deform expand time { map _white } }");
    EXPECT_EQ(count_triangles(compile(one_room().add(flat), library).surfaces("waves")), 32);
}

TEST(Patches, AreCarvedAtPortalsAndClippedByWalls) {
    const Compiled compiled = compile(two_rooms().add(doorway_portal()).add(hump(32, -64, 64)));
    const std::vector<Surface> trim = compiled.surfaces(kTrim);

    ASSERT_EQ(trim.size(), 2);
    EXPECT_EQ(count_triangles_spanning_areas(compiled.world()), 0);
    EXPECT_EQ(count_t_junctions(trim), 0);
    // The wall hides two strips of 32 units, over a stretch of 16 that slopes by 1 in 8.
    EXPECT_NEAR(surface_area(trim), surface_area(surfaces_of(hump(32, -64, 64))) - 64 * std::hypot(16, 2), 1e-6);
}

TEST(Patches, ADecalSunkIntoItsWallByAHairlineShows) {
    const auto decal_at = [](double z) {
        return TestPatch{.point = [z](int column, int row) { return Vec3(16 * column, 16 * row, z); },
                         .material = kDecal};
    };
    EXPECT_EQ(count_triangles(surfaces_of(decal_at(0))), 2);
    EXPECT_EQ(count_triangles(surfaces_of(decal_at(-0.05))), 2);
    EXPECT_THAT(surfaces_of(decal_at(-1)), IsEmpty());
}

TEST(Patches, ThatShareAnEdgeCutDifferentlyLeaveNoCrack) {
    for (const double height : {0.0, 40.0}) {
        SCOPED_TRACE(height);
        TestPatch other = hump(height, 0, 64, {{7, 1}});
        other.material = kFloor;
        const Compiled compiled = compile(one_room().add(hump(height, -64, 0, {{3, 1}})).add(other));

        std::array<std::set<std::array<double, 3>>, 2> on_seam;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::vector<Surface> surfaces = compiled.surfaces(side == 0 ? kTrim : kFloor);
            for (const SurfaceVertex& vertex : surfaces.at(0).vertices) {
                if (vertex.position.y() == 0) {
                    on_seam[side].insert(to_array(vertex.position));
                }
            }
        }
        EXPECT_EQ(on_seam[0], on_seam[1]);
        EXPECT_EQ(on_seam[0].size(), height == 0 ? 2 : 10);
        EXPECT_EQ(count_t_junctions(compiled.world().surfaces), 0);
        EXPECT_EQ(count_bad_vertices(compiled.world().surfaces), 0);
    }
}

TEST(Patches, AConeIsKeptAndHasNormalsAtItsTip) {
    const Compiled compiled = compile(one_room().add(tube(32, 0)));
    const std::vector<Surface> cone = compiled.surfaces(kTrim);

    EXPECT_THAT(compiled.rules(), IsEmpty());
    EXPECT_NEAR(surface_area(cone), 3.1416 * 33 * std::hypot(33, 64), 250);
    EXPECT_EQ(count_bad_vertices(cone), 0);
    EXPECT_NEAR(vertex_near(cone, {0, 0, 80}).normal.z(), 32 / std::hypot(32, 64), 0.03);
}

TEST(Patches, ACylinderIsSmoothAcrossItsSeam) {
    const std::vector<Surface> cylinder = surfaces_of(tube(32, 32));

    for (const SurfaceVertex& vertex : cylinder.at(0).vertices) {
        EXPECT_GT(vertex.normal.dot(Vec3(vertex.position.x(), vertex.position.y(), 0).normalized()), 0.99);
    }
}

TEST(Patches, BadOnesAreReportedAndLeftOut) {
    TestMap map = one_room();
    map.add(TestPatch{.point = [](int column, int row) { return Vec3(column + 3 * row, 0, 64); }});
    map.add(TestPatch{.width = 4, .point = [](int column, int row) { return Vec3(column, row, 64); }});
    map.add(hump(1e9, 0, 64)).add(hump(8, 0, 64, {{4000, 4000}}));
    const Compiled compiled = compile(map);

    ASSERT_THAT(compiled.rules(), ElementsAre("invalid-patch", "invalid-patch", "invalid-patch", "invalid-patch"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("collapsed to a line"));
    EXPECT_THAT(compiled.diagnostics[1].message, HasSubstr("is 4 by 3 points"));
    EXPECT_THAT(compiled.diagnostics[2].message, HasSubstr("beyond 262,144"));
    EXPECT_THAT(compiled.diagnostics[3].message, HasSubstr("1048576 vertices"));
    EXPECT_EQ(compiled.diagnostics[0].primitive, 6);
    EXPECT_EQ(count_triangles(compiled.world().surfaces), 12);
}

TEST(Patches, ASurfaceIsSplitToFitSixteenBitIndices) {
    const TestPatch dome{
        .point = [](int column,
                    int row) { return Vec3(100 * (column - 1), 100 * (row - 1), column == 1 && row == 1 ? 400 : 8); },
        .material = "waves",
        .subdivisions = {{260, 260}}};
    const decl::Library library = test_library(decl::DialectId::doom3, "waves { deform expand time { map _white } }");
    const std::vector<Surface> surfaces = compile(one_room().add(dome), library).surfaces("waves");

    ASSERT_EQ(surfaces.size(), 2);
    EXPECT_LE(std::max(surfaces[0].vertices.size(), surfaces[1].vertices.size()), kMostSurfaceVertices);
    EXPECT_EQ(count_triangles(surfaces), 2 * 260 * 260);
}

}  // namespace
}  // namespace bspc::testing

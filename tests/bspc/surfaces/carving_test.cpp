#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::IsEmpty;

constexpr double kRoomArea = 2 * 256 * 256 + 4 * 256 * 128;

void expect_sound(std::span<const Surface> surfaces) {
    EXPECT_EQ(count_open_edges(surfaces), 0);
    EXPECT_EQ(count_t_junctions(surfaces), 0);
    EXPECT_EQ(count_bad_vertices(surfaces), 0);
}

TEST(Carving, SplitsAFloorThatRunsUnderAPortal) {
    const Compiled compiled = compile(two_rooms().add(doorway_portal()));
    const std::vector<Surface> floor = compiled.surfaces(kFloor);

    EXPECT_EQ(count_triangles_spanning_areas(compiled.world()), 0);
    ASSERT_EQ(floor.size(), 2);
    EXPECT_NEAR(surface_area({floor.data(), 1}), kTwoRoomFloorArea / 2, 1e-6);
    EXPECT_NEAR(surface_area(floor), kTwoRoomFloorArea, 1e-6);
    expect_sound(compiled.world().surfaces);
}

TEST(Carving, RemovesWhatIsInsideOpaqueBrushesOnly) {
    const auto wall_area_with = [](const char* material) {
        return surface_area(compile(one_room().add(box({0, 0, -8}, {32, 32, 32}, material))).surfaces(kWall));
    };
    EXPECT_DOUBLE_EQ(wall_area_with(kCaulk), kRoomArea - 32 * 32);
    EXPECT_DOUBLE_EQ(wall_area_with(kGlass), kRoomArea);
}

TEST(Carving, WritesSidesThatAreDrawnOrCastShadows) {
    const decl::Library library = test_library(decl::DialectId::doom3, "shadow { forceShadows nonsolid }");
    const Compiled compiled = compile(
        one_room().add(box({0, 0, 8}, {8, 8, 16}, "shadow")).add(box({32, 0, 8}, {40, 8, 16}, kNodraw)), library);

    EXPECT_EQ(count_triangles(compiled.surfaces("shadow")), 12);
    EXPECT_THAT(compiled.surfaces(kNodraw), IsEmpty());
}

TEST(Carving, KeepsANoFragmentSideWholeWithinOneArea) {
    const decl::Library library = test_library(decl::DialectId::doom3, "whole { noFragment diffusemap _white }");
    TestBrush sunk = box({-200, 0, -8}, {-168, 32, 24}, kCaulk);
    sunk[0].material = "whole";
    TestBrush threshold = box({-16, -16, 0}, {32, 16, 2}, kCaulk);
    threshold[5].material = "whole";
    const Compiled compiled = compile(two_rooms().add(doorway_portal()).add(sunk).add(threshold), library);

    EXPECT_DOUBLE_EQ(surface_area(compiled.surfaces("whole")), 32 * 32 + 48 * 32);
    EXPECT_EQ(count_triangles_spanning_areas(compiled.world()), 0);
}

TEST(Merging, CoplanarFacesBecomeOneWhetherTheyTouchOrOverlap) {
    TestMap map = one_room();
    for (int i = 0; i < 8; ++i) {
        map.add(box({8.0 * i, 0, 32}, {std::min(64.0, 8.0 * i + (i % 2 == 0 ? 8 : 13)), 16, 48}, kTrim));
    }
    const std::vector<Surface> trim = compile(map).surfaces(kTrim);

    EXPECT_EQ(count_triangles(trim), 12);
    EXPECT_DOUBLE_EQ(surface_area(trim), 4 * 64 * 16 + 2 * 16 * 16);
}

TEST(Merging, ManyCopiesOfTwoOverlappingBrushesAreOneBox) {
    TestMap map = one_room();
    for (int i = 0; i < 200; ++i) {
        map.add(box({16.0 * (i % 2), 0, 32}, {48 + 16.0 * (i % 2), 16, 48}, kTrim));
    }
    const std::vector<Surface> trim = compile(map).surfaces(kTrim);

    EXPECT_EQ(count_triangles(trim), 12);
    EXPECT_DOUBLE_EQ(surface_area(trim), 4 * 64 * 16 + 2 * 16 * 16);
}

TEST(Merging, FacesWithDifferentProjectionsStayApart) {
    TestBrush shifted = box({32, 0, 32}, {64, 16, 48}, kTrim);
    shifted[5].texture = "( ( 0.015625 0 0.5 ) ( 0 0.015625 0 ) )";
    const std::vector<Surface> trim =
        compile(one_room().add(box({0, 0, 32}, {32, 16, 48}, kTrim)).add(shifted)).surfaces(kTrim);

    for (const SurfaceVertex& vertex : trim[0].vertices) {
        if (vertex.normal == Vec3::UnitZ() && vertex.position.x() != 32) {
            EXPECT_DOUBLE_EQ(vertex.texture.x(), vertex.position.y() / 64 + (vertex.position.x() > 32 ? 0.5 : 0));
            EXPECT_DOUBLE_EQ(vertex.texture.y(), vertex.position.x() / 64);
        }
    }
    EXPECT_EQ(count_triangles(trim), 16);
    expect_sound(trim);
}

TEST(Merging, FindsEachFacesNeighbourAmongHundredsOfProjections) {
    constexpr int kBars = 200;
    TestMap map;
    map.add_room({-16, -16, 0}, {80, 8.0 * kBars + 16, 128}).add_light({0, 0, 100});
    for (const double x : {0, 32}) {
        for (int bar = 0; bar < kBars; ++bar) {
            TestBrush half = box({x, 8.0 * bar, 32}, {x + 32, 8.0 * bar + 4, 48}, kCaulk);
            half[5].material = kTrim;
            // The halves differ by less than anyone could see.
            half[5].texture = "( ( 0.015625 0 " + std::to_string((bar + 1) / 256.0 - x / 1e5) + " ) ( 0 0.015625 0 ) )";
            map.add(half);
        }
    }

    EXPECT_EQ(count_triangles(compile(map).surfaces(kTrim)), 2 * kBars);
}

TEST(Merging, DiscreteSidesStaySeparateQuadrilaterals) {
    const auto decal = [](double x) {
        TestBrush brush = box({x, -128, 0}, {x + 32, -96, 0.5}, kNodraw);
        brush[5].material = kDecal;
        return brush;
    };
    const std::vector<Surface> decals =
        compile(one_room().add(decal(0)).add(decal(32)).add(box({8, -96, 0}, {16, -90, 0.5}, kTrim))).surfaces(kDecal);

    ASSERT_EQ(decals.size(), 2);
    EXPECT_EQ(count_triangles(decals), 4);
}

TEST(Merging, APlaneWithOverAThousandCornersAndHolesKeepsItsArea) {
    TestMap map = TestMap().add_room({0, 0, 0}, {660, 660, 64}, kFloor).add_light({1, 1, 32});
    for (int x = 10; x < 650; x += 32) {
        for (int y = 10; y < 650; y += 32) {
            map.add(
                prism({{x + 8.0, y + 0.0}, {x + 16.0, y + 8.0}, {x + 8.0, y + 16.0}, {x + 0.0, y + 8.0}}, 0, 8, kTrim));
        }
    }
    const Compiled compiled = compile(map);

    EXPECT_NEAR(surface_area(compiled.surfaces(kFloor)), 2 * 660 * 660 + 4 * 660 * 64 - 400 * 128, 0.01);
    EXPECT_EQ(count_triangles(compiled.surfaces(kFloor)), 12 + 400 * 6);
    EXPECT_EQ(count_open_edges(compiled.world().surfaces), 0);
}

TEST(Junctions, ALongBrushAgainstTwoShortOnesInTheWorldAndInAnEntity) {
    const std::vector<TestBrush> brushes = {box({0, 0, 32}, {64, 16, 48}, kTrim),
                                            box({0, 16, 32}, {24, 32, 48}, kFloor),
                                            box({24, 16, 32}, {64, 32, 48}, kWall)};
    TestMap map = one_room().add(TestEntity{{{"name", "crate"}}, Vec3(-64, 0, 0), brushes});
    for (const TestBrush& brush : brushes) {
        map.add(brush);
    }
    const Compiled compiled = compile(map);

    expect_sound(compiled.world().surfaces);
    ASSERT_EQ(compiled.level.models.size(), 1);
    expect_sound(compiled.level.models[0].surfaces);
    EXPECT_DOUBLE_EQ(surface_area(compiled.level.models[0].surfaces), 2 * (64 * 32 + 64 * 16 + 32 * 16));
}

TEST(Junctions, CornersThatStandOnAFloorsDiagonals) {
    // Glass takes nothing from the floor, whose two diagonals each run under two corners of each pane.
    const Compiled compiled =
        compile(one_room().add(box({-32, -32, 0}, {32, 32, 16}, kGlass)).add(box({-64, -64, 0}, {64, 64, 8}, kGlass)));

    EXPECT_EQ(count_t_junctions(compiled.world().surfaces), 0);
    expect_sound(compiled.surfaces(kWall));
    EXPECT_DOUBLE_EQ(surface_area(compiled.surfaces(kWall)), 2 * 256 * 256 + 4 * 256 * 128);
}

TEST(Junctions, ACornerOnOneDiagonalCostsNoTriangle) {
    for (const double y : {32.0, -48.0}) {
        const Compiled compiled = compile(one_room().add(box({32, y, 0}, {56, y + 16, 16}, kGlass)));

        EXPECT_EQ(count_t_junctions(compiled.world().surfaces), 0);
        EXPECT_EQ(count_triangles(compiled.surfaces(kWall)), 12);
    }
}

TEST(Junctions, ARopeAndADenseFenceHaveNoHolesAndFewTriangles) {
    TestMap map = one_room();
    const Eigen::Isometry3d slant =
        Eigen::Translation3d(0, 60, 64) * Eigen::AngleAxisd(0.3, Vec3(1, 2, 3).normalized());
    map.add(transformed(box({-200, 0, 0}, {200, 0.05, 0.05}, kFloor), slant));
    for (int i = 0; i < 200; ++i) {
        map.add(box({0.3 * i, 0, 0}, {0.3 * i + 0.15, 0.15, 40}, kTrim));
    }
    const Compiled compiled = compile(map);

    EXPECT_EQ(count_open_edges(compiled.world().surfaces), 0);
    EXPECT_EQ(count_triangles(compiled.surfaces(kFloor)), 8);
    EXPECT_GT(surface_area(compiled.surfaces(kFloor)), 256 * 0.2);
    EXPECT_EQ(count_triangles(compiled.surfaces(kTrim)), 200 * 10);
}

TEST(Junctions, RandomOverlappingBrushesGiveAClosedSurface) {
    for (std::uint32_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
        TestMap map = two_rooms().add(doorway_portal());
        for (int i = 0; i < 30; ++i) {
            const Eigen::Isometry3d place =
                Eigen::Translation3d(Vec3{8 + 90 * unit(), 128 * unit(), 30 + 60 * unit()}) *
                Eigen::Quaterniond(Eigen::Vector4d{unit(), unit(), unit(), unit()}).normalized();
            map.add(
                transformed(box(Vec3::Zero(), {20 + 15 * unit(), 20 + 15 * unit(), 20 + 19 * unit()}, kTrim), place));
        }
        const Compiled compiled = compile(map.write_planes_as("{:.6f}"));

        EXPECT_EQ(count_open_edges(compiled.world().surfaces), 0);
        EXPECT_EQ(count_triangles_spanning_areas(compiled.world()), 0);
        EXPECT_EQ(count_bad_vertices(compiled.world().surfaces), 0);
    }
}

}  // namespace
}  // namespace bspc::testing

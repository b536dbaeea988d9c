#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include <set>

#include "bspc/support/compiled.hpp"
#include "geometry/tolerances.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double kCubeArea = 6 * 32 * 32;

TestBrush cube_with(const Plane& extra, const char* material = kFloor) {
    TestBrush cube = box({0, 0, 32}, {32, 32, 64}, kTrim);
    cube.push_back({extra, material});
    return cube;
}

TEST(Brushes, ARepeatedOrRedundantPlaneChangesNothing) {
    const Plane grazing = Plane::through({32, 32, 64}, Vec3(1, 1, 0).normalized());
    for (const Plane& extra :
         {Plane{Vec3::UnitZ(), -64}, Plane{Vec3::UnitZ(), -100}, Plane{Vec3::UnitX(), -1e12}, grazing}) {
        const Compiled compiled = compile(one_room().add(cube_with(extra)));

        EXPECT_THAT(compiled.rules(), IsEmpty());
        EXPECT_NEAR(surface_area(compiled.surfaces(kTrim)), kCubeArea, 1e-3);
        EXPECT_EQ(count_triangles(compiled.world().surfaces), 24);
    }
}

TEST(Brushes, AnOpposedPlaneIsALocatedWarning) {
    const Compiled compiled = compile(one_room().add(cube_with({-Vec3::UnitZ(), 64})));

    ASSERT_THAT(compiled.rules(), ElementsAre("invalid-brush"));
    const decl::Diagnostic& warning = compiled.diagnostics[0];
    EXPECT_EQ(warning.severity, decl::Severity::warning);
    EXPECT_EQ(warning.line, 71);
    EXPECT_EQ(warning.entity, 0);
    EXPECT_EQ(warning.primitive, 6);
    EXPECT_LT((to_vector(*warning.position) - Vec3(16, 16, 48)).norm(), 16);
    EXPECT_THAT(compiled.surfaces(kTrim), IsEmpty());
}

TEST(Brushes, OpenEmptyAndDistantBrushesAreLeftOut) {
    TestBrush open = box({0, 0, 32}, {32, 32, 64});
    open.pop_back();
    const Compiled compiled = compile(
        one_room().add(open).add(TestBrush{}).add(box({1e6, 0, 0}, {2e6, 1, 1})).add(cube_with({Vec3::Zero(), 1})));

    ASSERT_EQ(compiled.diagnostics.size(), 4);
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("open on one side"));
    EXPECT_THAT(compiled.diagnostics[2].message, HasSubstr("beyond 262,144"));
    EXPECT_THAT(compiled.diagnostics[3].message, HasSubstr("no normal"));
    EXPECT_EQ(count_triangles(compiled.world().surfaces), 12);
}

TEST(Brushes, ReachTheEdgeOfTheWorldWhichEnginesDoNot) {
    const TestMap map = one_room().move(Eigen::Isometry3d(Eigen::Translation3d(262'000, -262'000, 262'000)));

    EXPECT_THAT(compile(map).rules(), IsEmpty());
    EXPECT_THAT(compile(map, test_library(decl::DialectId::doom3)).rules(), ElementsAre("beyond-engine-limit"));
}

TEST(Brushes, ASlightlyTiltedFaceFarOutStillMeetsItsNeighbour) {
    const double tilt = 0.1 * std::numbers::pi / 180;
    TestBrush tilted = box({0, 0, 32}, {64, 32, 70}, kTrim);
    tilted[5].plane = Plane::through({0, 0, 64}, {-std::sin(tilt), 0, std::cos(tilt)});
    const Vec3 far(60'000, 60'000, 60'000);
    TestMap map = one_room().add(box({-64, 0, 32}, {0, 32, 64}, kTrim)).add(tilted);
    const std::vector<Surface> trim = compile(map.move(Eigen::Isometry3d(Eigen::Translation3d(far)))).surfaces(kTrim);

    EXPECT_EQ(count_open_edges(trim), 0);
    for (const Vec3& corner : {Vec3(0, 0, 64), Vec3(64, 32, 64 + 64 * std::tan(tilt))}) {
        EXPECT_LT((vertex_near(trim, far + corner).position - far - corner).norm(), 1e-3);
    }
}

TEST(Brushes, NearPlanesMergeButNoFaceMovesMoreThanTheTolerance) {
    // Each top is within the tolerance of the next, so merging must not chain.
    const auto height_of = [](int i) { return 40.003 + 0.009 * i; };
    const auto tiles = [&](int skipped) {
        TestMap map = one_room();
        for (int i = 0; i < 12; ++i) {
            if (i != skipped) {
                map.add(box({-120.0 + 20 * i, 0, 32}, {-110.0 + 20 * i, 10.0 + i % 5, height_of(i)}, kTrim));
            }
        }
        return map;
    };
    for (int skipped = -1; skipped < 12; ++skipped) {
        const std::vector<Surface> trim = compile(tiles(skipped).shuffle(skipped + 1)).surfaces(kTrim);
        std::set<double> heights;
        for (int i = 0; i < 12; ++i) {
            if (i != skipped) {
                const double height = vertex_near(trim, {-120.0 + 20 * i, 0, 41}).position.z();
                EXPECT_NEAR(height, height_of(i), kSnap);
                heights.insert(height);
            }
        }
        EXPECT_LE(heights.size(), 5);
    }
}

TEST(Brushes, ALongThinFaceFarOutKeepsItsCorners) {
    const Vec3 far(6000, 16000, 0);
    TestMap map = TestMap().add_room({-700, -100, 0}, {700, 100, 128}).add_light({0, -50, 64});
    map.add(prism({{0.3, 0.7}, {640.3, 0.7}, {0.3, 40.7}}, 32, 40, kTrim));
    const std::vector<Surface> trim = compile(map.move(Eigen::Isometry3d(Eigen::Translation3d(far)))).surfaces(kTrim);

    EXPECT_EQ(count_triangles(trim), 8);
    for (const Vec3& corner : {Vec3(0.3, 0.7, 40), Vec3(640.3, 0.7, 40), Vec3(0.3, 40.7, 40)}) {
        EXPECT_LT((vertex_near(trim, far + corner).position - far - corner).norm(), 0.01);
    }
}

TEST(Brushes, AWaferThinWallStillSeals) {
    for (const double thickness : {0.05, 0.005}) {
        const Compiled compiled =
            compile(one_room().add(box({0, -128, 0}, {thickness, 128, 128})).add_light({64, 0, 64}));

        EXPECT_EQ(compiled.area_count(), 2);
        EXPECT_NEAR(surface_area(compiled.world().surfaces), 2 * 256 * 256 + 6 * 256 * 128, 50);
        EXPECT_EQ(count_bad_vertices(compiled.world().surfaces), 0);
    }
}

TEST(Brushes, AThousandSidesMakeADeepTree) {
    std::vector<std::array<double, 2>> circle(1200);
    for (std::size_t i = 0; i < circle.size(); ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / 1200;
        circle[i] = {4000 * std::cos(angle), 4000 * std::sin(angle)};
    }
    TestMap map = TestMap().add_room({-4096, -4096, 0}, {4096, 4096, 128}).add_light({4050, 4050, 64});
    const Compiled compiled = compile(map.add(prism(circle, 0, 64, kTrim)));

    EXPECT_EQ(count_triangles(compiled.surfaces(kTrim)), 2 * 1200 + 1198);
    EXPECT_EQ(count_open_edges(compiled.world().surfaces), 0);
}

formats::MapSide side_facing(const Vec3& normal) {
    return {{normal.x(), normal.y(), normal.z(), 0}, {{{1, 0, 0}, {0, 1, 0}}}};
}

TEST(TextureProjection, HasTheFormatsAxesOnAxialFaces) {
    const auto expect_axes = [](const Vec3& normal, const Vec3& s, const Vec3& t) {
        const TextureProjection projection = project_texture(side_facing(normal), Vec3::Zero());
        EXPECT_EQ(Vec3(projection.gradient.row(0)), s);
        EXPECT_EQ(Vec3(projection.gradient.row(1)), t);
    };
    expect_axes({1, 0, 0}, {0, 1, 0}, {0, 0, -1});
    expect_axes({-1, -0.0, 0}, {0, -1, 0}, {0, 0, -1});
    expect_axes({0, 1, 0}, {-1, 0, 0}, {0, 0, -1});
    expect_axes({0, -1, 0}, {1, 0, 0}, {0, 0, -1});
    expect_axes({-0.0, -1e-9, 1}, {0, 1, 0}, {1, 0, 0});
    expect_axes({0, 0, -1}, {0, 1, 0}, {-1, 0, 0});
}

TEST(TextureProjection, FollowsAzimuthAndElevationOnSlantedFaces) {
    const Vec3 normal = Vec3(-2, 1, 3).normalized();
    const double azimuth = std::atan2(normal.y(), normal.x());
    const double elevation = std::asin(normal.z());
    const Vec3 point(10, 20, 30);
    const Vec2 texture = project_texture(side_facing(normal), Vec3::Zero()).at(point);

    EXPECT_NEAR(texture.x(), -10 * std::sin(azimuth) + 20 * std::cos(azimuth), 1e-12);
    EXPECT_NEAR(texture.y(),
                std::sin(elevation) * (10 * std::cos(azimuth) + 20 * std::sin(azimuth)) - 30 * std::cos(elevation),
                1e-12);
}

TEST(TextureProjection, AddsTheOriginAndDropsWholeRepeats) {
    const formats::MapSide side{{0, 0, 1, 0}, {{{0.125, 0, 7.25}, {0, 0.125, -1e-13}}}};
    const Vec2 texture = project_texture(side, {0, 2, 0}).at(Vec3::Zero());

    EXPECT_DOUBLE_EQ(texture.x(), 0.5);
    EXPECT_NEAR(texture.y(), 0, 1e-9);
}

}  // namespace
}  // namespace bspc::testing

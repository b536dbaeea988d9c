#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "bspc/support/compiled.hpp"
#include "bspc/support/written_shadows.hpp"

// These tests read the .proc as an engine does, and know each light's shape apart from the compiler.

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

using LightKeys = std::vector<std::pair<std::string, std::string>>;

decl::Library shadow_library(decl::DialectId dialect = decl::DialectId::doom3) {
    return test_library(dialect, R"(
        grate { { blend diffusemap map _white alphaTest 0.5 } }
        unseen { forceOpaque forceShadows }
        shadowless { noShadows diffusemap _white }
        lights/ambient { ambientLight { map _white } }
        lights/fog { fogLight { map _white } }
        lights/blend { blendLight { map _white } }
        lights/soft { noShadows { map _white } }
        lights/forced { ambientLight forceShadows { map _white } }
    )");
}

std::vector<WrittenShadow> shadows_of(const TestMap& map, decl::DialectId dialect = decl::DialectId::doom3,
                                      const CompileOptions& options = {.emit_bmap = false}) {
    const CompileResult result = compile_files(map, options, shadow_library(dialect));
    EXPECT_TRUE(result.succeeded);
    return shadows_in(result.proc);
}

LightKeys joined(LightKeys keys, const LightKeys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

TestEntity lamp(const Vec3& origin, const LightKeys& keys = {}, const std::string& name = "lamp") {
    return {joined(keys, {{"classname", "light"}, {"name", name}}), origin};
}

Vec3 random_point(std::mt19937& random, const Vec3& low, const Vec3& high) {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = low[axis] + (high[axis] - low[axis]) * static_cast<double>(random()) / 0x1p32;
    }
    return point;
}

/// Two areas, with pillars on the grid, tilted blocks and an arched patch.
TestMap cluttered_rooms() {
    TestMap map = two_rooms().add(doorway_portal());
    map.add(box({-96, -32, 0}, {-64, 0, 128})).add(box({-192, 32, 32}, {-160, 64, 96}));
    std::mt19937 random(1);
    for (int i = 0; i < 10; ++i) {
        const Vec3 place = random_point(random, {-230, -100, 10}, {240, 100, 70});
        const Vec3 axis = random_point(random, -Vec3::Ones(), Vec3::Ones()).normalized();
        const Eigen::Isometry3d motion(Eigen::Translation3d(place) * Eigen::AngleAxisd(i, axis));
        map.add(transformed(box({-20, -9, -5}, {20, 9, 5}), motion));
    }
    const auto arch = [](int column, int row) {
        return Vec3(-180 + 40 * column, -90 + 30 * row, column == 1 ? 90 : 20);
    };
    return map.add(TestPatch{.point = arch});
}

struct LightShape {
    std::string name;
    Vec3 origin;
    LightKeys keys;
    /// From the origin.
    Vec3 source;
    /// Whether a point, measured from the origin, is in the light's volume.
    std::function<bool(const Vec3&)> holds;
    decl::DialectId dialect = decl::DialectId::doom3;
};

std::function<bool(const Vec3&)> box_of(const Vec3& radius, const Eigen::Matrix3d& axes = Eigen::Matrix3d::Identity()) {
    return [=](const Vec3& point) { return ((axes.transpose() * point).cwiseAbs().array() < radius.array()).all(); };
}

std::function<bool(const Vec3&)> cone_of(double start, double end) {
    return [=](const Vec3& point) {
        return point.x() > start && point.x() < end && std::abs(point.y()) < point.x() / 2 &&
               std::abs(point.z()) < point.x() / 4;
    };
}

std::vector<LightShape> light_shapes() {
    const Vec3 middle(-128, 0, 64);
    const Vec3 radius(200, 100, 50);
    const std::pair<std::string, std::string> size{"light_radius", "200 100 50"};
    const Eigen::Matrix3d tilt{{0.6, -0.48, 0.64}, {0.8, 0.36, -0.48}, {0, 0.8, 0.6}};
    const std::pair<std::string, std::string> rotation{"rotation", "0.6 0.8 0 -0.48 0.36 0.8 0.64 -0.48 0.6"};
    const Vec3 sun = 100'000 * Vec3(2, 1, 2) / 3;
    const LightKeys cone{{"light_target", "400 0 0"}, {"light_right", "0 -200 0"}, {"light_up", "0 0 100"}};
    return {
        {"Default", middle, {}, Vec3::Zero(), box_of(Vec3::Constant(300))},
        {"FacesOnTheWalls", middle, {{"light_radius", "128 128 64"}}, Vec3::Zero(), box_of({128, 128, 64})},
        {"OnAWall", {-96, -16, 64}, {size}, Vec3::Zero(), box_of(radius)},
        {"CloseBehindAFace", {-64.01, -16, 64}, {size}, Vec3::Zero(), box_of(radius)},
        {"OffCentre", middle, {size, {"light_center", "-90 20 30"}}, {-90, 20, 30}, box_of(radius)},
        {"CentreOnAFace", middle, {size, {"light_center", "0 0 50"}}, {0, 0, 50}, box_of(radius)},
        {"CentreOutside", middle, {size, {"light_center", "0 120 60"}}, {0, 120, 60}, box_of(radius)},
        {"Tilted", middle, {size, rotation, {"light_center", "20 0 0"}}, {12, 16, 0}, box_of(radius, tilt)},
        {"OwnOrigin",
         middle,
         {size, {"light_origin", "-108 0 64"}},
         {20, 0, 0},
         [=](const Vec3& point) { return box_of(radius)(point - Vec3(20, 0, 0)); }},
        {"Parallel", middle, {size, {"parallel", "1"}}, {0, 0, 100'000}, box_of(radius)},
        {"ParallelAndTilted",
         middle,
         {size, rotation, {"parallel", "1"}, {"light_center", "2 1 2"}},
         sun,
         box_of(radius, tilt)},
        {"ParallelSky",
         middle,
         {size, {"parallelSky", "1"}, {"light_center", "2 1 2"}},
         sun,
         box_of(radius),
         decl::DialectId::darkmod},
        {"ParallelSkyUnknown",
         middle,
         {size, {"parallelSky", "1"}, {"light_center", "2 1 2"}},
         {2, 1, 2},
         box_of(radius)},
        {"Projected", {-240, 0, 48}, cone, Vec3::Zero(), cone_of(0, 400)},
        {"ProjectedWithEnds",
         {-240, 0, 48},
         joined(cone, {{"light_start", "160 0 0"}, {"light_end", "450 0 0"}}),
         Vec3::Zero(),
         cone_of(160, 450)},
        {"ProjectedFromBehind",
         {-240, 0, 48},
         joined(cone, {{"light_start", "-50 0 0"}}),
         Vec3::Zero(),
         cone_of(0, 400)},
    };
}

class ShadowOfShape : public ::testing::TestWithParam<std::size_t> {};

TEST_P(ShadowOfShape, IsClosedAndHoldsAPointOnceForEachCasterThatHidesIt) {
    const LightShape shape = light_shapes()[GetParam()];
    const TestMap map = cluttered_rooms().add(lamp(shape.origin, joined(shape.keys, {{"noFlood", "1"}})));
    const std::vector<WrittenShadow> shadows = shadows_of(map, shape.dialect);
    ASSERT_EQ(shadows.size(), 1);
    const Compiled compiled = compile(map, shadow_library(shape.dialect));
    const auto is_in_light = [&](const Vec3& point) { return shape.holds(point - shape.origin); };

    EXPECT_EQ(count_unpaired_edges(shadows[0]), 0);
    std::mt19937 random(2);
    int shadowed = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Vec3 point = random_point(random, {-280, -140, -10}, {200, 140, 140});
        const int casters = count_casters(compiled.world().surfaces, shape.origin + shape.source, point, is_in_light);
        shadowed += casters > 0 ? 1 : 0;
        ASSERT_EQ(depth_in(shadows[0], point), casters) << point.transpose();
    }
    EXPECT_GT(shadowed, 3);
}

INSTANTIATE_TEST_SUITE_P(Shadows, ShadowOfShape, ::testing::Range(std::size_t{0}, light_shapes().size()),
                         [](const auto& each) { return light_shapes()[each.param].name; });

/// A light on the west of one block in one room.
TestMap lit_block(const LightKeys& keys = {}, const std::string& material = kWall) {
    return one_room().add(box({0, -16, 48}, {32, 16, 80}, material)).add(lamp({-64, 0, 64}, keys));
}

TEST(Shadows, TheSidesComeFirstAndTheCastersOwnTrianglesLast) {
    const WrittenShadow shadow = shadows_of(lit_block({{"light", "200"}})).at(0);

    // Five faces of the block are turned from the light, so the silhouette is the sixth's outline.
    ASSERT_EQ(shadow.without_caps, 8);
    ASSERT_EQ(shadow.without_near_caps, 8 + 10);
    ASSERT_EQ(shadow.triangles.size(), 8 + 10 + 10);
    const Box block(Vec3(0, -16, 48), Vec3(32, 16, 80));
    for (std::size_t i = shadow.without_caps; i < shadow.triangles.size(); ++i) {
        for (const Vec3& corner : shadow.corners(i)) {
            EXPECT_TRUE(i < shadow.without_near_caps ? corner.x() == 136 : block.contains(corner)) << i;
        }
    }
}

TEST(Shadows, AViewFromOutsideTheLightNeedsNoNearCaps) {
    const WrittenShadow shadow = shadows_of(lit_block({{"light", "150"}})).at(0);
    const Vec3 eye(120, 70, 61);

    EXPECT_EQ(depth_in(shadow, {70, 1, 63}, eye, shadow.without_near_caps), 1);
    EXPECT_EQ(depth_in(shadow, {70, -60, 63}, eye, shadow.without_near_caps), 0);
}

TEST(Shadows, NoCapMayBeSkippedWhereACasterCanBeSeenThrough) {
    for (const char* material : {"grate", "unseen"}) {
        const WrittenShadow shadow = shadows_of(lit_block({}, material)).at(0);

        EXPECT_EQ(shadow.without_caps, shadow.triangles.size()) << material;
        EXPECT_EQ(shadow.without_near_caps, shadow.triangles.size()) << material;
        EXPECT_EQ(depth_in(shadow, {70, 1, 63}), 1) << material;
    }
}

TEST(Shadows, OnlyTheWorldsCastingMaterialsCast) {
    for (const char* material : {"shadowless", kGlass, kCaulk}) {
        EXPECT_THAT(shadows_of(lit_block({}, material)), IsEmpty()) << material;
    }
    TestEntity door{{{"classname", "func_static"}, {"name", "door"}, {"model", "door"}}, Vec3::Zero()};
    door.brushes = {box({0, -16, 48}, {32, 16, 80})};
    EXPECT_THAT(shadows_of(one_room().add(door).add(lamp({-64, 0, 64}))), IsEmpty());
}

TEST(Shadows, SomeLightsGetNone) {
    const LightKeys cone{{"light_target", "200 0 0"}, {"light_right", "0 -200 0"}, {"light_up", "0 0 200"}};
    const std::vector<LightKeys> cases{
        {{"noshadows", "1"}},
        {{"noPrelight", "1"}},
        {{"texture", "lights/ambient"}},
        {{"texture", "lights/fog"}},
        {{"texture", "lights/blend"}},
        {{"texture", "lights/soft"}},
        {{"light", "64"}},
        {{"light", "0"}},
        {{"light_target", "200 0 0"}},
        {{"rotation", "1 0 0 1 0 0 0 0 1"}},
        {{"rotation", "0 0 0 0 0 0 0 0 0"}},
        joined(cone, {{"light_end", "10 200 0"}}),
        joined(cone, {{"light_end", "0 0 0"}}),
        joined(cone, {{"parallel", "1"}}),
    };
    for (const LightKeys& keys : cases) {
        EXPECT_THAT(shadows_of(lit_block(keys)), IsEmpty()) << keys.back().first << ' ' << keys.back().second;
    }
    for (const LightKeys& keys : {cone, LightKeys{{"texture", "lights/forced"}}, LightKeys{{"start_off", "1"}}}) {
        EXPECT_EQ(shadows_of(lit_block(keys)).size(), 1) << keys.back().first;
    }
    EXPECT_THAT(shadows_of(lit_block()
                               .set_world_key("removeEntities", "light")
                               .add(TestEntity{{{"classname", "info_player_start"}}, Vec3(-64, 64, 32)})),
                IsEmpty());
}

TEST(Shadows, ALightInSolidGetsOneOnlyWhereThereArePortals) {
    const TestEntity sunken = lamp({-64, 0, -4});

    EXPECT_THAT(shadows_of(two_rooms().add(sunken)), IsEmpty());
    EXPECT_EQ(shadows_of(two_rooms().add(doorway_portal()).add(sunken)).size(), 1);
    EXPECT_EQ(shadows_of(two_rooms().add(lamp({-64, 0, -4}, {{"light_center", "0 0 64"}}))).size(), 1);
}

TEST(Shadows, OnlyForEnginesThatUseThemAndOnlyIfAskedFor) {
    using enum decl::DialectId;
    for (const decl::DialectId dialect : {native, doom3, bfg, darkmod, quake3}) {
        EXPECT_EQ(shadows_of(lit_block(), dialect).size(), dialect == bfg || dialect == quake3 ? 0 : 1);
    }
    EXPECT_THAT(shadows_of(lit_block(), doom3, {.emit_bmap = false, .shadow_volumes = false}), IsEmpty());
    EXPECT_EQ(shadows_of(lit_block(), doom3, {.emit_bmap = true}).size(), 1);
}

TEST(Shadows, AreTheSameOnAnyNumberOfThreads) {
    TestMap map = cluttered_rooms();
    std::mt19937 random(3);
    for (int i = 0; i < 24; ++i) {
        map.add(lamp(random_point(random, {-240, -120, 100}, {-20, 120, 120}), {}, fmt::format("lamp{}", i)));
    }
    const auto proc_on = [&](unsigned threads) {
        return compile_files(map, {.emit_bmap = false, .threads = threads}, shadow_library()).proc;
    };
    const std::string one = proc_on(1);

    ASSERT_EQ(shadows_in(one).size(), 24);
    EXPECT_EQ(shadows_in(one)[23].light, "lamp23");
    EXPECT_TRUE(proc_on(3) == one);
    EXPECT_TRUE(proc_on(8) == one);
}

TEST(Shadows, PastTheLimitTheCostliestLightsAreLeftOutWithAWarning) {
    // The bumpy floor faces the lights, so it counts toward the limit and casts little.
    const auto floor = [](int column, int row) {
        return Vec3(120 * column - 120, 120 * row - 120, column == 1 && row == 1 ? 9 : 1);
    };
    TestMap map = lit_block({{"light", "70"}});
    map.add(TestPatch{.point = floor, .subdivisions = std::array{64, 64}});
    for (int i = 0; i < 1000; ++i) {
        map.add(lamp({-64, 0, 100}, {}, fmt::format("large{}", i)));
    }
    decl::Diagnostics diagnostics;
    const CompileResult result =
        bspc::compile(parse(map.text()), shadow_library(), {.emit_bmap = false, .emit_proc = true}, diagnostics);
    const std::vector<WrittenShadow> shadows = shadows_in(result.proc);

    EXPECT_THAT(diagnostics.list(), ElementsAre(::testing::Field(&decl::Diagnostic::rule, "shadows-left-out")));
    ASSERT_GT(shadows.size(), 900);
    EXPECT_LT(shadows.size(), 1001);
    EXPECT_EQ(shadows[0].light, "lamp");
}

}  // namespace
}  // namespace bspc::testing

// The first promise: a map's areas, portals and surfaces follow from its shapes alone.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::IsEmpty;

/// Four rooms in a ring, with a pillar, a ramp, overlapping trim, and a sealed room with no entity.
TestMap furnished() {
    TestMap map = room_grid(2, 2);
    map.add(prism({{100, 60}, {130, 70}, {140, 100}, {110, 120}, {85, 95}}, -4, 140, kTrim));
    TestBrush ramp = box({300, 40, 0}, {460, 104, 40}, kTrim);
    ramp[5].plane = Plane::through({300, 0, 0}, Vec3(-1, 0, 5).normalized());
    map.add(ramp);
    map.add(box({8, 400, 0}, {120, 420, 24}, kTrim)).add(box({100, 390, -8}, {140, 504, 20}, kTrim));
    map.add_room({360, 360, 32}, {400, 400, 72});
    return map.add_light({384, 128, 100});
}

/// Steps that run through the doorway, each a hairline narrower than the one below and turned by hundredths of a
/// degree. seal_test.cpp forces the worst slicing that a tree could make of such planes.
TestMap sliced_doorway() {
    TestMap map = two_rooms().add(doorway_portal());
    for (int step = 0; step < 150; ++step) {
        const double y = -20 + 0.09 * step;
        const double lean = (step % 7 - 3) * 0.01;
        map.add(prism({{-20, y - lean}, {36, y + lean}, {36, 40}, {-20, 40}}, 0.5 * step, 0.5 * (step + 1), kTrim));
    }
    return map;
}

Eigen::Isometry3d random_turn(std::mt19937& random) {
    const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
    return Eigen::Isometry3d(Eigen::Quaterniond(Eigen::Vector4d{unit(), unit(), unit(), unit()}).normalized());
}

Eigen::Isometry3d far_away() {
    return Eigen::Isometry3d(Eigen::Translation3d(120'000, -120'000, 120'000));
}

/// `slack` is the share by which the surface area may differ.
void expect_same(const Compiled& moved, const Compiled& original, const Eigen::Isometry3d& motion, double slack) {
    EXPECT_THAT(moved.rules(), IsEmpty());
    ASSERT_EQ(moved.area_count(), original.area_count());
    ASSERT_EQ(moved.world().portals.size(), original.world().portals.size());
    for (const AreaPortal& portal : original.world().portals) {
        const Vec3 centre = centre_of(portal.polygon);
        const auto& others = moved.world().portals;
        const auto match = std::ranges::find_if(
            others, [&](const AreaPortal& other) { return (centre_of(other.polygon) - motion * centre).norm() < 2; });
        ASSERT_NE(match, others.end());
        const Vec3 open = centre_of(std::ranges::max(portal.opening, {}, area_of));
        EXPECT_EQ(match->front_area, moved.area_at(motion * (open + 4 * portal.plane.normal)));
        EXPECT_EQ(match->back_area, moved.area_at(motion * (open - 4 * portal.plane.normal)));
    }
    const double area = surface_area(original.world().surfaces);
    EXPECT_NEAR(surface_area(moved.world().surfaces), area, area * slack);
    EXPECT_EQ(count_triangles_spanning_areas(moved.world()), 0);
    EXPECT_EQ(count_open_edges(moved.world().surfaces), 0);
    EXPECT_EQ(count_bad_vertices(moved.world().surfaces), 0);
}

TEST(Invariance, TheFurnishedMapIsWhatItLooksLike) {
    const Compiled compiled = compile(furnished());

    EXPECT_EQ(compiled.area_count(), 4);
    EXPECT_EQ(compiled.world().portals.size(), 4);
    EXPECT_EQ(compiled.area_at({380, 380, 50}), std::nullopt);
    EXPECT_EQ(count_t_junctions(compiled.world().surfaces), 0);
}

TEST(Invariance, ShufflingBrushesAndSidesChangesNoTriangle) {
    const auto models_of = [](const TestMap& map) {
        const std::string proc = compile_files(map).proc;
        return proc.substr(0, proc.find("interAreaPortals"));
    };
    const Compiled original = compile(furnished());
    for (std::uint32_t seed = 1; seed <= 10; ++seed) {
        SCOPED_TRACE(seed);
        expect_same(compile(furnished().shuffle(seed)), original, Eigen::Isometry3d::Identity(), 1e-12);
        EXPECT_TRUE(models_of(furnished().shuffle(seed)) == models_of(furnished()));
    }
}

TEST(Invariance, TurningAboutTheVerticalByAnyAngle) {
    const Compiled original = compile(furnished());
    for (const double degrees :
         {1e-5, 1e-3, 0.01, 0.1, 1.0, 17.0, 30.0, 44.999, 45.0, 89.99, 90.0, 135.0, 180.0, 271.3}) {
        SCOPED_TRACE(degrees);
        const Eigen::Isometry3d turn(Eigen::AngleAxisd(degrees * std::numbers::pi / 180, Vec3::UnitZ()));
        expect_same(compile(furnished().move(turn)), original, turn, 1e-4);
    }
}

TEST(Invariance, MovingFarAway) {
    expect_same(compile(furnished().move(far_away())), compile(furnished()), far_away(), 1e-6);
}

struct Saving {
    const char* name;
    const char* format;
    bool far;
    double slack;
};

void PrintTo(const Saving& saving, std::ostream* out) {
    *out << saving.name;
}

class TurnedAtRandom : public ::testing::TestWithParam<Saving> {
protected:
    static void check(const TestMap& map, int turns) {
        const Saving saving = GetParam();
        const Compiled original = compile(map);
        std::mt19937 random(7);
        for (int trial = 0; trial < turns; ++trial) {
            SCOPED_TRACE(trial);
            const Eigen::Isometry3d motion =
                (saving.far ? far_away() : Eigen::Isometry3d::Identity()) * random_turn(random);
            expect_same(compile(TestMap(map).move(motion).shuffle(trial).write_planes_as(saving.format)), original,
                        motion, saving.slack);
        }
    }
};

TEST_P(TurnedAtRandom, TheFurnishedMap) {
    check(furnished(), 20);
}

TEST_P(TurnedAtRandom, TheSlicedDoorway) {
    check(sliced_doorway(), 2);
}

// Six decimals in a normal move a plane by a tenth of a unit at that distance, and the surface area with it.
INSTANTIATE_TEST_SUITE_P(Invariance, TurnedAtRandom,
                         ::testing::Values(Saving{"Exact", "{}", false, 1e-6}, Saving{"ExactAndFar", "{}", true, 1e-5},
                                           Saving{"SixDigits", "{:.6g}", false, 1e-4},
                                           Saving{"SixDecimalsAndFar", "{:.6f}", true, 5e-3}),
                         [](const auto& instance) { return instance.param.name; });

TEST(Invariance, TheSlicedDoorwayHasOnePortal) {
    const Compiled compiled = compile(sliced_doorway());

    EXPECT_EQ(compiled.area_count(), 2);
    EXPECT_EQ(compiled.world().portals.size(), 1);
}

TEST(Determinism, TheBytesDoNotDependOnTheThreadCount) {
    std::mt19937 random(3);
    TestMap map = room_grid(8, 8).move(random_turn(random)).write_planes_as("{:.6f}");
    const CompileResult one = compile_files(map, {.threads = 1});

    ASSERT_EQ(one.areas, 64);
    for (const unsigned threads : {2U, 3U, 8U}) {
        const CompileResult many = compile_files(map, {.threads = threads});
        EXPECT_TRUE(many.bmap == one.bmap) << threads;
        EXPECT_TRUE(many.proc == one.proc) << threads;
    }
}

}  // namespace
}  // namespace bspc::testing

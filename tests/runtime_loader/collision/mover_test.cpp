#include "loader/mover.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "runtime_loader/collision/brute_force.hpp"

namespace bspc::testing {
namespace {

using loader::Motion;
using loader::Mover;

constexpr double kTick = 1.0 / 60;

/// A box and a capsule, each at the origin and far out.
class Walking : public ::testing::TestWithParam<std::tuple<bool, double>> {
protected:
    [[nodiscard]] static Mover mover() {
        return std::get<0>(GetParam()) ? Mover{.shape = loader::Shape::capsule(16, 28)} : Mover{};
    }
    [[nodiscard]] static Vec3 offset() { return Vec3::Constant(std::get<1>(GetParam())); }

    static TestMap hall() { return TestMap().add_room({-512, -256, 0}, {512, 256, 512}).add_light({0, 0, 500}); }

    void load(TestMap map) {
        world_.emplace(compile_bmap(map.move(Eigen::Isometry3d(Eigen::Translation3d{offset()}))));
    }

    /// Returns where its feet end.
    Vec3 walk(const Vec3& feet, const Vec3& velocity, double seconds) {
        const Vec3 to_middle = offset() + Vec3(0, 0, 28);
        motion = {to_array(feet + to_middle)};
        ticks_in_the_air = 0;
        for (long tick = 0; tick < std::lround(seconds / kTick); ++tick) {
            motion.velocity = {velocity.x(), velocity.y(), tick == 0 ? velocity.z() : motion.velocity[2]};
            motion = advance(*world_->collision(), mover(), motion, kTick);
            ticks_in_the_air += motion.floor ? 0 : 1;
        }
        return to_vector(motion.position) - to_middle;
    }

    Motion motion;
    int ticks_in_the_air = 0;

private:
    std::optional<loader::World> world_;
};

MATCHER_P3(is_at, x, y, z, "") {
    return (arg - Eigen::Vector3i(x, y, z).cast<double>()).norm() < 0.2;
}

/// It rises along x, from that line on the floor.
TestBrush ramp(double x, double slope, double from, double to) {
    TestBrush brush = box({from, -256, -16}, {to, 256, 500});
    brush[5].plane = Plane::through({x, 0, 0}, Vec3(-slope, 0, 1).normalized());
    return brush;
}

TEST_P(Walking, LosesNoSpeedOnTheSeamsOfASlopeOrOfASlantedWall) {
    TestMap map = hall();
    for (int i = 0; i < 20; ++i) {
        map.add(ramp(-200, 0.37, 32 * i - 200, 32 * i - 168));
        map.add(prism({{40.0 * i - 400, 100 + 3.0 * i},
                       {40.0 * i - 360, 103 + 3.0 * i},
                       {40.0 * i - 360, 256},
                       {40.0 * i - 400, 256}},
                      0, 400));
    }
    load(map);

    EXPECT_NEAR(walk({-300, 0, 0}, {300, 0, 0}, 2).x(), 300, 0.1);
    EXPECT_EQ(ticks_in_the_air, 0);
    const Vec3 high = walk({-300, 0, 0}, {300, 0, 0}, 2);
    EXPECT_NEAR(walk(high, {-300, 0, 0}, 2).x(), -300, 0.1);
    EXPECT_EQ(ticks_in_the_air, 0);

    const Vec3 along_wall = Vec3(40, 3, 0).normalized();
    const Vec3 start(-300, 88, 0);
    EXPECT_NEAR((walk(start, {250, 150, 0}, 2) - start).dot(along_wall), Vec3(500, 300, 0).dot(along_wall), 1);
}

TEST_P(Walking, CrossesACurvedPatchAtFullSpeed) {
    load(hall().add(TestPatch{.point = [](int column, int row) {
        return Vec3(300 * (column - 1), 200 * (row - 1), column == 1 ? 90 + 60 * (row % 2) : 0);
    }}));

    EXPECT_GT(walk({-400, -60, 0}, {400, 60, 0}, 1).z(), 55);
    EXPECT_THAT(walk({-400, -60, 0}, {400, 60, 0}, 2), is_at(400, 60, 0));
    EXPECT_EQ(ticks_in_the_air, 0);
}

TEST_P(Walking, GoesUpAndDownStairsAtAnySpeedButNotUpALedge) {
    TestMap map = hall();
    for (int i = 0; i < 4; ++i) {
        map.add(box({24.0 * i, -256, 0}, {512, 0, 18.0 * (i + 1)}));
    }
    load(map.add(box({0, 0, 0}, {512, 256, 20})));

    EXPECT_THAT(walk({-100, -100, 0}, {300, 0, 0}, 1), is_at(200, -100, 72));
    EXPECT_THAT(walk({-40, -100, 0}, {20, 0, 0}, 8), is_at(120, -100, 72));
    EXPECT_THAT(walk({200, -100, 72}, {-300, 0, 0}, 1), is_at(-100, -100, 0));
    EXPECT_EQ(ticks_in_the_air, 0);
    EXPECT_THAT(walk({-100, 100, 0}, {300, 0, 0}, 1), is_at(-16, 100, 0));
    EXPECT_NEAR(walk({-100, 100, 0}, {300, 0, 270}, 1).z(), 20, 0.1);
}

TEST_P(Walking, CannotClimbASteepSlopeButWalksAlongItsFoot) {
    load(hall().add(ramp(0, 1.5, 0, 200)));

    const Vec3 end = walk({-100, -200, 0}, {200, 200, 0}, 2);
    EXPECT_NEAR(end.y(), 200, 0.5);
    EXPECT_LT(end.z(), 0.1);
    EXPECT_EQ(ticks_in_the_air, 0);
    EXPECT_LT(walk({100, 0, 250}, Vec3::Zero(), 8).z(), 0.1);
}

TEST_P(Walking, NeverFallsThroughAPatchHoweverFast) {
    load(hall().add(
        TestPatch{.point = [](int column, int row) { return Vec3(100 * (column - 1), 100 * (row - 1), 100); }}));

    EXPECT_THAT(walk({0, 0, 400}, {0, 0, -1e6}, 1), is_at(0, 0, 100));
    EXPECT_NEAR(walk({0, 0, 100}, {0, 0, 300}, 0.375).z(), 100 + 300.0 * 300 / (2 * 800), 0.1);
}

TEST_P(Walking, RisesOutOfTheFloorButStaysPutDeepInAWall) {
    load(hall().add(box({100, -200, 0}, {400, 200, 300})));

    EXPECT_THAT(walk({0, 0, -5}, Vec3::Zero(), 0.1), is_at(0, 0, 0));
    EXPECT_THAT(walk({250, 0, 100}, {100, 0, 0}, 0.1), is_at(250, 0, 100));
    EXPECT_TRUE(motion.is_stuck);
}

/// Runs, turns and jumps at random. Returns how far it has gone.
double wander(const loader::World& world, const Mover& mover, const Vec3& start, int ticks) {
    std::mt19937 random(1);
    Motion motion{to_array(start)};
    Vec3 wish = Vec3::Zero();
    double travelled = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        wish = tick % 40 == 0 ? Vec3(400 * random_vector(random)) : wish;
        motion.velocity = {wish.x(), wish.y(), motion.floor && random() % 50 == 0 ? 350 : motion.velocity[2]};
        const Motion next = advance(*world.collision(), mover, motion, tick % 100 == 0 ? 0.25 : kTick);
        const auto ground = world.ground_at(next.position[0], next.position[1]);
        const bool was_above_ground =
            world.ground_at(motion.position[0], motion.position[1]).value_or(bmap::GroundPoint{kInfinity}).height <
            motion.position[2];
        if (next.is_stuck || world.locate(next.position).area < 0 ||
            (was_above_ground && ground && ground->height > next.position[2]) ||
            world.collision()->trace(next.position, next.position, mover.shape, mover.filter).start_solid) {
            ADD_FAILURE() << "at tick " << tick << ", at " << to_vector(next.position).transpose();
            break;
        }
        travelled += (to_vector(next.position) - to_vector(motion.position)).norm();
        motion = next;
    }
    return travelled;
}

TEST_P(Walking, AtRandomThroughAJumbleNeverEndsInASolid) {
    EXPECT_GT(wander(jumble(5, offset()), mover(), offset() + Vec3(0, 0, 480), 20'000), 40'000);
}

INSTANTIATE_TEST_SUITE_P(Shapes, Walking, ::testing::Combine(::testing::Bool(), ::testing::Values(0.0, 200'000.0)));

TEST(Mover, AtRandomThroughEachDemoLevelNeverEndsInASolidOrOutside) {
    const support::GameFolder folder;
    for (const auto& [name, start] :
         {std::pair{"cloister", Vec3(-250, -200, 40)}, std::pair{"two_rooms", Vec3(-160, 0, 40)},
          std::pair{"valley", Vec3(-520, -300, -280)}}) {
        SCOPED_TRACE(name);
        const std::string path = std::string(BSPC_DEMO_FOLDER "/maps/") + name + ".map";
        ASSERT_EQ(folder.run({path, "-o", "a.bmap", "--no-cache"}).status, 0);
        const loader::World world(bmap::read(folder.read("a.bmap")).map.value());

        EXPECT_GT(wander(world, {}, start, 30'000), 60'000);
        EXPECT_GT(wander(world, {.shape = loader::Shape::capsule(16, 28)}, start, 30'000), 60'000);
    }
}

TEST(Mover, WithoutGravityItSwimsAndClimbsOutOverALedge) {
    const loader::World world(compile_bmap(one_room().add(box({0, -128, 0}, {128, 128, 40}))));
    const Mover swimmer{.gravity = 0};

    EXPECT_THAT(to_vector(advance(*world.collision(), swimmer, {{-64, 0, 50}, {0, 10, 20}}, 1).position),
                is_at(-64, 10, 70));
    EXPECT_THAT(to_vector(advance(*world.collision(), swimmer, {{-64, 0, 60}, {100, 0, 0}}, 1).position),
                is_at(36, 0, 68));
}

}  // namespace
}  // namespace bspc::testing

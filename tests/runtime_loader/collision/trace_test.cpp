#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "loader/mover.hpp"
#include "runtime_loader/collision/brute_force.hpp"
#include "support/allocations.hpp"

namespace bspc::testing {
namespace {

using loader::InstanceId;
using loader::kTraceGap;
using loader::Shape;
using loader::Trace;

/// More than the overlap that the loader takes for a touch.
constexpr double kLeeway = 0.004;

/// Moves, removes and adds instances once the trees are built, and returns those that there then are.
std::vector<InstanceId> stir(loader::World& world, const Vec3& middle, std::mt19937& random) {
    EXPECT_NE(world.collision(), nullptr);
    std::vector<InstanceId> instances;
    instances.reserve(world.map().instances.size());
    for (std::uint32_t index = 0; index < world.map().instances.size(); ++index) {
        instances.push_back({index});
    }
    for (std::size_t turn = 0; turn < 90; ++turn) {
        const bmap::Placement placement{to_array(middle + 420 * random_vector(random)),
                                        {{{0, 2, 0}, {-2, 0, 1}, {0, 0, 2}}}};
        InstanceId& chosen = instances[4 + random() % (instances.size() - 4)];
        if (turn % 3 == 0) {
            world.move(chosen, placement);
        } else if (turn % 9 == 1) {
            world.remove(chosen);
            chosen = instances.back();
            instances.pop_back();
        } else if (turn % 3 == 2) {
            instances.push_back(world.add(world.object_of(chosen), placement));
        }
    }
    return instances;
}

/// The share of the way at which the trace touched, before it stepped back.
double touch_of(const Trace& trace, const Vec3& move) {
    return trace.hit() && !trace.start_solid
               ? std::min(trace.fraction + kTraceGap / std::abs(to_vector(trace.normal).dot(move)), 1.0)
               : trace.fraction;
}

class Jumble : public ::testing::TestWithParam<double> {
protected:
    Vec3 middle = Vec3::Constant(GetParam());
    std::mt19937 random{7};
    loader::World world = jumble(3, middle);
    BruteForce brute_force{world, stir(world, middle, random)};
};

TEST_P(Jumble, RaysAndBoxesStopWhereBruteForceDoes) {
    int hits = 0;
    for (int i = 0; i < 3000; ++i) {
        const Vec3 from = middle + 480 * random_vector(random);
        Vec3 move = 300 * random_vector(random);
        move[i % 3] *= i % 5 == 0 ? 0 : 1;
        const Vec3 half = i % 2 == 0 ? Vec3::Zero() : Vec3(15 * (random_vector(random).array() + 1.1));
        const Trace trace = world.collision()->trace(to_array(from), to_array(from + move), Shape::box(to_array(half)));

        const double earliest = brute_force.first_touch(from, from + move, half.array() + kLeeway);
        const double latest = brute_force.first_touch(from, from + move, (half.array() - kLeeway).max(1e-8));
        ASSERT_GE(touch_of(trace, move), earliest - 1e-9) << i;
        ASSERT_LE(trace.fraction > 0 ? touch_of(trace, move) : 0, latest + 1e-9) << i;
        ASSERT_TRUE(trace.start_solid ? earliest == 0 : latest > 0) << i;
        hits += trace.hit() && !trace.start_solid ? 1 : 0;
    }
    EXPECT_GT(hits, 600);
}

TEST_P(Jumble, CapsulesStopAtTheirRadiusAndPassNothingOnTheWay) {
    int hits = 0;
    for (int i = 0; i < 1000; ++i) {
        const Vec3 from = middle + 480 * random_vector(random);
        const Vec3 move = 200 * random_vector(random);
        const double half_length = 10.0 * (i % 3);
        const Trace trace =
            world.collision()->trace(to_array(from), to_array(from + move), Shape::capsule(16, 16 + half_length));
        const auto clearance = [&](double share) { return brute_force.distance(from + share * move, half_length, 17); };

        if (trace.start_solid) {
            ASSERT_TRUE(clearance(0) < 16 || world.collision()->contents(to_array(from)) != 0) << i;
            continue;
        }
        for (int part = 0; part <= 12; ++part) {
            ASSERT_GT(clearance(trace.fraction * part / 12), 16 - kLeeway) << i;
        }
        if (trace.hit() && trace.fraction > 0) {
            ASSERT_NEAR(clearance(touch_of(trace, move)), 16, kLeeway) << i;
            ++hits;
        }
    }
    EXPECT_GT(hits, 150);
}

INSTANTIATE_TEST_SUITE_P(NearAndFar, Jumble, ::testing::Values(0.0, 200'000.0));

TEST(Trace, SaysWhatItHitAndStopsJustShort) {
    const loader::World world(compile_bmap(two_rooms()));
    const Trace trace = world.collision()->trace({-100, 0, 64}, {-100, 0, -64}, Shape::box({16, 16, 28}));

    EXPECT_NEAR(trace.end[2], 28 + kTraceGap, 1e-3);
    EXPECT_EQ(trace.normal, (bmap::Point{0, 0, 1}));
    EXPECT_EQ(world.map().text(world.map().collision.materials[trace.material].name), kFloor);
    EXPECT_EQ(trace.contents, loader::kSolid);
    EXPECT_EQ(trace.entity, 0);
    EXPECT_FALSE(trace.instance || trace.start_solid);
}

TEST(Trace, NoRaySlipsDownASeamAndNoBoxCatchesOnOne) {
    TestMap map = one_room();
    map.add(box({-64, -64, 32}, {0, 64, 48})).add(box({0, -64, 32}, {64, 64, 48}));
    const loader::World world(compile_bmap(map));
    const loader::Collision& collision = *world.collision();

    EXPECT_NEAR(collision.trace({0, 0, 100}, {0, 0, 0}).end[2], 48, 0.1);
    EXPECT_EQ(collision.contents({0, 0, 40}), loader::kSolid);
    EXPECT_FALSE(collision.trace({-32, 0, 48}, {-32, 0, 100}).hit());
    EXPECT_FALSE(collision.trace({-40, 0, 56}, {40, 0, 56}, Shape::box({8, 8, 8})).hit());
    EXPECT_FALSE(collision.trace({-40, 0, 64}, {40, 0, 64}, Shape::capsule(8, 16)).hit());
    EXPECT_TRUE(collision.trace({-32, 0, 40}, {-32, 0, 100}).start_solid);
}

TEST(Trace, ADoorCollidesWhereItNowIs) {
    TestMap map = one_room();
    map.add(
        TestEntity{{{"classname", "func_door"}, {"name", "door"}}, Vec3(0, 0, 32), {box({-4, -32, -32}, {4, 32, 32})}});
    loader::World first(compile_bmap(map));
    const loader::Collision& collision = *first.collision();
    loader::World world = std::move(first);
    const auto shoot = [&](double z, const loader::Filter& filter = {}) {
        return collision.trace({-64, 0, z}, {64, 0, z}, {}, filter);
    };

    EXPECT_EQ(shoot(16).entity, 2);
    const InstanceId door = shoot(16).instance.value();
    EXPECT_FALSE(shoot(16, {.ignored = door}).hit());
    world.move(door, {{0, 0, 90}});
    EXPECT_FALSE(shoot(16).hit());
    EXPECT_EQ(shoot(100).entity, 2);
    const std::uint32_t object = world.object_of(door);
    world.remove(door);
    EXPECT_FALSE(shoot(100).hit());
    const InstanceId added = world.add(object, {{0, 0, 32}});
    EXPECT_EQ(shoot(16).instance, added);
    EXPECT_EQ(shoot(16).entity, loader::kNoEntity);
}

TEST(Trace, NoQueryAllocates) {
    const loader::World world = jumble(1);
    const loader::Collision& collision = *world.collision();
    std::array<loader::Overlap, 2> found{};
    const std::size_t before = support::allocations();

    for (const Shape& shape : {Shape{}, Shape::box({16, 16, 28}), Shape::capsule(16, 28)}) {
        EXPECT_TRUE(collision.trace({0, 0, 470}, {100, 50, -600}, shape).hit());
    }
    EXPECT_EQ(collision.contents({0, 0, 520}), loader::kSolid);
    EXPECT_EQ(collision.overlapping({-600, -600, -600}, {600, 600, 600}, loader::kSolid, found), 11);
    EXPECT_FALSE(advance(collision, {}, {{0, 0, 470}, {100, 0, 0}}, 2).is_stuck);
    EXPECT_EQ(support::allocations(), before);
}

}  // namespace
}  // namespace bspc::testing

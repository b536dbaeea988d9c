#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "bspc/support/prop_game.hpp"
#include "bspc/support/sight.hpp"
#include "geometry/vector.hpp"
#include "loader/culler.hpp"
#include "runtime_loader/views.hpp"
#include "support/allocations.hpp"

namespace loader {
namespace {

using namespace bspc::testing;
using bspc::Box;
using bspc::from_floats;
using bspc::to_array;
using bspc::to_vector;
using bspc::Vec3;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr const char* kObjects = R"(
    object near { model crate.obj  lod 100 model low.obj  normalMapDistance 50  cullDistance 200 }
    object rock { model crate.obj  scale 0.5 to 2  cullDistance 600 }
    object ball { model crate.obj  mobile  scale 2  cullDistance 600 })";

World world_of(TestMap map) {
    map.set_world_key("bake_objects", "near rock").set_world_key("bake_objects2", "ball");
    return World(PropGame(kObjects).compile(map, {.chunk_size = 256}).map);
}

/// Each instance in the batches, as often as it is there. Every mesh here has one surface.
std::multiset<InstanceId> drawn(const Visible& visible) {
    std::multiset<InstanceId> ids;
    for (const Batch& batch : visible.batches) {
        for (const DrawnInstance& instance : batch.instances.of(visible.instances)) {
            ids.insert(instance.id);
        }
    }
    return ids;
}

/// Whether the eye can see a corner of the crate, or a point between its corners.
bool shows(const TestMap& map, const View& view, const bmap::Placement& placement) {
    const auto at = [&](double x, double y, double z) {
        return Vec3(to_vector(placement.origin) + x * from_floats(placement.axes[0]) +
                    y * from_floats(placement.axes[1]) + z * from_floats(placement.axes[2]));
    };
    for (int i = 0; i < 12 && (at(0, 0, 16) - to_vector(view.eye)).norm() < 600; ++i) {
        const int height = i / 4;
        const Vec3 point = at(i % 2 == 0 ? -8 : 8, i % 4 < 2 ? -4 : 4, 16 * height);
        if (is_in_picture(view, point) && is_clear(map, to_vector(view.eye), point)) {
            return true;
        }
    }
    return false;
}

TEST(Pools, BatchesHoldEveryInstanceThatShowsOnceAsTheGameChangesThem) {
    const Box space(Vec3::Zero(), Vec3(1024, 1024, 100));
    for (const Doorways doorways : {Doorways::with_portals, Doorways::bare}) {
        TestMap map = room_grid(4, 4, doorways);
        const std::vector<Vec3> places = open_points(map, space, 500, 1);
        for (std::size_t i = 0; i < 300; ++i) {
            map.add(prop(places[i], {{"object", i % 5 == 0 ? "ball" : "rock"},
                                     {"angles", fmt::format("{} {} 0", i * 7, i * 31)}}));
        }
        World world = world_of(map);
        Culler culler(world);
        std::vector<InstanceId> ids;
        ids.reserve(300);
        for (std::uint32_t index = 0; index < 300; ++index) {
            ids.push_back({index});
        }

        std::mt19937 random(1);
        std::size_t showing = 0;
        std::size_t kept = 0;
        for (const Vec3& eye : open_points(map, space, 60, 2)) {
            const auto somewhere = [&] { return bmap::Placement{to_array(places[random() % places.size()])}; };
            const bmap::Placement moved_to = somewhere();
            world.move(ids[random() % ids.size()], moved_to);
            InstanceId& replaced = ids[random() % ids.size()];
            world.remove(replaced);
            const bmap::Placement added_at = somewhere();
            replaced = world.add(world.find_object(random() % 2 == 0 ? "rock" : "ball").value(), added_at);

            const View view = looking(to_array(eye), static_cast<double>(random() % 360));
            const std::multiset<InstanceId> batched = drawn(culler.cull(view));
            std::size_t known = 0;
            for (const InstanceId id : ids) {
                const bool must = shows(map, view, world.placement_of(id));
                ASSERT_LE(batched.count(id), 1);
                ASSERT_GE(batched.count(id), must ? 1 : 0);
                showing += must ? 1 : 0;
                known += batched.count(id);
            }
            ASSERT_EQ(known, batched.size());
            kept += known;
        }
        EXPECT_GT(showing, 200);
        EXPECT_LT(kept, 60 * 300 / 5);
    }
}

TEST(Pools, AnObjectInADoorwayIsDrawnOnceAndFromEitherSideOfAClosedDoor) {
    World world = world_of(two_rooms().add(doorway_portal()).add(prop({4, 0, 8})).add(prop({-100, 0, 8})));
    Culler culler(world);
    const auto entities = [&](const View& view) {
        std::multiset<std::uint32_t> numbers;
        for (const InstanceId id : drawn(culler.cull(view))) {
            numbers.insert(world.map().instances[id.index].entity_number);
        }
        return numbers;
    };

    EXPECT_THAT(entities(looking({200, 0, 30}, 180)), ElementsAre(2, 3));
    world.set_open(0, false);
    EXPECT_THAT(entities(looking({200, 0, 30}, 180)), ElementsAre(2));
    EXPECT_THAT(entities(looking({-50, 0, 30}, 0)), ElementsAre(2));
    EXPECT_EQ(drawn(culler.cull(looking({200, 0, 30}, 0), Rejection::only_by_distance)).size(), 2);
}

TEST(Pools, AnObjectBuriedInAWallOrOutsideBelongsToTheNearestChunk) {
    const World world = world_of(two_rooms().add(doorway_portal()).add(prop({320, 0, 8}, {{"noFlood", "1"}})));

    EXPECT_EQ(world.pool_of({0}), world.locate({200, 0, 64}).chunk);
}

TEST(Pools, DistancePicksTheMeshAndTheNormalMapAndThenCulls) {
    World world = world_of(TestMap().add_room(Vec3::Constant(-20'000), Vec3::Constant(20'000)).add_light({0, 0, 0}));
    Culler culler(world);
    for (const double x : {40, 90, 150, 160, 250}) {
        world.add(world.find_object("near").value(), {{x, 0, -16}});
    }
    world.add(world.find_object("near").value(), {{45, 0, -16}, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}, {0.5F});
    const Visible visible = culler.cull(looking({0, 0, 0}, 0));
    std::vector<std::string> batches;
    for (const Batch& batch : visible.batches) {
        const DrawnInstance& first = visible.instances[batch.instances.first];
        batches.push_back(fmt::format("{} {}x{} {}{} {}", world.map().surfaces[batch.surface].indices.count / 3,
                                      batch.instances.count, first.position[0],
                                      batch.has_normal_map ? "bumped" : "flat", batch.is_mirrored ? " mirrored" : "",
                                      (*first.parameters)[0]));
    }

    EXPECT_THAT(batches,
                ElementsAre("12 1x90 flat 1", "12 1x40 bumped 1", "12 1x45 bumped mirrored 0.5", "1 2x150 flat 1"));
}

TEST(Pools, ByDefaultSmallThingsGoFirst) {
    TestMap map;
    map.add_room(Vec3::Constant(-20'000), Vec3::Constant(20'000))
        .add(prop({0, 0, 0}))
        .add(prop({0, 0, 0}, {{"modelscale", "2"}}));
    const World world = world_of(map);
    Culler culler(world);

    EXPECT_EQ(culler.cull(looking({-9'000, 0, 0}, 0)).instances.size(), 2);
    EXPECT_EQ(culler.cull(looking({-10'000, 0, 0}, 0)).instances.size(), 1);
    EXPECT_THAT(culler.cull(looking({-19'000, 0, 0}, 0)).batches, IsEmpty());
}

TEST(Pools, TheDescriptorPicksThePoolAndTheSize) {
    World world = world_of(two_rooms().add(doorway_portal()));
    const InstanceId rock = world.add(world.find_object("rock").value(), {{-100, 0, 8}});
    const InstanceId ball = world.add(world.find_object("ball").value(), {{-100, 0, 8}});
    const auto size = world.placement_of(rock).axes;

    EXPECT_EQ(world.pool_of(rock), world.locate({-100, 0, 8}).chunk);
    EXPECT_EQ(world.pool_of(ball), world.map().chunks.size());
    EXPECT_EQ(world.placement_of(ball).axes[0][0], 2);
    world.move(rock, {{100, 0, 8}});
    EXPECT_EQ(world.pool_of(rock), world.locate({100, 0, 8}).chunk);
    EXPECT_EQ(world.placement_of(rock).axes, size);
    EXPECT_EQ(world.object_of(ball), world.find_object("ball"));
    world.move(ball, {{8, 0, 8}});
    EXPECT_EQ(world.chunks_of(rock).size(), 1);
    EXPECT_EQ(world.chunks_of(ball).size(), 2);
}

TEST(Pools, WhatDoesNotExistIsRefused) {
    World world = world_of(one_room().add(prop({0, 0, 8})));
    world.remove({0});
    const InstanceId reused = world.add(0, {});

    EXPECT_EQ(reused.index, 0);
    EXPECT_THROW(world.remove({0}), std::out_of_range);
    EXPECT_THROW(world.move({7}, {}), std::out_of_range);
    EXPECT_THROW(world.add(99, {}), std::out_of_range);
    EXPECT_FALSE(world.find_object(""));
    EXPECT_FALSE(world.find_object("other"));
}

TEST(Pools, AFrameAllocatesNothing) {
    const World world = world_of(one_room().add(prop({50, 0, 8})).add(prop({90, 0, 8}, {{"object", "ball"}})));
    Culler culler(world);
    const std::size_t before = support::allocations();
    const std::size_t instances = culler.cull(looking({0, 0, 30}, 0)).instances.size();

    EXPECT_EQ(support::allocations(), before);
    EXPECT_EQ(instances, 2);
}

}  // namespace
}  // namespace loader

// The functions of module.h, called as a module calls them.

#include "bspview/host.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "runtime_loader/viewer/desktop.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

constexpr BspviewPlacement placed_at(const BspviewVector& origin) {
    return {origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

struct HostedLevel {
    explicit HostedLevel(const std::string& bytes) : world(bmap::read(bytes).map.value()) {}

    void expect_error(const std::string& words) {
        EXPECT_THAT(std::exchange(messages, {}), ElementsAre(Field(&Message::text, HasSubstr(words))));
    }

    loader::World world;
    loader::Entities entities{world.map()};
    Camera camera;
    double time = 0;
    std::vector<Message> messages;
    Host host{{world, entities, camera, time, messages}};
};

/// Entity 2 is a door in the doorway, and 3 its trigger. The object `crate` is baked.
std::string rooms_with_a_door() {
    return compile(
        two_rooms()
            .set_world_key("agents", "player")
            .set_world_key("bake_objects", "crate")
            .add(doorway_portal())
            .add(TestEntity{{{"classname", "func_door"}, {"name", "gate"}, {"travel", "0 0 90"}},
                            std::nullopt,
                            {box({4, -32, 0}, {12, 32, 96}, kTrim)}})
            .add(TestEntity{{{"classname", "trigger_once"}, {"name", "mat"}, {"target", "gate"}, {"wait", "2.5"}},
                            std::nullopt,
                            {box({-64, -32, 0}, {0, 32, 96}, "textures/common/trigonce")}}),
        "", {{"def/b.object", "object crate { model crate.obj mobile collision box }"}});
}

TEST(ModuleHost, FindsEntitiesAndTheirKeys) {
    HostedLevel level(rooms_with_a_door());
    const BspviewHost* host = &level.host;
    EXPECT_EQ(host->next_of_class(host, "FUNC_DOOR", 0), 2);
    EXPECT_EQ(host->next_of_class(host, "func_door", 2), 0);
    EXPECT_EQ(host->next_named(host, host->entity_text(host, 3, "target"), 0), 2);
    EXPECT_EQ(host->next_named(host, "", 0), 0);
    EXPECT_STREQ(host->entity_text(host, 2, "absent"), "");
    EXPECT_EQ(host->entity_number(host, 3, "wait", 7), 2.5);
    EXPECT_EQ(host->entity_number(host, 2, "wait", 7), 7);
    EXPECT_EQ(host->entity_vector(host, 2, "travel", {}).z, 90);
    EXPECT_EQ(host->entity_instance(host, 1), 0);
    EXPECT_TRUE(level.messages.empty());
}

TEST(ModuleHost, OpensADoorToShotsSightAndPaths) {
    HostedLevel level(rooms_with_a_door());
    const BspviewHost* host = &level.host;
    const BspviewVector west{-100, 0, 40};
    const BspviewVector east{100, 0, 40};
    const BspviewInstance door = host->entity_instance(host, 2);
    const BspviewTrace shot = host->trace(host, west, east, {.mask = BSPVIEW_SOLID});
    EXPECT_NEAR(shot.end.x, 4, 0.1);
    EXPECT_EQ(shot.normal.x, -1);
    EXPECT_EQ(shot.entity, 2);
    EXPECT_EQ(shot.instance, door);
    EXPECT_STREQ(shot.material, kTrim);
    EXPECT_EQ(host->trace(host, west, east, {.mask = BSPVIEW_SOLID, .ignored = door}).fraction, 1);
    EXPECT_NE(host->area_at(host, west), host->area_at(host, east));
    EXPECT_EQ(host->contents_at(host, {-8, 0, 8}), BSPVIEW_TRIGGER);

    BspviewOverlap touched{};
    EXPECT_EQ(host->overlapping(host, {west, east}, BSPVIEW_TRIGGER, &touched, 1), 1);
    EXPECT_EQ(touched.entity, 3);
    EXPECT_EQ(host->portals_in(host, host->instance_bounds(host, door), nullptr, 0), 1);
    host->set_portal_open(host, 0, false);
    EXPECT_FALSE(host->is_portal_open(host, 0));

    host->set_door_open(host, 2, false);
    EXPECT_FALSE(host->find_path(host, "player", west, east).reaches_goal);
    host->set_door_open(host, 2, true);
    const BspviewPath path = host->find_path(host, "player", west, east);
    ASSERT_TRUE(path.reaches_goal);
    EXPECT_NEAR(path.points[path.count - 1].x, 100, 0.1);

    BspviewCharacter walker{{.half_size = {16, 16, 28}, .mask = BSPVIEW_SOLID}, 18, 800, {-100, 0, 28.5}, {200, 0, 0}};
    host->move_character(host, &walker, 1);
    EXPECT_NEAR(walker.position.x, 4 - 16, 0.1);
    EXPECT_TRUE(walker.is_on_floor);
    host->move_instance(host, door, placed_at({0, 0, 90}));
    walker.velocity.x = 100;
    host->move_character(host, &walker, 1);
    EXPECT_NEAR(walker.position.x, 88, 0.1);
    EXPECT_TRUE(level.messages.empty());
}

TEST(ModuleHost, AddsAndRemovesInstances) {
    HostedLevel level(rooms_with_a_door());
    const BspviewHost* host = &level.host;
    const BspviewInstance crate = host->add_instance(host, "Crate", placed_at({100, 0, 0}), nullptr);
    EXPECT_EQ(host->instance_placement(host, crate).origin.x, 100);
    EXPECT_NEAR(host->instance_bounds(host, crate).high.x, 108, 1e-3);
    const BspviewTrace shot = host->trace(host, {200, 0, 8}, {50, 0, 8}, {.mask = BSPVIEW_SOLID});
    EXPECT_EQ(shot.instance, crate);
    EXPECT_EQ(shot.entity, -1);

    host->remove_instance(host, crate);
    EXPECT_NE(host->add_instance(host, "crate", placed_at({}), nullptr), crate);
    host->move_instance(host, crate, placed_at({}));
    level.expect_error("call of move_instance: the instance does not exist");
}

TEST(ModuleHost, ReportsEachWrongArgumentOnceAndChangesNothing) {
    HostedLevel level(rooms_with_a_door());
    const BspviewHost* host = &level.host;
    const BspviewInstance door = host->entity_instance(host, 2);
    for (int time = 0; time < 2; ++time) {
        host->move_instance(host, door, placed_at({std::numeric_limits<double>::quiet_NaN(), 0, 0}));
    }
    level.expect_error("NaN");
    host->move_instance(host, door, {.origin = {1, 2, 3}});
    level.expect_error("has no length");
    EXPECT_EQ(host->instance_placement(host, door).origin.x, 0);
    EXPECT_EQ(host->add_instance(host, "barrel", placed_at({}), nullptr), 0);
    level.expect_error("no object 'barrel'");
    EXPECT_STREQ(host->entity_text(host, 99, "name"), "");
    level.expect_error("no entity 99");
    EXPECT_EQ(host->next_named(host, nullptr, 0), 0);
    level.expect_error("NULL");
    host->set_portal_open(host, 1, false);
    level.expect_error("no portal 1");
    EXPECT_EQ(host->find_path(host, "ogre", {}, {}).count, 0);
    level.expect_error("no navigation mesh for 'ogre'");
    EXPECT_STREQ(host->trace(host, {}, {}, {.radius = -1}).material, "");
    level.expect_error("negative");
}

/// Entity 2 is the demo's figure.
std::string room_with_the_figure() {
    const support::GameFolder folder{
        {"a.map", one_room().add(TestEntity{{{"classname", "demo_figure"}}, Vec3(0, 0, 1)}).text()}};
    const support::Outcome outcome = folder.run({"a.map", "--game", BSPC_SOURCE_FOLDER "/maps", "--no-cache"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return folder.read("a.bmap");
}

TEST(ModuleHost, PlaysAndPosesClipsAndNamesWhatIsMissing) {
    HostedLevel level(room_with_the_figure());
    const BspviewHost* host = &level.host;
    const BspviewInstance figure = host->entity_instance(host, 2);
    const auto foot = [&] { return host->joint_placement(host, figure, "left_foot").origin.x; };
    const double quarter = host->clip_seconds(host, figure, "walk") / 4;
    level.time = 10;
    host->play_clip(host, figure, "walk", 0, true);
    const double at_start = foot();
    level.time += quarter;
    const double later = foot();
    EXPECT_GT(std::abs(later - at_start), 2);

    host->set_pose(host, figure, {"idle", 0}, {"walk", quarter}, 1);
    level.time = 99;
    EXPECT_NEAR(foot(), later, 1e-3);
    EXPECT_TRUE(level.messages.empty());

    host->play_clip(host, figure, "dance", 0, true);
    level.expect_error("'dance'");
    host->joint_placement(host, figure, "tail");
    level.expect_error("'tail'");
}

TEST(Clips, PlayAndBlendByTheViewersClock) {
    const std::string map = room_with_the_figure();
    const auto picture = [&](const std::vector<std::string>& arguments) {
        return Studio(map, arguments).shoot({{0, -70, 36}, 90});
    };
    const Picture walking = picture({"--play", "walk"});
    EXPECT_GT(walking.differences(picture({"--play", "walk", "--time", "0.25"})), 20);
    EXPECT_GT(walking.differences(picture({"--play", "idle,walk"})), 20);
    EXPECT_EQ(walking.differences(picture({"--play", "idle,walk", "--blend", "1"})), 0);
    EXPECT_THAT([&] { picture({"--play", "dance"}); },
                ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("'dance'; the clips are idle, walk")));
    EXPECT_THROW(picture({"--blend", "1"}), UsageError);
}

TEST(Clips, AreChosenAndBlendedByKeys) {
    const support::GameFolder folder{{"a.bmap", room_with_the_figure()}};
    Desktop desktop(folder, {BSPC_BSPVIEW, "a.bmap", "--view", "area"});
    desktop.wait_for_map("a.bmap");
    for (const auto& [key, words] : support::Files{{"i", "--play walk"},
                                                   {"y", "--play walk,idle --blend 0.5"},
                                                   {"9", "--play walk,idle --blend 0.4"},
                                                   {"i", "--play idle,idle --blend 0.4"}}) {
        desktop.send({"key", key});
        EXPECT_THAT(desktop.viewer().wait_for_err("--play"), HasSubstr(words));
    }
}

}  // namespace
}  // namespace bspview::testing

// examples/game, played in the demo level with scripted input and no window.

#include <gmock/gmock.h>

#include "runtime_loader/viewer/process.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

/// From the player's start round the fountain, and then east through the hall's door.
constexpr const char* kIntoTheHall = "1.7 yaw=15 forward; 1 yaw=48 forward; 3 yaw=0 forward";

std::string demo_level() {
    const support::GameFolder folder;
    const std::string map = BSPC_SOURCE_FOLDER "/maps/maps/cloister.map";
    const support::Outcome outcome =
        folder.run({map, "-o", "a.bmap", "--light", "none", "--raw-textures", "--no-cache"});
    EXPECT_EQ(outcome.err, "");
    return folder.read("a.bmap");
}

TEST(ExampleGame, ThePlayerPassesThroughTheDoorAndTheFigureArrives) {
    Studio studio(demo_level(), {"--module", BSPC_GAME});
    Viewer& viewer = studio.viewer;
    const loader::World& world = viewer.world();
    const loader::Entities entities(world.map());
    const auto place_of = [&](const char* name) {
        return bspc::to_vector(
            world.placement_of({static_cast<std::uint32_t>(entities.find(name).value().record().instance)}).origin);
    };
    const auto play = [&](const std::string& steps) {
        std::string said;
        viewer.play(parse_input(steps), [&] {
            for (const Message& message : viewer.take_messages()) {
                EXPECT_FALSE(message.is_error) << message.text;
                said += message.text + '\n';
            }
        });
        return said;
    };
    const Vec3 closed = place_of("hall_door");
    const std::uint32_t portal = world.portals_in({390, -8, 8}, {410, 8, 16}).at(0);
    EXPECT_FALSE(world.is_open(portal));

    EXPECT_THAT(play(kIntoTheHall), ::testing::HasSubstr("hall_door opens"));
    EXPECT_GT(viewer.camera.position[0], 560);
    EXPECT_NEAR(viewer.camera.position[1], 0, 48);
    EXPECT_NEAR(viewer.camera.position[2], 64, 0.1);
    EXPECT_TRUE(world.is_open(portal));
    EXPECT_EQ(place_of("hall_door") - closed, Vec3(0, 126, 0));
    EXPECT_LT(place_of("figure").x(), closed.x());

    EXPECT_THAT(play("0 yaw=160 fire"), ::testing::HasSubstr("the shot hits textures/demo/wall"));

    EXPECT_THAT(play("15"), ::testing::HasSubstr("the figure arrives\nhall_door closes"));
    EXPECT_GT(place_of("figure").x(), closed.x());
    EXPECT_LT((place_of("figure") - bspc::to_vector(viewer.camera.position)).head<2>().norm(), 100);
    EXPECT_NEAR(place_of("figure").z(), 0, 0.1);
    EXPECT_EQ(place_of("hall_door"), closed);
    EXPECT_FALSE(world.is_open(portal));
}

TEST(ExampleGame, GoesTheSameWayEveryTime) {
    const support::GameFolder folder{{"a.bmap", demo_level()}};
    const auto run = [&] {
        const support::Outcome outcome =
            Process(folder, {BSPC_BSPVIEW, "a.bmap", "--module", BSPC_GAME, "--size", "96x54", "--screenshot", "a.png",
                             "--view", "fullbright", "--stats", "--input", std::string(kIntoTheHall) + "; 4 yaw=180"})
                .finish();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err + outcome.out + folder.read("a.png");
    };
    EXPECT_TRUE(run() == run());
}

}  // namespace
}  // namespace bspview::testing

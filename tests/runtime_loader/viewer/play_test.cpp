// Walking, and the views of what a game plays by.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

/// 1,024 long toward the east, and 400 high.
TestMap corridor() {
    TestMap map;
    map.add_room({0, -64, 0}, {1024, 64, 400});
    return map.add(TestEntity{{{"classname", "info_null"}}, Vec3(16, 0, 300)});
}

class Walking {
public:
    explicit Walking(const TestMap& map) : studio_(compile(map), {"--walk", "--camera", "64 0 200"}) { go({}, 2); }

    /// Returns the height of the feet.
    double go(const Steering& steering, double seconds) {
        studio_.viewer.move(steering, seconds);
        return camera().position[2] - Walker::kEyeHeight;
    }

    Camera& camera() { return studio_.viewer.camera; }

private:
    Studio studio_;
};

TEST(Walking, FallsClimbsStairsAndJumpsOntoALedge) {
    Walking player(corridor()
                       .add(box({200, -64, 0}, {1024, 64, 16}))
                       .add(box({240, -64, 0}, {1024, 64, 32}))
                       .add(box({400, -64, 0}, {1024, 64, 68})));
    EXPECT_NEAR(player.go({}, 0.1), 0, 0.1);
    EXPECT_NEAR(player.go({.forward = 300}, 3), 32, 0.1);
    EXPECT_NEAR(player.camera().position[0], 400 - 16, 0.1);
    player.go({.forward = 300, .up = 300}, 0.1);
    EXPECT_NEAR(player.go({.forward = 300}, 1), 68, 0.1);
}

TEST(Walking, SwimsUpThroughWaterAndSinksSlowly) {
    Walking player(corridor().add(box({0, -64, 0}, {1024, 64, 300}, "textures/common/watercaulk")));
    const double start = player.go({}, 0.1);
    EXPECT_NEAR(player.go({}, 1), start - 30, 1);
    EXPECT_GT(player.go({.up = 300}, 0.5), start + 50);
}

TEST(Walking, ClimbsALadder) {
    Walking player(corridor().add(box({200, -64, 0}, {208, 64, 300}, "textures/common/ladder")));
    EXPECT_GT(player.go({.forward = 300}, 1.5), 150);
}

TEST(Walking, FliesOutOfAWall) {
    Walking player(corridor().add(box({400, -64, 0}, {1024, 64, 400})));
    player.camera().position = {500, 0, 100};
    EXPECT_NEAR(player.go({.forward = -300}, 1.2), 0, 0.1);
    EXPECT_LT(player.camera().position[0], 400);
}

TEST(PlayViews, ShowClipTriggersEntitiesAndTheNavigationMesh) {
    const TestEntity trigger{{{"classname", "trigger_once"}, {"name", "t"}, {"target", "lamp"}},
                             std::nullopt,
                             {box({200, 8, 8}, {240, 56, 96}, "textures/common/trigonce")}};
    Studio studio(compile(corridor()
                              .set_world_key("agents", "player")
                              .add(box({200, -56, 8}, {240, -8, 96}, "textures/common/player_clip"))
                              .add(trigger)
                              .add(TestEntity{{{"classname", "info_null"}, {"name", "lamp"}}, Vec3(200, -30, 110)})));
    const auto count = [&](const Settings& settings, const bmap::Vector& color) {
        studio.viewer.settings = settings;
        return studio.shoot({{40, 0, 64}}).count([&](const Rgba& pixel) {
            // The room is dark, and a line covers only part of a pixel, so its hue is compared.
            const float brightest = std::max({pixel[0], pixel[1], pixel[2]});
            const auto is_near = [&](std::size_t i) {
                return std::abs(static_cast<float>(pixel[i]) / brightest - color[i]) < 0.15;
            };
            return brightest > 64 && is_near(0) && is_near(1) && is_near(2);
        });
    };
    EXPECT_GT(count({.shows_clip = true}, kMagenta), 40);
    EXPECT_EQ(count({.shows_clip = true}, kOrange), 0);
    EXPECT_GT(count({.shows_triggers = true}, kOrange), 40);
    EXPECT_EQ(count({.shows_triggers = true}, kMagenta), 0);
    EXPECT_GT(count({.shows_entities = true}, kYellow), 4);
    EXPECT_GT(count({.shows_entities = true}, kGreen), 10);
    EXPECT_GT(count({.shows_entities = true}, {1, 1, 1}), 4);
    EXPECT_GT(count({.shown_navigation = 0}, kCyan), 20);
}

TEST(PlayViews, SayWhatTheFileLacks) {
    bmap::Map map = bmap::read(compile(corridor())).map.value();
    map.collision = {};
    const std::string bytes = bmap::write(map);
    EXPECT_THAT([&] { Studio(bytes, {"--walk"}); },
                ::testing::ThrowsMessage<Failure>(::testing::HasSubstr("holds no collision")));
    EXPECT_THAT([&] { Studio(bytes, {"--navigation"}); },
                ::testing::ThrowsMessage<Failure>(::testing::HasSubstr("--agents player")));
}

}  // namespace
}  // namespace bspview::testing

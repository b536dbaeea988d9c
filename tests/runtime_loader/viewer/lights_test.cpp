#include <gtest/gtest.h>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

constexpr int kLit = 60;

TestMap dark_rooms() {
    return unlit(two_rooms(), {-128, 0, 8}).add(doorway_portal());
}

TestMap dark_room() {
    return unlit(one_room(), {0, 0, 8});
}

// In the east room, looking back at the floor before the doorway.
constexpr Camera kEastCamera{{250, 0, 120}, 180, 35};
constexpr bmap::Point kInBeam{100, 0, 0};
constexpr bmap::Point kBehindWall{100, 100, 0};

// Looking straight down on the middle of dark_room(), with +x at the top.
constexpr Camera kAbove{{0, 0, 120}, 0, 90};

TEST(Lights, FallThroughADoorwayOnlyInItsBeamAndOnlyWhileItIsOpen) {
    Studio studio(compile(dark_rooms().add(light({-128, 0, 64}))));
    const Picture open = studio.shoot(kEastCamera);
    studio.viewer.world().set_open(0, false);
    const Picture closed = studio.shoot(kEastCamera);

    EXPECT_GT(open.brightness(kInBeam), kLit);
    EXPECT_EQ(open.brightness(kBehindWall), 0);
    EXPECT_EQ(closed.brightness(kInBeam), 0);
    EXPECT_GT(studio.shoot({{-250, 0, 120}, 0, 35}).brightness({-100, 100, 0}), kLit);
}

TEST(Lights, PassWallsIfAmbientOrWithoutShadows) {
    for (const Keys& keys : {Keys{{"noshadows", "1"}}, Keys{{"texture", "ambient"}}}) {
        Studio studio(compile(dark_rooms().add(light({-128, 0, 64}, keys))), {"--close", "all"});

        EXPECT_GT(studio.shoot(kEastCamera).brightness(kBehindWall), kLit) << keys[0].first;
    }
}

TEST(Lights, KeepToTheirBeamOnInstancesAndGlass) {
    TestMap map = dark_rooms().add(light({-128, 0, 64}));
    map.add(prop({100, -20, 0})).add(prop({100, -100, 0})).add(box({60, 0, 0}, {140, 128, 8}, "pane"));
    Studio studio(compile(map, "pane { translucent { blend diffuseMap map _white color 0, 0, 1, 1 } }"));
    const Picture picture = studio.shoot(kEastCamera);

    EXPECT_GT(picture.brightness({100, -20, 32}), kLit / 2);
    EXPECT_EQ(picture.brightness({100, -100, 32}), 0);
    EXPECT_GT(picture.at({100, 20, 8})[2], picture.at({100, 20, 8})[0] + 20);
    EXPECT_EQ(picture.brightness({100, 100, 8}), 0);
}

TEST(Lights, LightEachSideOfAClosedDoorFromItsOwnRoom) {
    TestMap map = dark_rooms()
                      .add(light({-128, 0, 64}, {{"_color", "0.5 0 0"}}))
                      .add(light({128, 0, 64}, {{"_color", "0 0.5 0"}}));
    map.add(prop({8, 0, 0}, {{"model", "door.obj"}}));
    Studio studio(compile(map, "", {{"door.obj", box_model({-4, -32, 0}, {4, 32, 96}, "trim")}}), {"--close", "0"});
    const Rgba west = studio.shoot({{-100, 0, 48}, 0}).middle();
    const Rgba east = studio.shoot({{100, 0, 48}, 180}).middle();

    EXPECT_GT(west[0], kLit);
    EXPECT_EQ(west[1], 0);
    EXPECT_EQ(east[0], 0);
    EXPECT_GT(east[1], kLit);
}

TEST(Lights, AddInLinearSpaceAndApproachWhite) {
    const auto floor_under = [](int lights) {
        TestMap map = dark_room();
        for (int i = 0; i < lights; ++i) {
            map.add(light({0, 0, 100}, {{"_color", "0.25 0.25 0.25"}}));
        }
        return Studio(compile(map)).shoot(kAbove).brightness({0, 0, 0});
    };

    EXPECT_NEAR(static_cast<double>(floor_under(2)) / floor_under(1), std::pow(2, 1 / 2.2), 0.02);
    EXPECT_LT(floor_under(8), floor_under(16));
    EXPECT_LT(floor_under(16), 255);
}

TEST(Lights, FadeAlikeEveryWayByDefault) {
    TestEntity plain{{{"classname", "light"}, {"light_radius", "70 70 200"}, {"_color", "0.4 0.4 0.4"}},
                     Vec3(0, 0, 60)};
    Studio studio(compile(dark_room().add(plain)));
    const Picture picture = studio.shoot(kAbove);

    EXPECT_GT(picture.brightness({0, 0, 0}), picture.brightness({40, 0, 0}) + 30);
    EXPECT_NEAR(picture.brightness({0, 40, 0}), picture.brightness({40, 0, 0}), 10);
    EXPECT_LT(picture.brightness({0, 69, 0}), 20);
}

TEST(Lights, ProjectTheirImageUprightAndOnlyForward) {
    const std::string slide = png(16, 16, [](auto x, auto y) {
        return y >= 8 ? Rgba{0, 0, 255, 255} : (x < 8 ? Rgba{255, 0, 0, 255} : Rgba{0, 255, 0, 255});
    });
    const TestEntity projector = light(
        {0, 0, 64},
        {{"texture", "projector"}, {"light_target", "256 0 0"}, {"light_right", "0 -96 0"}, {"light_up", "0 0 96"}});
    Studio studio(compile(dark_room().add(projector),
                          "projector { lightFalloffImage _white { map slide zeroClamp colored } }",
                          {{"slide.png", slide}}));
    const Picture ahead = studio.shoot({{0, 0, 64}});

    EXPECT_GT(ahead.at({128, 24, 88})[0], kLit);
    EXPECT_GT(ahead.at({128, -24, 88})[1], kLit);
    EXPECT_GT(ahead.at({128, 0, 40})[2], kLit);
    EXPECT_EQ(ahead.brightness({128, 70, 64}), 0);
    EXPECT_EQ(studio.shoot({{0, 0, 64}, 180}).brightness({-128, 0, 64}), 0);
}

TEST(Lights, ShineOneWayIfParallelAndNotAtAllIfOff) {
    Studio studio(
        compile(dark_room()
                    .add(light({0, 0, 64}, {{"parallel", "1"}, {"light_center", "-1 0 1"}, {"noshadows", "1"}}))
                    .add(light({0, 0, 64}, {{"start_off", "1"}}))));
    const Picture east = studio.shoot({{0, 0, 64}});

    EXPECT_GT(east.brightness({128, 0, 64}), kLit);
    EXPECT_EQ(east.at({128, 0, 64}), east.at({128, 90, 100}));
    EXPECT_EQ(studio.shoot({{0, 0, 64}, 180}).brightness({-128, 0, 64}), 0);
}

TEST(Lights, FlickerByTheirMaterialAndKeepToTheirSpectrum) {
    TestMap map = dark_room()
                      .add(light({0, 0, 64}, {{"texture", "blinker"}}))
                      .add(light({0, 0, 64}, {{"texture", "ultraviolet"}}));
    map.add(box({32, -16, 0}, {64, 16, 1}, "secret"));
    Studio studio(compile(map, R"(table blink { snap { 1, 0 } }
                                  blinker { lightFalloffImage _white { map _white rgb blink[time] } }
                                  ultraviolet { spectrum 1 lightFalloffImage _white { map _white } }
                                  secret { spectrum 1 diffuseMap _white })"));
    const Picture on = studio.shoot(kAbove);
    studio.viewer.settings.time = 0.75;
    const Picture off = studio.shoot(kAbove);

    EXPECT_GT(on.brightness({0, 0, 0}), kLit);
    EXPECT_EQ(off.brightness({0, 0, 0}), 0);
    EXPECT_GT(off.brightness({48, 0, 1}), kLit);
    EXPECT_EQ(on.at({48, 0, 1}), off.at({48, 0, 1}));
}

TEST(Lights, ComeFromAQuakeSkyInItsOwnArea) {
    Studio studio(
        compile(dark_rooms().add(box({-256, -128, 120}, {0, 128, 128}, "heaven")), "heaven { surfaceParm sky }"));

    EXPECT_GT(studio.shoot({{-250, 0, 100}, 0, 35}).brightness({-100, 0, 0}), kLit);
    EXPECT_EQ(studio.shoot(kEastCamera).brightness(kInBeam), 0);
}

TEST(Lights, FillTheShadeOfAMapThatWasMadeForLightmaps) {
    Studio studio(compile(dark_room().set_world_key("_lightmapscale", "1")));

    EXPECT_GT(studio.shoot(kAbove).brightness({0, 0, 0}), kLit);
}

TEST(Flashlight, PutsItsSpotWhereTheViewPoints) {
    Studio studio(compile(dark_room()), {"--flashlight"});
    constexpr bmap::Point kAhead{128, 0, 64};
    constexpr bmap::Point kLeft{128, 90, 64};
    const Picture at_ahead = studio.shoot({{0, 0, 64}, 0});
    const Picture at_left = studio.shoot({{0, 0, 64}, 35});

    EXPECT_GT(at_ahead.brightness(kAhead), 200);
    EXPECT_EQ(at_ahead.brightness(kLeft), 0);
    EXPECT_GT(at_left.brightness(kLeft), 200);
    EXPECT_EQ(at_left.brightness(kAhead), 0);
    EXPECT_GT(studio.shoot({{50, 50, 100}, 200, 80}).middle()[0], 200);
}

TEST(Fog, ThickensWithDistanceAndLeavesNoSeamAgainstTheBackground) {
    TestMap map = unlit(TestMap().add_room({0, -256, 0}, {2048, 256, 256}), {64, 0, 8});
    map.add(box({2000, 0, 0}, {2048, 256, 256}, kCaulk));
    map.add(light(
        {1024, 0, 128},
        {{"texture", "fog"}, {"_color", "0.95 0.6 0.3"}, {"light_radius", "4096 4096 4096"}, {"shaderParm3", "1000"}}));
    Studio studio(compile(map), {"--exposure", "1.5"});
    const Picture picture = studio.shoot({{8, 0, 32}});

    EXPECT_LT(picture.at({80, 0, 0})[1], picture.at({400, 0, 0})[1] - 20);
    EXPECT_GT(picture.brightness({2048, -128, 128}), 200);
    EXPECT_EQ(picture.at({2048, -128, 128}), picture.at({2000, 128, 128}));
}

TEST(Fog, StaysInItsVolumeAndOffSurfacesThatRefuseIt) {
    TestMap map = dark_room().add(box({32, -32, 0}, {64, 0, 1}, "clear"));
    map.add(light({0, -64, 0}, {{"texture", "fog"}, {"light_radius", "128 64 32"}, {"shaderParm3", "50"}}));
    Studio studio(compile(map, "clear { noFog diffuseMap _white }"));
    const Picture picture = studio.shoot(kAbove);

    EXPECT_GT(picture.brightness({0, -16, 0}), kLit);
    EXPECT_EQ(picture.brightness({0, 16, 0}), 0);
    EXPECT_EQ(picture.brightness({48, -16, 1}), 0);
}

TEST(BlendLight, FiltersWhatIsInItsVolume) {
    Studio studio(compile(
        dark_room()
            .add(light({0, 0, 100}))
            .add(light({0, -64, 8}, {{"texture", "shade"}, {"light_radius", "128 64 32"}, {"_color", "1 0 0"}}))));
    const Picture picture = studio.shoot(kAbove);

    EXPECT_GT(picture.at({0, 32, 0})[1], kLit);
    EXPECT_GT(picture.at({0, -32, 0})[0], kLit);
    EXPECT_EQ(picture.at({0, -32, 0})[1], 0);
}

}  // namespace
}  // namespace bspview::testing

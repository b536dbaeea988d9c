// What each game's lights mean. The expected values are worked out from its compiler's formulas.

#include "bspc/lighting/baking/baked_world.hpp"
#include "formats/bmap_light.hpp"

namespace bspc::testing {
namespace {

/// In the lightmap's own steps, from the floor at that x.
double quake_light(const Keys& lamp, double x = 0, const Keys& world = {}) {
    return 255 * bake_quake(hall(), world, quake_lamp(lamp)).direct({x, 0, 0});
}

BakedWorld bake_quake3(const TestMap& world, const Keys& keys, const std::string& entities,
                       const std::string& shaders = "") {
    decl::Library library(decl::dialect(decl::DialectId::quake3));
    library.add(decl::Source("scripts/a.shader", shaders));
    return {map_text(keys_text(keys) + brushes_text(world), entities), library};
}

double quake3_light(const BakedWorld& world, double x = 0) {
    return 255.0 / 4 * world.direct({x, 0, 0});
}

TEST(QuakeLights, FallOffByDelayAndWait) {
    EXPECT_THAT(quake_light({}), IsAbout(300 - 128));
    EXPECT_THAT(quake_light({{"light", "400"}, {"wait", "2"}}), IsAbout(400 - 256));
    EXPECT_THAT(quake_light({{"_falloff", "512"}}), IsAbout(300 * 0.75));
    EXPECT_THAT(quake_light({{"delay", "1"}, {"wait", "2"}}), IsAbout(300.0 / 2));
    EXPECT_THAT(quake_light({{"delay", "2"}, {"wait", "2"}}), IsAbout(300.0 / 4));
    EXPECT_THAT(quake_light({{"delay", "3"}}), IsAbout(300));
    EXPECT_THAT(quake_light({{"delay", "inverse2a"}}), IsAbout(300.0 / 4));
    EXPECT_EQ(quake_light({}, 320), 0);
}

TEST(QuakeLights, GoHalfByTheirAngleUnlessToldOtherwise) {
    // At x = 96 the lamp is 160 away, and its cosine is 0.8.
    EXPECT_THAT(quake_light({}, 96), IsAbout(140 * 0.9));
    EXPECT_THAT(quake_light({{"_anglescale", "1"}}, 96), IsAbout(140 * 0.8));
    EXPECT_THAT(quake_light({}, 96, {{"_range", "1"}, {"_anglescale", "0"}}), IsAbout(280));
}

TEST(QuakeLights, ASpotlightLightsOnlyItsCone) {
    const std::string target = entity("info_null", keys_text({{"targetname", "t"}, {"origin", "0 0 8"}}));
    for (const Keys& aim : {Keys{{"mangle", "0 -90 0"}, {"angle", "90"}}, Keys{{"target", "t"}, {"angle", "90"}}}) {
        const BakedWorld world = bake_quake(hall(), {}, quake_lamp(aim) + target);
        EXPECT_THAT(255 * world.direct({96, 0, 0}), IsAbout(140 * 0.9));
        EXPECT_EQ(world.direct({160, 0, 0}), 0);
    }
}

TEST(QuakeLights, MinimumLightRaisesOnlyWhatIsDarker) {
    const BakedWorld world = bake_quake(hall(), {{"_minlight", "40"}}, quake_lamp({}));
    EXPECT_THAT(255 * world.total({480, 480, 0}), IsAbout(40));
    EXPECT_THAT(255 * world.total({480, 480, 200}), IsAbout(40));
    EXPECT_THAT(255 * world.direct({0, 0, 0}), IsAbout(172));
}

TEST(QuakeLights, ANegativeLightDarkens) {
    const BakedWorld world = bake_quake(hall(), {}, quake_lamp({}) + quake_lamp({{"light", "-200"}}));
    EXPECT_THAT(255 * world.direct({0, 0, 0}), IsAbout(172 - 72));
}

TEST(QuakeLights, TheSunAndTheDomeShineOnlyFromTheSky) {
    const Keys keys{{"_sunlight", "200"}, {"_sun_mangle", "0 -45 0"}, {"_sunlight_color", "255 127.5 0"}};
    const BakedWorld sunny = bake_quake(hall("sky1"), keys, "");
    EXPECT_THAT(255 * sunny.direct({0, 0, 0}), IsAbout(100 * (0.5 + 0.5 * std::sqrt(0.5))));
    EXPECT_EQ(sunny.direct({-300, 0, 0}), 0);
    EXPECT_EQ(bake_quake(hall(), keys, "").direct({0, 0, 0}), 0);
    // The ceiling is 0.83 of what the middle of the floor sees.
    EXPECT_THAT(255 * bake_quake(hall("sky1"), {{"_sunlight2", "100"}}, "").direct({0, 0, 0}), IsAbout(80 * 0.83));
}

TEST(QuakeLights, ASurfaceLightIsCopiedOntoItsTexture) {
    const BakedWorld world = bake_quake(hall().add(box({256, 16, 240}, {288, 48, 256}, "lamp")), {},
                                        quake_lamp({{"_surface", "lamp"}, {"origin", "-400 0 16"}, {"light", "400"}}));
    EXPECT_GT(255 * world.direct({272, 32, 0}), 150);
    EXPECT_EQ(world.direct({-400, 0, 0}), 0);
}

TEST(QuakeStyles, EveryKindOfSourceShinesAsItWouldIfSteadyAndCanBeTurnedOff) {
    const TestMap world =
        hall("sky1").add(box({16, 16, 200}, {48, 48, 216}, "lamp")).add(box({-90, -9, 0}, {-80, 9, 99}));
    for (Keys keys : {Keys{}, Keys{{"delay", "2"}, {"wait", "2"}}, Keys{{"mangle", "0 -90 0"}, {"angle", "60"}},
                      Keys{{"_surface", "lamp"}}, Keys{{"_sun", "1"}, {"mangle", "0 -60 0"}},
                      Keys{{"_sunlight2", "1"}, {"light", "100"}}}) {
        SCOPED_TRACE(keys_text(keys));
        const BakedWorld steady = bake_quake(world, {}, quake_lamp(keys));
        keys.emplace_back("style", "1");
        const BakedWorld styled = bake_quake(world, {}, quake_lamp(keys));
        EXPECT_GT(steady.direct({0, 0, 0}), 0.1);
        // The last two are in a shadow, and in the air.
        for (const Vec3& point : {Vec3(0, 0, 0), Vec3(128, 0, 0), Vec3(-128, 0, 0), Vec3(0, -30, 60)}) {
            EXPECT_NEAR(styled.direct(point), steady.direct(point), 0.025);
            EXPECT_NEAR(styled.at(point, Vec3::UnitZ(), std::array{0.5F}).direct[1], styled.direct(point) / 2, 1e-4);
            EXPECT_EQ(styled.at(point).bounced[1], 0);
        }
    }
}

TEST(QuakeStyles, GoByNameOrNumberAndStartAsTheMapSays) {
    const BakedWorld world = bake_quake(
        hall(), {},
        quake_lamp({{"origin", "400 400 64"}}) + quake_lamp({{"style", "4"}}) + quake_lamp({{"style", "4"}}) +
            quake_lamp({{"targetname", "a"}, {"spawnflags", "1"}}) + quake_lamp({{"targetname", "b"}, {"style", "4"}}));
    const bmap::Map& map = world.map();
    ASSERT_EQ(map.baked_light.styles.size(), 3);
    EXPECT_EQ(map.baked_light.styles[0].number, 4);
    EXPECT_EQ(map.text(map.baked_light.styles[1].name), "a");
    EXPECT_THAT(bmap::style_brightnesses(map, 0.05), ::testing::ElementsAre(1, 0, 1));
    EXPECT_THAT(bmap::style_brightnesses(map, 0.15), ::testing::ElementsAre(0, 0, 1));
    EXPECT_THAT(255 * world.direct({0, 0, 0}), IsAbout(3 * 172));
    EXPECT_THAT(255.0 * world.at({0, 0, 0}, Vec3::UnitZ(), std::array{0.0F, 1.0F, 0.0F}).direct[1], IsAbout(172));
    for (const bmap::Light& light : map.lights) {
        EXPECT_NE(light.flags & bmap::Light::kBaked, 0);
    }
}

TEST(QuakeStyles, TooManyAreAnError) {
    std::string lamps;
    for (std::size_t i = 0; i <= bmap::LightStyle::kMost; ++i) {
        lamps += quake_lamp({{"targetname", std::to_string(i)}});
    }
    decl::Diagnostics diagnostics;
    EXPECT_FALSE(bspc::compile(parse(quake_map(hall(), {}, lamps)), test_library(), {}, diagnostics).succeeded);
    EXPECT_THAT(diagnostics.list().back().message, ::testing::HasSubstr("257 different names and styles"));
}

TEST(QuakeLights, BounceOffDarkTexturesTooWhereTheMapAsksForIt) {
    const auto bounced_share = [](const Keys& keys) {
        const BakedWorld world(
            quake_map(hall("soot", "soot"), keys, quake_lamp({{"delay", "3"}, {"_anglescale", "0"}})),
            test_library(decl::DialectId::native,
                         "material textures/soot { { blend diffusemap map _white rgb 0.1 } }"));
        return world.total({0, 0, 0}) / world.direct({0, 0, 0}) - 1;
    };
    // Every wall is lit alike, so ericw-tools' one bounce off a middle grey would add a half.
    EXPECT_THAT(bounced_share({{"_bounce", "1"}}), IsAbout(0.5, 0.1));
    EXPECT_THAT(bounced_share({{"_bouncestyled", "1"}}), IsAbout(0.5, 0.1));
    EXPECT_LT(bounced_share({}), 0.02);
}

TEST(QuakeLights, OneThatShinesFromElsewhereIsNoPointLight) {
    const std::string lamps = quake_lamp({{"_sun", "1"}}) + quake_lamp({{"_surface", "lamp"}}) + quake_lamp({});
    EXPECT_EQ(BakedWorld(quake_map(hall(), {}, lamps), test_library(), {.light = Baking::none}).map().lights.size(), 1);
}

TEST(QuakeLights, ABrushEntityIsLitButCastsAShadowOnlyIfAsked) {
    const std::string slab = brush_text(box({-32, -32, 56}, {32, 32, 64}));
    const BakedWorld world = bake_quake(hall(), {}, quake_lamp({}) + entity("func_door", slab));
    EXPECT_THAT(255 * world.direct({0, 0, 64}), IsAbout(300 - 64));
    EXPECT_THAT(255 * world.direct({0, 0, 0}), IsAbout(172));
    EXPECT_EQ(bake_quake(hall(), {}, quake_lamp({}) + entity("func_wall", keys_text({{"_shadow", "1"}}) + slab))
                  .direct({0, 0, 0}),
              0);
}

TEST(QuakeLights, PhongShadingHidesTheEdgesOfAPillar) {
    const auto step_at_edge = [](const char* phong) {
        // A box whose corner is cut from (100 40) to (40 100).
        std::string pillar = brush_text(box({-40, -100, 0}, {100, 100, 256}));
        pillar.insert(2, "( 100 40 0 ) ( 100 40 8 ) ( 40 100 0 ) wall 0 0 0 1 1\n");
        const BakedWorld world =
            bake_quake(hall(), {{"_anglescale", "1"}},
                       quake_lamp({{"origin", "500 240 128"}, {"delay", "3"}}) +
                           entity("func_group", keys_text({{"_phong", phong}, {"_phong_angle", phong}}) + pillar));
        return std::abs(world.direct({100, 39.9, 128}, Vec3::UnitX()) -
                        world.direct({99.9, 40.1, 128}, Vec3(1, 1, 0).normalized()));
    };
    EXPECT_GT(step_at_edge("0"), 0.05);
    EXPECT_LT(step_at_edge("60"), 0.01);
}

TEST(QuakeLights, AQuake2FaceGlowsByItsValue) {
    const auto light_from = [](const char* flags) {
        const std::string brushes = brushes_text(hall(), Faces::classic, "0 0 0") +
                                    brush_text(box({-16, -16, 128}, {16, 16, 129}, "e1u1/lamp"), Faces::classic, flags);
        return BakedWorld("// Game: Quake 2\n" + map_text(brushes), test_library(), {.light = Baking::fast})
            .direct({0, 0, 0});
    };
    EXPECT_THAT(255.0 / 2 * light_from("0 1 2000"), IsAbout(0.65 * 2000 * 32 * 32 / (128 * 128), 0.05));
    EXPECT_EQ(light_from("0 0 2000"), 0);
}

TEST(Quake3Lights, FallOffByTheSquareOfTheDistanceOrLinearly) {
    const BakedWorld world = bake_quake3(hall(), {}, quake_lamp({{"light", "100"}, {"_color", "0.5 0.5 0.5"}}));
    EXPECT_THAT(quake3_light(world), IsAbout(100.0 * 7500 / (128 * 128)));
    EXPECT_THAT(quake3_light(world, 96), IsAbout(0.8 * 100 * 7500 / (160 * 160)));
    EXPECT_THAT(quake3_light(bake_quake3(hall(), {{"_ambient", "10"}}, quake_lamp({{"spawnflags", "1"}})), 96),
                IsAbout(10 + 300.0 * 7500 / 8000 - 160));
}

TEST(Quake3Lights, ASpotlightIsAsWideAsItsRadiusAtItsTarget) {
    const BakedWorld world =
        bake_quake3(hall(), {},
                    quake_lamp({{"target", "t"}, {"radius", "112"}}) +
                        entity("info_null", keys_text({{"targetname", "t"}, {"origin", "0 0 0"}})));
    EXPECT_THAT(quake3_light(world, 64), IsAbout(300.0 * 7500 * 128 / std::pow(std::hypot(64, 128), 3)));
    EXPECT_EQ(quake3_light(world, 160), 0);
}

TEST(Quake3Lights, ShadersGiveSunSkyAndSurfaceLight) {
    const auto under = [](const std::string& lines) {
        return quake3_light(bake_quake3(hall("top"), {}, "",
                                        fmt::format("textures/top\n{{\n{}\n{{\nmap $whiteimage\n}}\n}}\n", lines)));
    };
    EXPECT_THAT(under("surfaceparm sky\nq3map_sun 2 2 2 100 0 30"), IsAbout(50));
    EXPECT_THAT(under("surfaceparm sky\nq3map_surfaceLight 100"), IsAbout(75 * 0.83));
    EXPECT_THAT(under("surfaceparm sky\nq3map_skyLight 100 4"), IsAbout(55 * 0.83));
    EXPECT_THAT(under("q3map_surfaceLight 100\nq3map_backSplash 0 0"), IsAbout(75 * 0.83));
    EXPECT_THAT(under("q3map_surfaceLight 100\nq3map_backSplash 0 0\nq3map_lightRGB 1 0.5 0"), IsAbout(75 * 0.83 / 2));
}

TEST(Doom3Lights, ASkyGivesTheLightThatItShows) {
    const decl::Library library = test_library(decl::DialectId::native, "day { portalSky { map _white rgb 0.7354 } }");
    EXPECT_THAT(
        BakedWorld(hall("day").add_light({500, 500, 9}).text(), library, {.light = Baking::fast}).direct({0, 0, 0}),
        IsAbout(0.5 * 0.83));
}

TEST(Doom3Lights, StayLiveAndOnlyTheSteadyOnesBounce) {
    const auto bounced = [](const Keys& keys) {
        TestMap map = TestMap().add_room({0, 0, 0}, {128, 128, 128}, "grey").add(doom_lamp({64, 64, 64}, keys));
        const BakedWorld world(map.add({{{"classname", "trigger_relay"}, {"target", "switched"}}, Vec3(9, 9, 9)}));
        EXPECT_EQ(world.map().lights[0].flags & bmap::Light::kBaked, 0);
        EXPECT_THAT(world.map().baked_light.direct, ::testing::Each(0));
        return world.at({64, 64, 0}).bounced[1];
    };
    EXPECT_GT(bounced({}), 1);
    EXPECT_EQ(bounced({{"start_off", "1"}}), 0);
    EXPECT_EQ(bounced({{"name", "switched"}}), 0);
    EXPECT_EQ(bounced({{"texture", "lights/flicker"}}), 0);
}

TEST(Doom3Lights, AmbientLightAndOneWithoutShadowsCountBehindAWallButDoNotBounceThere) {
    const auto behind_wall = [](const Keys& keys) {
        TestMap map =
            TestMap().add_room({0, 0, 0}, {256, 128, 128}, "grey").add(box({120, 0, 0}, {136, 128, 128}, "grey"));
        map.add(doom_lamp({64, 64, 64}, keys)).add({{{"classname", "info_null"}}, Vec3(200, 64, 64)});
        return BakedWorld(map).at({200, 64, 0});
    };
    EXPECT_EQ(behind_wall({}).direct[1], 0);
    const loader::FallingLight unshadowed = behind_wall({{"noshadows", "1"}});
    EXPECT_GT(unshadowed.direct[1], 0.5);
    EXPECT_EQ(unshadowed.bounced[1], 0);
    // 0.5371 in sRGB is a quarter, which the engine's light scale makes 1.
    const loader::FallingLight ambient =
        behind_wall({{"texture", "lights/all_round"}, {"_color", "0.5371 0.5371 0.5371"}});
    EXPECT_THAT(double{ambient.direct[1]}, IsAbout(bmap::ambient_share({0, 0, 1})));
    EXPECT_EQ(ambient.bounced[1], 0);
}

}  // namespace
}  // namespace bspc::testing

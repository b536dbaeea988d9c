#include <gtest/gtest.h>

#include <random>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

// Looking straight down on the floor of a room. A plate hangs to one side, at half the height of the lamp, so its
// shadow is twice its size: from -24 to 24 in x, and from -32 to 16 in y.
constexpr Camera kOverFloor{{0, 0, 120}, 0, 90};
constexpr bmap::Point kInShadow{0, -8, 0};
constexpr int kInLight = 100;

TestMap bare_room() {
    return unlit(one_room(), {0, 0, 8});
}

TestEntity lamp(const Keys& keys = {}) {
    return light({0, -96, 96}, keys);
}

TestBrush plate(const std::string& material = kWall) {
    return box({-12, -64, 47.5}, {12, -40, 48}, material);
}

TestEntity plate_prop(Keys keys = {}) {
    keys.emplace_back("model", "plate.obj");
    return prop({0, -52, 48}, keys);
}

support::Files plate_files(const std::string& material = kWall) {
    return {{"plate.obj", box_model({-12, -12, -0.5}, {12, 12, 0}, material)}};
}

void expect_shadow_on_floor(const Picture& picture, double half_width, double least_y, double greatest_y) {
    constexpr double kBlur = 4;
    for (const double sign : {-1, 1}) {
        EXPECT_EQ(picture.brightness({sign * (half_width - kBlur), least_y + kBlur, 0}), 0);
        EXPECT_EQ(picture.brightness({sign * (half_width - kBlur), greatest_y - kBlur, 0}), 0);
        EXPECT_GT(picture.brightness({sign * (half_width + kBlur), (least_y + greatest_y) / 2, 0}), kInLight);
    }
    EXPECT_GT(picture.brightness({0, least_y - kBlur, 0}), kInLight);
    EXPECT_GT(picture.brightness({0, greatest_y + kBlur, 0}), kInLight);
}

TEST(Shadows, FallWhereAPointOrAProjectedLightPutsThem) {
    const Keys narrow{{"light_target", "0 200 -200"}, {"light_right", "200 0 0"}, {"light_up", "0 140 140"}};
    const Keys wide{{"light_target", "0 0 -200"}, {"light_right", "900 0 0"}, {"light_up", "0 900 0"}};
    for (const Keys& keys : {Keys{}, narrow, wide}) {
        for (const TestMap& map : {bare_room().add(plate()), bare_room().add(plate_prop())}) {
            Studio studio(compile(TestMap(map).add(lamp(keys)), "", plate_files()));

            expect_shadow_on_floor(studio.shoot(kOverFloor), 24, -32, 16);
        }
    }
}

TEST(Shadows, OfAParallelLightComeOnlyFromWithinItsVolumeAndNotFromASky) {
    const auto sun = [](const char* radius) {
        return light({0, 0, 40}, {{"parallel", "1"}, {"light_center", "0 -1 1"}, {"light_radius", radius}});
    };
    const TestMap open_air = unlit(TestMap().add_room({-256, -256, -8}, {256, 256, 128}, "heaven"), {0, 0, 64})
                                 .add(box({-256, -256, -8}, {256, 256, 0}));

    expect_shadow_on_floor(Studio(compile(bare_room().add(plate()).add(sun("100 100 60")))).shoot(kOverFloor), 12, -16,
                           8);
    expect_shadow_on_floor(
        Studio(compile(TestMap(open_air).add(plate()).add(sun("900 900 900")), "heaven { portalSky { map _black } }"))
            .shoot(kOverFloor),
        12, -16, 8);
    EXPECT_EQ(Studio(compile(bare_room().add(sun("900 900 900")))).shoot(kOverFloor).brightness({0, 0, 0}), 0);
}

TEST(Shadows, OfASunAreSharpNearTheEyeAndReachFarFromIt) {
    TestMap map = unlit(TestMap().add_room({-8192, -8192, 0}, {8192, 8192, 2048}), {0, 0, 8});
    map.add(plate()).add(box({5000, -1000, 600}, {6000, 0, 616}));
    map.add(light({0, 0, 500}, {{"parallel", "1"}, {"light_center", "0 -1 1"}, {"light_radius", "8000 8000 1000"}}));
    Studio studio(compile(map));
    expect_shadow_on_floor(studio.shoot(kOverFloor), 12, -16, 8);

    EXPECT_EQ(studio.shoot({{10, 5, 120}, 0, 90}).statistics.shadow_draw_calls, 0);
    const Picture far = studio.shoot({{0, 100, 2000}, 0, 20});
    EXPECT_EQ(far.brightness({5500, 100, 0}), 0);
    EXPECT_GT(far.brightness({5500, 1500, 0}), kInLight);
}

TEST(Shadows, OfTheFlashlightShowBesideWhatItLights) {
    Studio studio(compile(bare_room().add(box({30, -2, 0}, {32, 2, 128}))), {"--flashlight"});
    const Picture picture = studio.shoot({{0, 0, 64}});

    EXPECT_EQ(picture.brightness({128, 19, 64}), 0);
    EXPECT_GT(picture.brightness({128, -19, 64}), kInLight);
}

TEST(Shadows, HaveTheHolesOfAnAlphaTestedCaster) {
    const support::Files files{
        {"card.obj",
         "v -12 -12 0\nv 12 -12 0\nv 12 12 0\nv -12 12 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl leaf\nf 1/1 2/2 3/3 "
         "4/4\n"},
        {"half.png", png(16, 16, [](auto x, auto) { return x < 8 ? Rgba{255, 255, 255, 255} : Rgba{}; })}};
    Studio studio(compile(bare_room().add(lamp()).add(prop({0, -52, 48}, {{"model", "card.obj"}})),
                          "leaf { { blend diffuseMap map half alphaTest 0.5 translate time * 0.5, 0 } }", files));
    const Picture before = studio.shoot(kOverFloor);
    studio.viewer.settings.time = 1;
    const Picture after = studio.shoot(kOverFloor);

    EXPECT_EQ(before.brightness({-12, -8, 0}), 0);
    EXPECT_GT(before.brightness({12, -8, 0}), kInLight);
    EXPECT_GT(after.brightness({-12, -8, 0}), kInLight);
    EXPECT_EQ(after.brightness({12, -8, 0}), 0);
}

TEST(Shadows, ObeyTheKeywordsOfMaterialsLightsAndEntities) {
    const auto is_shaded = [](const TestMap& map, const std::vector<std::string>& arguments = {}) {
        constexpr const char* kMaterials = R"(none { noShadows diffuseMap _white }
                                              pane { translucent diffuseMap _white }
                                              forced { translucent forceShadows diffuseMap _white }
                                              fill { noShadows lightFalloffImage _white { map _white } })";
        return Studio(compile(map, kMaterials, plate_files()), arguments).shoot(kOverFloor).brightness(kInShadow) == 0;
    };

    EXPECT_FALSE(is_shaded(bare_room().add(lamp()).add(plate("none"))));
    EXPECT_FALSE(is_shaded(bare_room().add(lamp()).add(plate("pane"))));
    EXPECT_TRUE(is_shaded(bare_room().add(lamp()).add(plate("forced"))));
    EXPECT_TRUE(is_shaded(bare_room().add(lamp()).add(plate("textures/common/shadow"))));
    EXPECT_FALSE(is_shaded(bare_room().add(lamp()).add(plate_prop({{"noshadows", "1"}}))));
    EXPECT_TRUE(is_shaded(bare_room()
                              .add(lamp())
                              .add(prop({99, 99, 0}, {{"model", "plate.obj"}, {"noshadows", "1"}}))
                              .add(plate_prop())));
    EXPECT_FALSE(is_shaded(bare_room().add(lamp({{"noshadows", "1"}})).add(plate())));
    EXPECT_FALSE(is_shaded(bare_room().add(lamp({{"texture", "fill"}})).add(plate())));
    EXPECT_FALSE(is_shaded(bare_room().add(lamp()).add(plate()), {"--without", "shadows"}));
}

TEST(Shadows, OfNoSelfShadowFallOnlyOnOtherMaterials) {
    const auto shoot = [](const std::string& caster) {
        const TestMap map = bare_room().add(lamp()).add(plate(caster)).add(box({0, -40, 0}, {40, 40, 1}, "flesh"));
        return Studio(compile(map, "flesh { noSelfShadow diffuseMap _white }")).shoot(kOverFloor);
    };
    const Picture own = shoot("flesh");

    EXPECT_GT(own.brightness({12, -8, 1}), kInLight);
    EXPECT_EQ(own.brightness({-12, -8, 0}), 0);
    EXPECT_EQ(shoot(kWall).brightness({12, -8, 1}), 0);
}

TEST(Shadows, LeaveNoMarkOnASurfaceThatNothingShades) {
    std::mt19937 random(1);
    const auto within = [&](double reach) { return reach * (static_cast<double>(random() % 2001) / 1000 - 1); };
    for (int i = 0; i < 8; ++i) {
        // Only the floor has a colour. The lower lights graze it.
        TestMap map = unlit(TestMap().add_room({-900, -900, -16}, {900, 900, 400}, kCaulk), {0, 0, 300});
        map.add(box({-900, -900, -16}, {900, 900, 0}));
        const Vec3 place(within(200), within(200), 2 + 4 * i * i);
        const Keys sun{{"parallel", "1"}, {"light_center", "70 -40 " + std::to_string(place.z())}};
        map.add(light(place, i % 2 == 0 ? Keys{} : sun));
        map.move(Eigen::Isometry3d(Eigen::AngleAxisd(within(0.3), Vec3(1, 2, 0).normalized())));
        Studio studio(compile(map), {"--exposure", "4"});
        const Camera camera{{0, 0, 100}, within(180), 45};
        const Picture shadowed = studio.shoot(camera);
        studio.viewer.settings.effects[renderer::Effect::shadows] = false;

        EXPECT_EQ(shadowed.differences(studio.shoot(camera)), 0) << i;
        EXPECT_GT(shadowed.statistics.shadow_bytes, 0);
    }
}

TEST(Shadows, StartAtTheFootOfAThinWallWhateverTheBudget) {
    // The room is one area, since the wall ends short of its side. The light does not reach that gap.
    const std::string bmap = compile(bare_room()
                                         .add(box({16, -128, 0}, {17, 100, 128}))
                                         .add(light({-100, 20, 30}, {{"light_radius", "400 60 400"}})));
    for (const char* mebibytes : {"256", "0.1", "0"}) {
        Studio studio(bmap, {"--shadow-memory", mebibytes});
        for (const Camera& camera : {Camera{{28, 0, 12}, 180, 45}, Camera{{120, 0, 64}, 180}}) {
            const Picture picture = studio.shoot(camera);

            EXPECT_EQ(picture.count([](const Rgba& pixel) { return pixel[0] > 0; }), 0) << mebibytes;
            EXPECT_EQ(picture.statistics.lights, 1);
        }
        EXPECT_GT(studio.shoot({{4, 0, 12}, 0, 45}).brightness({13, 0, 0}), kInLight / 2) << mebibytes;
    }
}

TEST(Shadows, ComeFromCastersOutsideTheViewWithCullingOnOrOff) {
    Studio studio(compile(bare_room().add(lamp()).add(plate_prop()), "", plate_files()));
    const Camera under_plate{{0, 0, 30}, 0, 90};
    const Picture culled = studio.shoot(under_plate);
    studio.viewer.settings.culls = false;

    EXPECT_EQ(culled.statistics.instances, 0);
    EXPECT_EQ(culled.brightness(kInShadow), 0);
    EXPECT_EQ(culled.differences(studio.shoot(under_plate)), 0);
}

TEST(ShadowMaps, AreKeptUntilSomethingInThemMoves) {
    const TestMap map = bare_room().add(lamp({{"light_radius", "100 200 200"}})).add(plate_prop());
    Studio studio(compile(map, "", plate_files()));
    loader::World& world = studio.viewer.world();
    const std::size_t first = studio.shoot(kOverFloor).statistics.shadow_draw_calls;
    EXPECT_GT(first, 0);
    EXPECT_EQ(studio.shoot({{20.3, 30, 50}, 70, 10}).statistics.shadow_draw_calls, 0);

    const loader::InstanceId beyond_light = world.add(0, {{125, 0, 48}});
    EXPECT_EQ(studio.shoot(kOverFloor).statistics.shadow_draw_calls, 0);

    world.move(beyond_light, {{24, -52, 48}});
    world.remove({0});
    const Picture moved = studio.shoot(kOverFloor);
    EXPECT_GT(moved.statistics.shadow_draw_calls, 0);
    EXPECT_LT(moved.statistics.shadow_draw_calls, first + 2);
    EXPECT_GT(moved.brightness(kInShadow), kInLight);
    EXPECT_EQ(moved.brightness({48, -8, 0}), 0);
}

TEST(ShadowMaps, StayWithinTheBudgetAndTheSameWithoutCulling) {
    TestMap map = unlit(room_grid(3, 3), {128, 128, 8});
    for (int room = 0; room < 9; ++room) {
        const Vec3 corner = 256 * Eigen::Vector3i(room % 3, room / 3, 0).cast<double>();
        map.add(light(corner + Vec3(64, 128, 100), {{"light_radius", "300 300 200"}}))
            .add(prop(corner + Vec3(128, 128, 0)));
    }
    Studio studio(compile(map));
    for (const std::size_t budget : {4'000'000, 300'000}) {
        studio.viewer.settings.shadow_budget = budget;
        for (const double x : {40, 300, 560}) {
            const Camera camera{{x, x, 80}, x / 3, 20};
            studio.viewer.settings.culls = true;
            const Picture culled = studio.shoot(camera);
            studio.viewer.settings.culls = false;
            const Picture all = studio.shoot(camera);

            EXPECT_GT(culled.statistics.shadow_bytes, 0);
            EXPECT_LE(std::max(culled.statistics.shadow_bytes, all.statistics.shadow_bytes), budget);
            EXPECT_EQ(culled.differences(all), 0);
        }
    }
}

}  // namespace
}  // namespace bspview::testing

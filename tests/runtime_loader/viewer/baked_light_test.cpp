#include <gtest/gtest.h>

#include "bspview/errors.hpp"
#include "formats/bmap_baked_light.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

// Looking straight down on the floor of one_room().
constexpr Camera kOverBakedFloor{{0, 0, 120}, 0, 90};
constexpr bmap::Point kInRed{-50, 0, 0};
constexpr bmap::Point kInGreen{50, 0, 0};

/// sRGB values of linear light.
constexpr int kHalf = 188;
constexpr int kQuarter = 137;

TestMap white_room() {
    return unlit(TestMap().add_room({-128, -128, 0}, {128, 128, 128}, "white"), {0, 0, 8});
}

/// Gives a map baked light of a known kind: direct light of a half, which is red where x is negative and green
/// elsewhere, and which comes from +y. Bounced light is a quarter, and blue. The probes light only what faces up.
std::string with_baked_light(const TestMap& source, const std::string& materials = "", const support::Files& files = {},
                             float gamma = 1) {
    bmap::Map map = bmap::read(compile(source, "white { diffuseMap _white }\n" + materials, files)).map.value();
    bmap::BakedLight& baked = map.baked_light;
    baked = {.bakes = {{.gamma = gamma,
                        .width = 8,
                        .height = 4,
                        .probe_origin = {-32, -32, 16},
                        .probe_spacing = 64,
                        .probe_nodes = {2, 2, 2}}}};
    const auto direct = [](bool is_red) {
        return bmap::pack_light(is_red ? bmap::Rgb{0.5, 0, 0} : bmap::Rgb{0, 0.5, 0});
    };
    const bmap::PackedLight bounced = bmap::pack_light({0, 0, 0.25});
    for (int texel = 0; texel < 32; ++texel) {
        baked.direct.push_back(direct(texel % 8 < 4));
        baked.bounced.push_back(bounced);
        baked.directions.push_back({128, 160, 128});
    }
    baked.coordinates.assign(map.vertices.size(), {-1, -1});
    for (const bmap::Surface& surface : map.areas[0].surfaces.of(map.surfaces)) {
        for (const std::uint32_t vertex : surface.vertices.indices()) {
            baked.coordinates[vertex] = {
                static_cast<float>(surface.origin[0] + map.vertices[vertex].position[0]) / 256 + 0.5F, 0.5F};
        }
    }
    for (std::uint32_t node = 0; node < 8; ++node) {
        bmap::Probe& probe = baked.probes.emplace_back(bmap::Probe{.node = node});
        probe.clearance.fill(256);
        probe.direct[4] = direct(node % 2 == 0);
        probe.bounced[4] = bounced;
    }
    if (!map.lights.empty()) {
        map.lights[0].flags |= bmap::Light::kBaked;
    }
    return bmap::write(map);
}

void expect_color(const Rgba& pixel, int red, int green, int blue) {
    EXPECT_NEAR(pixel[0], red, 3);
    EXPECT_NEAR(pixel[1], green, 3);
    EXPECT_NEAR(pixel[2], blue, 3);
}

TEST(Lightmap, ShowsDirectAndBouncedLightByTheBakesCurve) {
    const Picture linear = Studio(with_baked_light(white_room())).shoot(kOverBakedFloor);
    const Picture quake = Studio(with_baked_light(white_room(), "", {}, 2.2F)).shoot(kOverBakedFloor);

    expect_color(linear.at(kInRed), kHalf, 0, kQuarter);
    expect_color(linear.at(kInGreen), 0, kHalf, kQuarter);
    expect_color(quake.at(kInRed), 128, 0, 64);
}

TEST(Lightmap, AStyleFlickersOnSurfacesAndOnModels) {
    bmap::Map map = bmap::read(with_baked_light(white_room().add(prop({-50, 40, 0}, {{"model", "slab.obj"}})), "",
                                                {{"slab.obj", box_model({-16, -16, 0}, {16, 16, 8}, "white")}}))
                        .map.value();
    bmap::BakedLight& baked = map.baked_light;
    baked.styles.push_back({.pattern = {{static_cast<std::uint32_t>(map.strings.size()), 2}}});
    map.strings += "am";
    const bmap::PackedLight blue = bmap::pack_light({0, 0, 0.25});
    for (std::uint32_t texel = 0; texel < baked.direct.size(); ++texel) {
        baked.styled_texels.push_back({texel, 0, blue});
    }
    for (std::uint32_t probe = 0; probe < baked.probes.size(); ++probe) {
        baked.styled_probes.push_back({probe, 0, {0, 0, 0, 0, blue, 0}});
    }
    Studio studio(bmap::write(map), {"--without", "occlusion"});

    for (const auto& [time, expected] : {std::pair{0.05, kQuarter}, {0.15, kHalf}, {0.25, kQuarter}}) {
        studio.viewer.settings.time = time;
        const Picture picture = studio.shoot(kOverBakedFloor);
        EXPECT_NEAR(picture.at(kInGreen)[2], expected, 3) << time;
        EXPECT_NEAR(picture.at({-50, 40, 8})[2], expected, 3) << time;
    }
}

TEST(Lightmap, MultipliesTheSrgbValuesOfADarkImageInAQuakeMap) {
    const TestMap map = white_room().add(box({-64, -16, 0}, {-40, 16, 1}, "dark"));
    Studio studio(with_baked_light(map, "dark { { blend diffuseMap map _white rgb 0.25 } }", {}, 2.2F));

    expect_color(studio.shoot(kOverBakedFloor).at({-50, 0, 1}), 32, 0, 16);
}

TEST(Lightmap, TakesThePlaceOfBakedLightsAndFillButNotOfLiveLights) {
    TestMap map = white_room().set_world_key("_minlight", "10");
    map.add(light({-50, 0, 64}, {{"_color", "0.3 0.3 0.3"}})).add(light({50, 0, 64}, {{"_color", "0.3 0 0"}}));
    Studio studio(with_baked_light(map));
    const Picture baked = studio.shoot(kOverBakedFloor);
    studio.viewer.settings.effects[renderer::Effect::baked_light] = false;
    const Picture live = studio.shoot(kOverBakedFloor);

    EXPECT_EQ(baked.statistics.lights, 1);
    expect_color(baked.at(kInGreen), 147, kHalf, kQuarter);
    EXPECT_EQ(baked.at(kInRed)[1], 0);
    EXPECT_EQ(live.statistics.lights, 2);
    EXPECT_EQ(live.at(kInRed)[1], live.at(kInRed)[2]);
}

TEST(Lightmap, ShowsANormalMapByTheLightsDirection) {
    const auto green_with_normal = [](const Rgba& texel) {
        const support::Files files{{"card.obj",
                                    "v -16 -16 0\nv 16 -16 0\nv 16 16 0\nv -16 16 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 "
                                    "1\nusemtl bumpy\nf 1/1 2/2 3/3 4/4\n"},
                                   {"tilt.png", png(4, 4, [&](auto, auto) { return texel; })}};
        const TestMap map = white_room().add(prop({50, 0, 1}, {{"model", "card.obj"}, {"inline", "1"}}));
        return Studio(with_baked_light(map, "bumpy { bumpMap tilt diffuseMap _white }", files))
            .shoot(kOverBakedFloor)
            .at({50, 0, 1})[1];
    };

    // The card's t runs against y, so a normal whose green is low leans toward the light.
    EXPECT_NEAR(green_with_normal({128, 128, 255, 255}), kHalf, 3);
    EXPECT_NEAR(green_with_normal({128, 192, 238, 255}), kQuarter, 5);
    EXPECT_GT(green_with_normal({128, 64, 238, 255}), kHalf + 20);
}

TEST(Lightmap, IsWhatALightmapStageStandsFor) {
    for (const char* stages : {"{\nmap $lightmap\n}\n{\nmap stone\nblendFunc filter\n}",
                               "{\nmap stone\n}\n{\nmap $lightmap\nblendFunc GL_DST_COLOR GL_SRC_COLOR\n}",
                               ("{\nmap stone\nrgbGen const ( 0 0 0 )\n}\n{\nmap stone\nblendFunc add\n}\n"
                                "{\nmap $lightmap\nblendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA\n}"),
                               "{\nmap stone\nrgbGen vertex\n}", "{\nmap stone\nrgbGen lightingDiffuse\n}"}) {
        const TestMap map = white_room().add(box({-64, -16, 0}, {-40, 16, 1}, "shader"));
        Studio studio(with_baked_light(map, "",
                                       {{"stone.png", png(4, 4, [](auto, auto) { return Rgba{96, 96, 96, 255}; })},
                                        {"scripts/a.shader", std::string("shader\n{\n") + stages + "\n}\n"}},
                                       2.2F));

        SCOPED_TRACE(stages);
        expect_color(studio.shoot(kOverBakedFloor).at({-50, 0, 1}), 48, 0, 24);
    }
}

TEST(Lightmap, LightsATranslucentSurface) {
    const TestMap map = white_room().add(box({40, -16, 8}, {64, 16, 9}, "pane"));
    Studio studio(with_baked_light(map, "pane { translucent diffuseMap _white }"));

    EXPECT_NEAR(studio.shoot(kOverBakedFloor).at({50, 0, 9})[2], kHalf, 3);
}

TEST(Probes, LightAnInstanceWhereverItIsMoved) {
    Studio studio(with_baked_light(white_room().add(prop({-32, 0, 0}, {{"model", "cube.obj"}})), "",
                                   {{"cube.obj", box_model({-8, -8, 0}, {8, 8, 32}, "white")}}));
    const Picture before = studio.shoot(kOverBakedFloor);
    studio.viewer.world().move({0}, {{32, 0, 0}});
    const Picture after = studio.shoot(kOverBakedFloor);

    EXPECT_GT(before.at({-32, 0, 32})[0], before.at({-32, 0, 32})[1] + 100);
    EXPECT_GT(after.at({32, 0, 32})[1], after.at({32, 0, 32})[0] + 100);
    EXPECT_NEAR(after.at({32, 0, 32})[2], kQuarter, 3);
    EXPECT_EQ(studio.shoot({{-32, 0, 16}}).brightness({24, 0, 16}), 0);
}

TEST(Probes, LightAModelThatIsTooLargeToHaveAnyAtItsMiddle) {
    const TestMap room = unlit(TestMap().add_room({-128, -128, 0}, {128, 128, 384}, "white"), {-112, -112, 8})
                             .add(prop({0, 0, 0}, {{"model", "tank.obj"}}));
    bmap::Map map =
        bmap::read(with_baked_light(room, "", {{"tank.obj", box_model({-96, -96, 0}, {96, 96, 192}, "white")}}))
            .map.value();
    // Only the highest of five layers of probes is outside the model.
    map.baked_light.bakes[0].probe_origin[2] = -16;
    map.baked_light.bakes[0].probe_nodes[2] = 5;
    map.baked_light.probes.resize(4);
    for (bmap::Probe& probe : map.baked_light.probes) {
        probe.node += 16;
    }
    ASSERT_FALSE(bmap::sample_probes(map, {0, 0, 96}));

    EXPECT_NEAR(Studio(bmap::write(map)).shoot({{0, 0, 350}, 0, 90}).at({0, 0, 192})[2], kQuarter, 3);
}

TEST(Probes, DoNotLightALargeModelFromTheRoomThatItPokesInto) {
    const TestMap floors = unlit(TestMap().add_room({-128, -128, 0}, {128, 128, 384}, "white"), {-112, -112, 8})
                               .add(box({-128, -128, 168}, {128, 128, 176}, "white"))
                               .add({{{"classname", "info_null"}}, Vec3(-112, -112, 300)})
                               .add(prop({0, 0, 0}, {{"model", "stove.obj"}}));
    // A pipe runs up from its top through the ceiling.
    const std::string stove =
        box_model({-64, -64, 0}, {64, 64, 64}, "white") + "v 60 60 64\nv 62 60 64\nv 60 60 200\nf -3 -2 -1\n";
    bmap::Map map = bmap::read(with_baked_light(floors, "", {{"stove.obj", stove}})).map.value();
    // Only the upper floor has probes.
    map.baked_light.bakes[0].probe_origin[2] = 200;

    EXPECT_EQ(Studio(bmap::write(map)).shoot({{0, 0, 160}, 0, 90}).brightness({0, 0, 64}), 0);
}

TEST(Views, ShowTheBakedLightAloneAndItsProbes) {
    const TestMap map =
        white_room().add(box({-64, -16, 0}, {-40, 16, 1}, "soot")).add(light({0, 0, 64})).add(light({0, 0, 64}));
    const std::string bmap = with_baked_light(map, "soot { diffuseMap _black }");
    const Picture baked = Studio(bmap, {"--view", "baked"}).shoot(kOverBakedFloor);
    const Picture probes = Studio(bmap, {"--view", "probes"}).shoot({{32, 32, 120}, 0, 90});

    expect_color(baked.at({-50, 0, 1}), 116, 0, 83);
    expect_color(probes.at({32, 32, 80}), 0, 116, 83);
    EXPECT_GT(probes.count([](const Rgba& pixel) { return pixel[2] > 170; }), 10);
    EXPECT_EQ(baked.count([](const Rgba& pixel) { return pixel[2] > 170; }), 0);
    EXPECT_THROW(Studio(compile(one_room()), {"--view", "baked"}), Failure);
}

}  // namespace
}  // namespace bspview::testing

#include <gtest/gtest.h>

#include "bspview/errors.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

TestMap plain_room() {
    return unlit(one_room(), {0, 0, 8});
}

TEST(Occlusion, DarkensAmbientLightInCornersOnlyWhenAskedFor) {
    const Camera camera{{40, 0, 50}, 0, 30};
    const auto shoot = [&](const Keys& keys, const std::vector<std::string>& arguments) {
        return Studio(compile(plain_room().add(light({0, 0, 64}, keys))), arguments).shoot(camera);
    };
    const Keys ambient{{"texture", "ambient"}, {"_color", "0.3 0.3 0.3"}};
    const Picture plain = shoot(ambient, {});
    const Picture occluded = shoot(ambient, {"--with", "occlusion"});

    EXPECT_EQ(plain.at({124, 0, 0}), plain.at({80, 0, 0}));
    EXPECT_LT(occluded.brightness({124, 0, 0}), plain.brightness({124, 0, 0}) - 10);
    EXPECT_EQ(occluded.at({80, 0, 0}), plain.at({80, 0, 0}));
    EXPECT_EQ(shoot({}, {"--with", "occlusion"}).differences(shoot({}, {})), 0);
}

/// A panorama that is black but for its top eighth, which is red and 64 times as bright as white.
std::string bright_zenith() {
    std::string bytes = "#?RADIANCE\n\n-Y 32 +X 64\n";
    for (int texel = 0; texel < 64 * 32; ++texel) {
        bytes.append(texel < 64 * 4 ? std::string_view("\x80\0\0\x87", 4) : std::string_view("\0\0\0\0", 4));
    }
    return bytes;
}

TEST(Environment, LightsEachFaceFromACubeMapOfHighRange) {
    const TestMap map = plain_room()
                            .add(box({-32, -32, 0}, {32, 32, 1}, "white"))
                            .add(light({0, 0, 64}, {{"texture", "dome"}, {"_color", "0.1 0.1 0.1"}}));
    const std::string bmap = compile(
        map, "white { diffuseMap _white } dome { ambientLight lightFalloffImage _white { hdriMap zenith colored } }",
        {{"zenith.hdr", bright_zenith()}});
    Studio studio(bmap);
    const Rgba floor = studio.shoot({{0, 0, 64}, 0, 90}).middle();

    // The light's colour gives 0.04. The cap is 22.5 degrees in radius, so it gives 64 sin^2 of that, which is 9.4.
    // Together that is 165 in sRGB. With the cap cut off at white, it would be 18.
    EXPECT_NEAR(floor[0], 165, 15);
    EXPECT_EQ(floor[1], 0);
    EXPECT_EQ(studio.shoot({{0, 0, 64}, 0, -90}).middle()[0], 0);
    studio.viewer.settings.effects[renderer::Effect::environment] = false;
    const Rgba plain = studio.shoot({{0, 0, 64}, 0, 90}).middle();
    EXPECT_NEAR(plain[0], 55, 3);
    EXPECT_EQ(plain[1], plain[0]);
}

TEST(SkyLight, ComesFromASkyBoxInItsOwnAreaOnlyWhenAskedFor) {
    const TestMap map =
        unlit(two_rooms(), {-128, 0, 8}).add(doorway_portal()).add(box({-256, -128, 120}, {0, 128, 128}, "dusk"));
    const std::string bmap = compile(map, "dusk { { panoramaMap blue texGen skybox } }",
                                     {{"blue.png", png(16, 8, [](auto, auto) { return Rgba{0, 0, 200, 255}; })}});
    const Camera camera{{-150, 0, 64}, 0, 15};
    const Picture asked = Studio(bmap, {"--with", "sky"}).shoot(camera);

    EXPECT_GT(asked.at({-50, 0, 0})[2], 100);
    EXPECT_EQ(asked.at({-50, 0, 0})[0], 0);
    EXPECT_EQ(asked.brightness({100, 0, 0}), 0);
    EXPECT_EQ(Studio(bmap).shoot(camera).brightness({-50, 0, 0}), 0);
}

TEST(Skies, OfTheQuakeGamesAreTheSameFromEverywhere) {
    // The front square is clear but for a red stripe, and the one behind is blue.
    const support::Files files{
        {"layers.png", png(32, 16,
                           [](auto x, auto) {
                               return x >= 16 ? Rgba{0, 0, 200, 255}
                                              : (x < 8 ? Rgba{200, 0, 0, 255} : Rgba{0, 0, 0, 255});
                           })},
        {"scripts/a.shader", "clouds\n{\nskyParms - 256 -\n{\nmap layers\ntcMod scale 4 4\n}\n}\n"}};
    for (const std::string sky : {"drift", "clouds"}) {
        const TestMap map = unlit(TestMap().add_room({-128, -128, 0}, {128, 128, 128}, sky), {0, 0, 8})
                                .add(box({-32, -32, 0}, {32, 32, 1}));
        Studio studio(compile(map, "drift { surfaceParm sky { map layers } }", files), {"--without", "smoothing"});
        const Picture picture = studio.shoot({{0, 0, 64}, 10, -50});
        const Picture moved = studio.shoot({{30, 50, 20}, 10, -50});
        std::size_t index = 0;

        EXPECT_EQ(
            picture.count([&](const Rgba& pixel) { return std::abs(pixel[0] - moved.image.pixels[index++][0]) > 30; }),
            0)
            << sky;
        EXPECT_GT(picture.count([](const Rgba& pixel) { return pixel[0] > 150; }), 500) << sky;
        EXPECT_GT(picture.count([](const Rgba& pixel) { return pixel[2] > 150; }), 500) << sky;
        EXPECT_EQ(picture.count([](const Rgba& pixel) { return pixel[0] + pixel[2] < 20; }) == 0, sky == "drift");
    }
}

TEST(Parallax, ShowsAnImageAtTheDepthThatItsHeightMapGives) {
    // A card 64 units wide lies at a height of 32. Its image turns from red to green at x = 0.
    const auto last_red = [](const std::string& stage,
                             const std::vector<std::string>& arguments = {"--view", "fullbright"}) {
        const support::Files files{
            {"card.obj",
             "v -32 -32 0\nv 32 -32 0\nv 32 32 0\nv -32 32 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl relief\nf 1/1 2/2 "
             "3/3 4/4\n"},
            {"halves.png",
             png(64, 64, [](auto x, auto) { return x < 32 ? Rgba{200, 0, 0, 255} : Rgba{0, 200, 0, 255}; })},
            {"grey.png", png(4, 4, [](auto, auto) { return Rgba{128, 128, 128, 255}; })}};
        const TestMap map = plain_room().add(prop({0, 0, 32}, {{"model", "card.obj"}}));
        const Picture picture = Studio(compile(map, "relief { diffuseMap halves " + stage + " }", files), arguments)
                                    .shoot({{-40, 0, 72}, 0, 45});
        int x = -20;
        while (x < 20 && picture.at({x + 0.5, 0, 32})[0] > picture.at({x + 0.5, 0, 32})[1]) {
            ++x;
        }
        return x;
    };

    // A line from the eye to a point at x = 0 that is d under the card meets the card at x = -40 d / (40 + d).
    EXPECT_NEAR(last_red(""), 0, 1);
    EXPECT_NEAR(last_red("parallaxMap _black"), -5.5, 1.5);
    EXPECT_NEAR(last_red("parallaxMap _white"), 0, 1);
    EXPECT_NEAR(last_red("{ blend parallaxMap map grey min -0.5 max 0 grazingAngle 0 }"), -11.4, 1.5);
    EXPECT_NEAR(last_red("{ blend parallaxMap map grey min -0.5 max 0 grazingAngle 0 linearSteps 3 refineSteps 6 }"),
                -11.4, 1.5);
    EXPECT_NEAR(last_red("parallaxMap _black", {"--view", "fullbright", "--without", "parallax"}), 0, 1);
}

TEST(SmoothEdges, BringAPictureNearerToASupersampledOneAndLeaveStraightEdges) {
    const TestMap map = plain_room().add(box({64, -24, 40}, {65, 24, 88}, "glow"));
    Studio studio(compile(map, "glow { { map _white rgb 0.7 } }"));
    const auto error = [&](const Camera& camera, bool is_smoothed) {
        studio.viewer.settings.effects[renderer::Effect::smooth_edges] = is_smoothed;
        const Picture picture = studio.shoot(camera);
        studio.viewer.settings.effects[renderer::Effect::smooth_edges] = false;
        const formats::Image fine = capture(studio.viewer, kSize, 4).image;
        int sum = 0;
        for (std::size_t i = 0; i < fine.pixels.size(); ++i) {
            const int difference = fine.pixels[i][0] - picture.image.pixels[i][0];
            sum += difference * difference;
        }
        return sum;
    };
    const Camera askew{{10, 30, 90}, -30, 25};
    EXPECT_LT(error(askew, true), error(askew, false) / 2);

    studio.viewer.settings.effects.clear();
    const Picture square_on = studio.shoot({{0, 0, 64}});
    EXPECT_EQ(square_on.count([&](const Rgba& pixel) { return pixel[0] != 0 && pixel != square_on.middle(); }), 0);
}

TEST(Effects, AreNamedInListsAndTheLastWordCounts) {
    using enum renderer::Effect;
    const std::vector<std::string> arguments{"a.bmap", "--with", "sky,occlusion", "--without", "sky, shadows"};

    EXPECT_EQ(parse_options(arguments).settings.effects,
              (std::map<renderer::Effect, bool>{{sky_light, false}, {occlusion, true}, {shadows, false}}));
    for (const char* wrong : {"shadow", "", "sky,bloom"}) {
        EXPECT_THROW(parse_options(std::vector<std::string>{"a.bmap", "--with", wrong}), UsageError) << wrong;
    }
}

}  // namespace
}  // namespace bspview::testing

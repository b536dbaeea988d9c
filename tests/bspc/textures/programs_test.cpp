#include <gmock/gmock.h>

#include <numbers>

#include "bspc/textures/baking.hpp"
#include "decl/image_files.hpp"

namespace bspc::testing {
namespace {

using formats::write_png;
using textures::Direction;
using textures::encode_normal;
using textures::paint;

BakedTexture bake_program(const std::string& program, const support::Files& files = {}) {
    return bake_plain("{ blend blend\n map " + program + " }", files);
}

float across(std::uint32_t place, std::uint32_t size) {
    return static_cast<float>(2 * place + 1) / static_cast<float>(size) - 1;
}

/// What an upright camera sees of a sky whose colour is its direction: ahead, behind, left, right, up or down.
Rgba seen(std::size_t side, std::uint32_t x, std::uint32_t y) {
    const float right = across(x, 8);
    const float up = -across(y, 8);
    const std::array<Direction, 6> rays{
        {{1, -right, up}, {-1, right, up}, {right, 1, up}, {-right, -1, up}, {-up, -right, 1}, {up, -right, -1}}};
    return encode_normal(rays[side]);
}

support::Files sky_files(const std::array<const char*, 6>& suffixes) {
    support::Files files;
    for (std::size_t side = 0; side < 6; ++side) {
        files.emplace_back(std::string("sky") + suffixes[side] + ".png",
                           write_png(paint(8, 8, [&](std::uint32_t x, std::uint32_t y) { return seen(side, x, y); })));
    }
    return files;
}

/// How far any channel is from the colour of the direction in which GL would find it.
int error_of_sky(const BakedTexture& cube) {
    EXPECT_FALSE(cube.placeholder);
    const std::vector<Image> faces = decoded(cube);
    int worst = 0;
    for (std::uint32_t index = 0; index < 6 * cube.width * cube.width; ++index) {
        const std::uint32_t x = index % cube.width;
        const std::uint32_t y = index / cube.width % cube.width;
        const std::uint32_t face = index / cube.width / cube.width;
        const float s = across(x, cube.width);
        const float t = across(y, cube.width);
        const std::array<Direction, 6> rays{
            {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
        for (std::size_t channel = 0; channel < 3; ++channel) {
            worst = std::max(worst, std::abs(faces.at(face).at(x, y)[channel] - encode_normal(rays[face])[channel]));
        }
    }
    return worst;
}

TEST(ImagePrograms, WorkOnTheStoredValues) {
    const support::Files files{{"a.png", plain_png({200, 100, 30, 40}, 4)}, {"b.png", plain_png({90, 20, 10, 5}, 3)}};
    const std::vector<std::pair<std::string, Rgba>> cases{
        {"add(a, b)", {255, 120, 40, 45}},        {"scale(a, 2, 0.5, 0, 1)", {255, 50, 0, 40}},
        {"invertAlpha(a)", {200, 100, 30, 215}},  {"invertColor(a)", {55, 155, 225, 40}},
        {"invertGreen(a)", {200, 155, 30, 40}},   {"makeIntensity(a)", {200, 200, 200, 200}},
        {"makeAlpha(a)", {255, 255, 255, 110}},   {"combineRGBA(a, b, _white)", {200, 90, 255, 255}},
        {"displaceMap(b, a)", {90, 20, 10, 110}}, {"add(makeAlpha(b), invertAlpha(a))", {255, 255, 255, 255}},
    };
    for (const auto& [program, expected] : cases) {
        EXPECT_EQ(first_texel(bake_program(program, files)), expected) << program;
    }
    EXPECT_EQ(bake_program("add(b, a)", files).width, 3);
}

TEST(ImagePrograms, MakeNormalsThatLeanAwayFromHighGround) {
    const auto height = [](std::uint32_t step) { return static_cast<std::uint8_t>(64 * step); };
    const support::Files files{
        {"east.png",
         write_png(paint(3, 3, [&](std::uint32_t x, auto) { return Rgba{height(x), height(x), height(x), 255}; }))},
        {"south.png",
         write_png(paint(3, 3, [&](auto, std::uint32_t y) { return Rgba{height(y), height(y), height(y), 255}; }))}};

    const Image east = decoded(bake_program("heightmap(east, 4)", files)).at(0);
    EXPECT_EQ(east.at(0, 0), encode_normal({-1, 0, 1}));
    EXPECT_EQ(east.at(2, 2), encode_normal({2, 0, 1})) << "the last column wraps to the first";
    EXPECT_EQ(first_texel(bake_program("heightmap(south, 4)", files)), encode_normal({0, -1, 1}));
    EXPECT_EQ(first_texel(bake_program("addNormals(heightmap(east, 4), heightmap(south, 4))", files)),
              encode_normal({-1, -1, 1}));
}

TEST(ImagePrograms, SmoothNormalsAndPassOverBlack) {
    const Image normals{3, 1, {encode_normal({1, 0, 1}), {0, 0, 0, 255}, encode_normal({-1, 0, 1})}};
    EXPECT_EQ(decoded(bake_program("smoothNormals(a)", {{"a.png", write_png(normals)}})).at(0).pixels,
              std::vector(3, textures::kFlatNormal));
}

TEST(BuiltInImages, NeedNoFiles) {
    EXPECT_EQ(first_texel(bake_program("_white")), (Rgba{255, 255, 255, 255}));
    EXPECT_EQ(first_texel(bake_program("_black")), Rgba{});
    EXPECT_EQ(first_texel(bake_plain("diffusemap _white")), textures::kFlatNormal) << "the implicit bump stage";
    EXPECT_EQ(decoded(bake_program("_ramp")).at(0).at(77, 0), (Rgba{77, 77, 77, 77}));
    const Image quadratic = decoded(bake_program("_quadratic")).at(0);
    EXPECT_THAT((std::array{quadratic.at(0, 0)[0], quadratic.at(7, 0)[0], quadratic.at(16, 0)[0]}),
                ::testing::ElementsAre(1, 64, 255));
    const Image fog = decoded(bake_program("_fog")).at(0);
    EXPECT_THAT((std::array{fog.at(64, 64)[3], fog.at(0, 64)[3]}), ::testing::ElementsAre(0, 255));
    EXPECT_EQ(bake_plain("{ cubeMap _ramp }").faces, 6);
    EXPECT_EQ(first_texel(bake_program("_redClay")), (Rgba{165, 42, 42, 255}));
    EXPECT_EQ(bake_plain("{ cubeMap _whiteCubeMap }").faces, 6);
    const auto sky = decoded(bake_plain("{ cubeMap _ambientWorldDiffuseCubeMap }"));
    EXPECT_THAT((std::array{sky.at(4).at(16, 16)[0], sky.at(5).at(16, 16)[0]}), ::testing::ElementsAre(255, 128));
}

TEST(CubeMaps, ShowTheSameSkyInEveryLayout) {
    const support::Files camera = sky_files({"_forward", "_back", "_left", "_right", "_up", "_down"});
    const BakedTexture cube = bake_plain("{ cameraCubeMap sky }", camera);
    EXPECT_EQ(error_of_sky(cube), 0);
    EXPECT_EQ(error_of_sky(bake_plain("{ cubeMap cameraLayout(sky) }", camera)), 0);
    EXPECT_EQ(error_of_sky(bake_plain("{ quakeCubeMap sky }", sky_files({"_rt", "_lf", "_bk", "_ft", "_up", "_dn"}))),
              0);
    EXPECT_EQ(error_of_sky(bake_plain("{ cubeMap _normalCubeMap }")), 0);

    support::Files native;
    for (const std::string_view suffix : decl::face_suffixes(decl::ImageLayout::cube)) {
        native.emplace_back("sky" + std::string(suffix) + ".png", write_png(decoded(cube)[native.size()]));
    }
    EXPECT_EQ(error_of_sky(bake_plain("{ cubeMap sky.tga }", native)), 0);

    const Image cross = paint(32, 24, [](std::uint32_t x, std::uint32_t y) {
        constexpr std::array kMiddleRow{2U, 0U, 3U, 1U};
        return seen(y / 8 == 1 ? kMiddleRow[x / 8] : 4 + y / 16, x % 8, y % 8);
    });
    EXPECT_EQ(error_of_sky(bake_plain("{ cubeMapSingle sky }", {{"sky.png", write_png(cross)}})), 0);

    const Image panorama = paint(128, 64, [](std::uint32_t x, std::uint32_t y) {
        const float yaw = across(x, 128) * std::numbers::pi_v<float>;
        const float pitch = across(y, 64) * std::numbers::pi_v<float> / 2;
        return encode_normal({std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), -std::sin(pitch)});
    });
    EXPECT_LE(error_of_sky(bake_plain("{ panoramaMap sky }", {{"sky.png", write_png(panorama)}})), 1);
}

TEST(CubeMaps, MayBeOneDdsFileWhichCheckAcceptsToo) {
    const std::vector<std::uint8_t> texels = bake_plain("{ cubeMap _normalCubeMap }").levels[0];
    const TestGame game("{ cubeMap sky }",
                        {{"sky.dds", support::DdsFile{.width = 32, .height = 32, .is_cube = true}.with(
                                         {texels.begin(), texels.end()})}});
    EXPECT_EQ(error_of_sky(game.bake({.compress = false}).textures.at(0)), 0);

    game.folder.write("materials/m.mtr", game.text);
    EXPECT_EQ(game.folder.run({"check", "--werror", "materials"}).status, 0);
}

TEST(CubeMaps, EnlargeASmallFace) {
    support::Files files = sky_files({"_forward", "_back", "_left", "_right", "_up", "_down"});
    files.front().second = write_png(
        paint(4, 4, [](std::uint32_t x, std::uint32_t y) { return encode_normal({1, -across(x, 4), -across(y, 4)}); }));
    const BakedTexture cube = bake_plain("{ cameraCubeMap sky }", files);
    EXPECT_EQ(cube.width, 8);
    EXPECT_LE(error_of_sky(cube), 12);
}

TEST(CubeMaps, NameTheFaceAtFault) {
    support::Files files = sky_files({"_px", "_nx", "_py", "_ny", "_pz", "_nz"});
    const auto fault = [&](const char* body) {
        const BakedTextures baked = TestGame(body, files).bake();
        EXPECT_EQ(baked.textures.at(0).faces, 6);
        return baked.answers.at(0).faults.at(0).message;
    };
    files.back().second = write_png({2, 1, {{}, {}}});
    EXPECT_EQ(fault("{ cubeMap sky }"),
              "cannot use the image 'sky_nz.png': a cube map's face must be square, and this is 2 x 1");
    files.back().second = plain_png({}, 5);
    EXPECT_THAT(fault("{ cubeMapSingle sky_nz }"),
                ::testing::HasSubstr("4 squares wide and 3 high, and this is 5 x 5"));
    files.pop_back();
    EXPECT_EQ(fault("{ cubeMap sky }"), "the cube map 'sky' has no '_nz' face in the game folders");
}

TEST(CubeMaps, BakeAmbientLight) {
    // Under an even sky, the mean of the cosine to the power n is 1 / (n + 1).
    EXPECT_NEAR(first_texel(bake_plain("{ cubeMap bakeAmbientDiffuse(_white) }"))[0], 255.0 / 2, 1.5);
    EXPECT_NEAR(first_texel(bake_plain("{ cubeMap bakeAmbientSpecular(_white, 2) }"))[0], 255.0 * 2 / 5, 1.5);
    const std::vector<Image> lit = decoded(bake_plain("{ cubeMap bakeAmbientDiffuse(_normalCubeMap) }"));
    EXPECT_NEAR(lit.at(4).at(16, 16)[2], 128.0 / 2 + 127.0 / 3, 1.5);
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>

#include <random>

#include "base/parallel.hpp"
#include "bspc/textures/baking.hpp"

namespace bspc::testing {
namespace {

using formats::write_png;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using textures::paint;

constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kBlack{0, 0, 0, 255};
constexpr Rgba kWhite{255, 255, 255, 255};

Image noise(std::uint32_t width, std::uint32_t height, unsigned seed = 1) {
    std::mt19937 random(seed);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    return paint(width, height, [&](auto, auto) { return Rgba{byte(), byte(), byte(), byte()}; });
}

std::vector<std::size_t> indices_of(const BakedTextures& baked) {
    std::vector<std::size_t> indices;
    indices.reserve(baked.answers.size());
    for (const BakedTextures::Answer& answer : baked.answers) {
        indices.push_back(answer.texture);
    }
    return indices;
}

double share_above(const Image& image, int alpha) {
    const auto count = std::ranges::count_if(image.pixels, [&](const Rgba& texel) { return texel[3] > alpha; });
    return static_cast<double>(count) / static_cast<double>(image.pixels.size());
}

TEST(TextureRequests, FollowEachStagesUse) {
    const TestGame game(R"(lightFalloffImage f
        { blend add
          map a }
        { blend blend
          map a }
        { blend gl_one, gl_one_minus_src_alpha
          map a }
        { map _currentRender }
        { videoMap v }
        bumpmap n
        { blend diffusemap
          map a
          alpha 0.5
          alphaTest 0.125 }
        specularmap s)",
                        {});
    const MaterialRequests requests = game.requests();
    std::vector<std::optional<TextureUse>> uses;
    uses.reserve(requests.stages.size());
    for (const auto& request : requests.stages) {
        uses.push_back(request ? std::optional(request->use) : std::nullopt);
    }

    using enum TextureUse;
    ASSERT_EQ(uses, (decltype(uses){color, blended, color_and_alpha, {}, {}, normal, alpha_tested, specular}));
    EXPECT_EQ(requests.stages[6]->alpha_threshold, 0.25F);
    EXPECT_EQ(requests.light_falloff->texture.image.path, "f");
    EXPECT_EQ(requests.light_falloff->use, data);
    EXPECT_EQ(game.requests(MaterialRole::light).stages[0]->use, data);
}

TEST(TextureRequests, KeepTheAlphaThatALaterStageBlendsBy) {
    const TestGame game("{ maskColor\n map a }\n { blend gl_dst_alpha, gl_one\n map b }", {});
    EXPECT_EQ(game.requests().stages.at(0)->use, TextureUse::color_and_alpha);
    EXPECT_EQ(game.requests().stages.at(1)->use, TextureUse::color);
}

TEST(TextureRequests, KeepTheAlphaOfALitStageThatBlends) {
    const TestGame game("{ stage diffuseMap\n blend blend\n map a }", {});
    EXPECT_EQ(game.requests().stages.back()->use, TextureUse::blended);
}

TEST(Baking, FindsFilesAsTheEnginesDo) {
    const std::string stored = support::DdsFile{1, 1}.with("abcd");
    const support::Files files{{"Textures/Wall.PNG", plain_png(kRed)},
                               {"dds/textures/wall.dds", stored},
                               {"dds/textures/floor.dds", stored},
                               {"dds/invertcolor/textures/wall.dds", stored},
                               {"dds/invertcolor/textures/gone.dds", stored}};
    const Rgba abc{'a', 'b', 'c', 255};
    EXPECT_EQ(first_texel(bake_plain("{ map textures/wall.tga }", files)), kRed);
    EXPECT_EQ(first_texel(bake_plain("{ map textures/floor.tga }", files)), abc);
    EXPECT_EQ(first_texel(bake_plain("{ map invertColor(textures/wall) }", files)), (Rgba{0, 255, 255, 255}));
    EXPECT_EQ(first_texel(bake_plain("{ map invertColor(textures/gone.tga) }", files)), abc);
}

TEST(Baking, StoresAnImageOnceUnderAnyName) {
    const support::Files files{{"a.png", plain_png(kRed)}, {"copy.png", plain_png(kRed)}, {"b.png", plain_png(kWhite)}};
    const BakedTextures baked =
        TestGame("{ map a }\n{ map b }\n{ map A.tga }\n{ blend blend\n map copy }", files).bake();
    EXPECT_THAT(indices_of(baked), ElementsAre(0, 1, 0, 0));
    EXPECT_EQ(baked.textures.size(), 2);
    EXPECT_EQ(baked.textures[0].name, "a");
}

TEST(Baking, GivesEachFaultItsOwnPlaceAndAFittingPlaceholder) {
    const TestGame game(
        "{ map bad }\n{ map Bad.png }\nbumpmap addNormals(good, gone)\ndiffusemap lost\nspecularmap lost",
        {{"bad.png", plain_png(kRed).substr(0, 20)}, {"good.png", plain_png(kRed)}});
    const BakedTextures baked = game.bake();

    std::vector<std::string> faults;
    for (const BakedTextures::Answer& answer : baked.answers) {
        const TextureFault& fault = answer.faults.at(0);
        faults.push_back(game.text.substr(fault.span.offset, fault.span.length) + ": " + fault.message);
        EXPECT_EQ(fault.kind == TextureFault::Kind::missing, faults.size() > 2);
        EXPECT_TRUE(baked.textures[answer.texture].placeholder);
    }
    EXPECT_EQ(faults[0], "bad: cannot use the image 'bad.png': the file ends within its header");
    EXPECT_THAT(faults[1], HasSubstr("Bad.png: cannot use"));
    EXPECT_EQ(faults[2], "gone: the image 'gone' is not in the game folders");
    ASSERT_THAT(indices_of(baked), ElementsAre(0, 0, 1, 2, 3));
    EXPECT_EQ(first_texel(baked.textures[1]), textures::kFlatNormal);
    EXPECT_NE(first_texel(baked.textures[2]), decoded(baked.textures[2])[0].at(8, 0));
    EXPECT_EQ(first_texel(baked.textures[3]), kBlack);
}

TEST(Baking, NamesAnImageThatIsThereInAFormatThatIsNotRead) {
    const BakedTextures baked = TestGame("{ map b }\n{ map w.tga }", {{"b.bmp", "BM"}, {"w.crn", "Hx"}}).bake();

    EXPECT_THAT(baked.answers.at(0).faults.at(0).message, HasSubstr("'b.bmp', a format that is not read"));
    EXPECT_THAT(baked.answers.at(1).faults.at(0).message, HasSubstr("'w.crn', a format that is not read"));
}

TEST(Baking, FindsAnImageWithADotInItsName) {
    const BakedTextures baked = TestGame("{ map v1.2 }", {{"v1.2.png", plain_png(kRed)}}).bake();

    EXPECT_TRUE(baked.answers.at(0).faults.empty());
    EXPECT_EQ(first_texel(baked.textures.at(0)), kRed);
}

TEST(Baking, CompressesByUseAtAnySize) {
    const Image slope = paint(37, 10, [](std::uint32_t x, std::uint32_t y) {
        return textures::encode_normal({static_cast<float>(x) / 80, 0, 1}, static_cast<std::uint8_t>(y * 9));
    });
    const TestGame game("{ map a }\n{ blend blend\n map a }\n{ highQuality\n map a }\nbumpmap a\ndiffusemap a",
                        {{"a.png", write_png(slope)}});
    const BakedTextures baked = game.bake();

    using enum TextureFormat;
    const std::vector<std::pair<TextureFormat, std::size_t>> expected{
        {bc1, 240}, {bc3, 480}, {rgba8, 1480}, {bc5, 480}};
    ASSERT_EQ(baked.textures.size(), expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) {
        const BakedTexture& texture = baked.textures[index];
        EXPECT_EQ(std::pair(texture.format, texture.levels[0].size()), expected[index]);
        EXPECT_EQ(texture.srgb, texture.format != bc5);
        EXPECT_EQ(texture.levels.size(), 6);
        const Image image = decoded(texture).at(0);
        int worst = 0;
        for (std::size_t i = 0; i < 4 * slope.pixels.size(); ++i) {
            const int source = i % 4 == 3 && texture.format != bc3 ? 255 : slope.pixels[i / 4][i % 4];
            worst = std::max(worst, std::abs(image.pixels[i / 4][i % 4] - source));
        }
        EXPECT_LE(worst, texture.format == rgba8 ? 0 : 6) << index;
    }
}

TEST(Baking, GivesTheSameBytesWithAnyThreadsAndAnyMemory) {
    support::Files files;
    std::string body;
    for (unsigned index = 0; index < 12; ++index) {
        const std::string name = "image" + std::to_string(index);
        files.emplace_back(name + ".png", write_png(noise(20 + index, 33, index % 8)));
        body += "{ alphaTest 0.4\n map " + name + " }\n";
    }
    const TestGame game(body, files);
    BakedTextures alone;
    BakedTextures together;
    BakedTextures squeezed;
    with_threads(1, [&] { alone = game.bake(); });
    with_threads(5, [&] {
        together = game.bake();
        squeezed = game.bake({.working_memory = 0});
    });
    EXPECT_EQ(alone.textures.size(), 12);
    EXPECT_TRUE(alone.textures == together.textures);
    EXPECT_TRUE(alone.textures == squeezed.textures);
}

TEST(Mips, AverageColourInLinearLightAndDataAsItIs) {
    const TestGame game("{ map a }", {{"a.png", write_png({2, 1, {kBlack, kWhite}})}});
    EXPECT_EQ(first_texel(game.bake({.compress = false}).textures[0], 1), (Rgba{188, 188, 188, 255}));

    const TextureRequest light = *game.requests(MaterialRole::light).stages[0];
    const BakedTexture data = bake_textures({&light, 1}, game.files(), game.dialect).textures[0];
    EXPECT_EQ(first_texel(data, 1), (Rgba{128, 128, 128, 255}));
    EXPECT_FALSE(data.srgb);
}

TEST(Mips, KeepEveryFlatShade) {
    const auto shade = [](std::uint32_t x) { return Rgba{static_cast<std::uint8_t>(x), 0, 255, 255}; };
    const Image wide = paint(512, 1, [&](std::uint32_t x, auto) { return shade(x / 2); });
    EXPECT_EQ(decoded(bake_plain("{ map a }", {{"a.png", write_png(wide)}}), 1).at(0),
              paint(256, 1, [&](std::uint32_t x, auto) { return shade(x); }));
}

TEST(Mips, WeighEveryTexelOfAnOddSizeAlike) {
    for (std::uint32_t lit = 0; lit < 15; ++lit) {
        const Image image =
            paint(5, 3, [&](std::uint32_t x, std::uint32_t y) { return y * 5 + x == lit ? kWhite : kBlack; });
        // A fifteenth of white.
        EXPECT_EQ(first_texel(bake_plain("{ map a }", {{"a.png", write_png(image)}}), 2)[0], 73);
    }
}

TEST(Mips, LetNoClearTexelTintABlend) {
    const support::Files files{{"a.png", write_png({2, 1, {kRed, {0, 0, 0, 0}}})}};
    EXPECT_EQ(first_texel(bake_plain("{ blend blend\n map a }", files), 1), (Rgba{255, 0, 0, 128}));
    EXPECT_EQ(first_texel(bake_plain("{ blend gl_one, gl_one_minus_src_alpha\n map a }", files), 1),
              (Rgba{188, 0, 0, 128}));
}

TEST(Mips, KeepNormalsOfUnitLength) {
    const BakedTexture texture = bake_plain("bumpmap a", {{"a.png", write_png(noise(24, 17))}});
    for (std::size_t level = 0; level < texture.levels.size(); ++level) {
        const Image image = decoded(texture, level).at(0);
        for (const Rgba& texel : image.pixels) {
            const textures::Direction normal = textures::decode_normal(texel);
            ASSERT_NEAR(textures::dot(normal, normal), 1, 0.02);
            ASSERT_GE(normal[2], 0);
        }
    }
}

TEST(Mips, KeepTheCoverageOfAnAlphaTest) {
    const Image grating = paint(128, 128, [](std::uint32_t x, auto) { return x % 4 == 0 ? kRed : Rgba{}; });
    for (const Image& image : {grating, noise(128, 100)}) {
        const BakedTexture texture = bake_plain("{ alphaTest 0.75\n map a }", {{"a.png", write_png(image)}});
        for (std::size_t level = 0; level < 5; ++level) {
            EXPECT_NEAR(share_above(decoded(texture, level).at(0), 191), share_above(image, 191), 0.025) << level;
        }
    }
}

TEST(Mips, KeepAStraightEdgeOfAnAlphaTestStraight) {
    const Image rail = paint(32, 32, [](auto, std::uint32_t y) { return y < 15 ? kRed : Rgba{}; });
    const Image half = decoded(bake_plain("{ alphaTest 0.5\n map a }", {{"a.png", write_png(rail)}}), 1).at(0);
    EXPECT_EQ(half, paint(16, 16, [&](auto, std::uint32_t y) { return half.at(0, y); }));
}

}  // namespace
}  // namespace bspc::testing

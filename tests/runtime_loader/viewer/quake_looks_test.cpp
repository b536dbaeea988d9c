// Maps and shaders as the Quake games have them, compiled from the command line.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "bspc/support/quake_text.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;
using ::testing::HasSubstr;

constexpr Rgba kPureRed{160, 0, 0, 255};
constexpr Rgba kPureGreen{0, 160, 0, 255};
constexpr Rgba kPureBlue{0, 0, 160, 255};

MATCHER_P(looks_like, color, "") {
    return std::abs(arg[0] - color[0]) <= 8 && std::abs(arg[1] - color[1]) <= 8 && std::abs(arg[2] - color[2]) <= 8;
}

std::string plain_png(const Rgba& color) {
    return png(8, 8, [&](auto, auto) { return color; });
}

class QuakeLooks : public ::testing::Test {
protected:
    static constexpr Camera kDownward{{0, 0, 120}, 90, 89};

    const support::GameFolder game{
        {{"textures/red.png", plain_png(kPureRed)},
         {"textures/green.png", plain_png(kPureGreen)},
         {"textures/blue.png", plain_png(kPureBlue)},
         {"textures/halves.png", png(64, 64, [](auto x, auto) { return x < 32 ? kPureRed : kPureGreen; })}}};
    std::string messages;

    /// A room of 256 x 256 x 128, with more keys and brushes for the world, and more entities.
    std::string room(const std::string& walls, const std::string& world = "", const std::string& entities = "") {
        const std::string brushes = brushes_text(TestMap().add_room({-128, -128, 0}, {128, 128, 128}, walls));
        game.write("maps/a.map", map_text(world + brushes, entities));
        const support::Outcome outcome = game.run({"maps/a.map", "--light", "none"});
        messages = outcome.out + outcome.err;
        return game.read("maps/a.bmap");
    }

    static std::string slab(const std::string& material) {
        return brush_text(box({-80, -128, 0}, {128, 128, 32}, material));
    }

    static Picture shoot(const std::string& bmap, const Camera& camera = kDownward, double time = 0) {
        return Studio(bmap, {"--view", "fullbright", "--without", "smoothing", "--time", std::to_string(time)})
            .shoot(camera);
    }

    /// A floor with this shader, in a blue room that is plainly one of Quake 3's.
    std::string floor_of(const std::string& body) {
        game.write("scripts/a.shader",
                   "textures/lit\n{\n{\nmap textures/blue\n}\n{\nmap $lightmap\nblendFunc "
                   "filter\n}\n}\ntextures/a\n{\n" +
                       body + "\n}\n");
        return room("lit", slab("a"));
    }

    /// Red is ahead along +x, green along +y, and the rest is blue. The red side is not square.
    void write_box(const std::string& stem) const {
        for (const std::string side : {"ft", "bk", "lf", "rt", "up", "dn"}) {
            const Rgba other = side == "bk" ? kPureGreen : kPureBlue;
            game.write(stem + side + ".png",
                       side == "rt" ? png(8, 7, [](auto, auto) { return kPureRed; }) : plain_png(other));
        }
    }

    static void expect_the_box(const std::string& bmap) {
        EXPECT_THAT(shoot(bmap, {{100, 100, 20}, 0}).middle(), looks_like(kPureRed));
        EXPECT_THAT(shoot(bmap, {{100, 100, 20}, 90}).middle(), looks_like(kPureGreen));
        EXPECT_THAT(shoot(bmap, {{100, 100, 20}, 180}).middle(), looks_like(kPureBlue));
    }
};

TEST_F(QuakeLooks, SkyParmsShowsItsBoxUnderItsClouds) {
    write_box("env/day_");
    game.write("scripts/a.shader",
               "textures/day\n{\nsurfaceparm sky\nskyParms env/day 512 -\n}\n"
               "textures/dusk\n{\n{\nmap textures/blue\nblendFunc add\n}\nskyParms env/day 512 -\n}\n");

    expect_the_box(room("day"));
    EXPECT_THAT(game.run({"assets", "list", "maps/a.map"}).out, HasSubstr("env/day_dn.png"));
    EXPECT_THAT(shoot(room("dusk"), {{0, 0, 64}}).middle(), looks_like(Rgba{160, 0, 160}));
}

TEST_F(QuakeLooks, AMissingBoxIsReportedAndLeavesAPlainSky) {
    game.write("scripts/a.shader", "textures/day\n{\nsurfaceparm sky\nskyParms env/day 512 -\n}\n");
    const Picture picture = shoot(room("day"), {{0, 0, 64}});

    EXPECT_THAT(messages, HasSubstr("'env/day'"));
    EXPECT_GT(picture.middle()[2], picture.middle()[0] + 32);
    EXPECT_EQ(picture.count([&](const Rgba& pixel) { return pixel != picture.middle(); }), 0);
}

TEST_F(QuakeLooks, ABlackBoxStillGivesDaylightUntilLightIsBaked) {
    for (const std::string side : {"ft", "bk", "lf", "rt", "up", "dn"}) {
        game.write(fmt::format("env/space_{}.png", side), plain_png({0, 0, 0, 255}));
    }
    game.write("scripts/a.shader", "textures/space\n{\nsurfaceparm sky\nskyParms env/space - -\n}\n");

    EXPECT_GT(Studio(room("space", slab("red"))).shoot(kDownward).middle()[0], 80);
}

TEST_F(QuakeLooks, WorldspawnNamesASkyBoxAsEachEngineDoes) {
    game.write("textures/sky1.png", plain_png({90, 90, 90, 255}));
    write_box("gfx/env/night");
    write_box("env/unit1_");
    for (const char* key : {R"("sky" "night")", R"("_sky" "unit1_")", R"("skyname" "unit1")"}) {
        SCOPED_TRACE(key);
        expect_the_box(room("sky1", key + std::string("\n")));
    }
    EXPECT_THAT(game.run({"assets", "list", "maps/a.map"}).out, HasSubstr("env/unit1_dn.png"));

    EXPECT_THAT(shoot(room("sky1", "\"sky\" \"absent\"\n")).middle(), looks_like(Rgba{90, 90, 90}));
    EXPECT_THAT(messages, HasSubstr("the sky box 'absent'"));
}

TEST_F(QuakeLooks, AnimMapShowsOneFrameAtATime) {
    const std::string bmap =
        floor_of("{\nanimMap 2 textures/red textures/green textures/blue\n}\n{\nmap $lightmap\nblendFunc filter\n}");

    for (const auto& [time, color] : {std::pair{0.2, kPureRed}, {0.7, kPureGreen}, {1.2, kPureBlue}, {1.7, kPureRed}}) {
        EXPECT_THAT(shoot(bmap, kDownward, time).middle(), looks_like(color)) << time;
    }
}

TEST_F(QuakeLooks, APlusTextureGoesThroughItsOwnSeriesFiveTimesASecond) {
    game.write("textures/+0lamp.png", plain_png(kPureRed));
    game.write("textures/+1lamp.png", plain_png(kPureGreen));
    game.write("textures/+alamp.png", plain_png(kPureBlue));
    const std::string bmap = room("+1lamp");

    for (const auto& [time, color] : {std::pair{0.1, kPureRed}, {0.3, kPureGreen}, {0.5, kPureRed}}) {
        EXPECT_THAT(shoot(bmap, kDownward, time).middle(), looks_like(color)) << time;
    }
    EXPECT_THAT(shoot(room("+alamp"), kDownward, 0.3).middle(), looks_like(kPureBlue));
    const std::string pressed = entity("func_button", "\"shaderParm7\" \"1\"\n" + slab("+0lamp"));
    EXPECT_THAT(shoot(room("red", "", pressed)).middle(), looks_like(kPureBlue));
}

TEST_F(QuakeLooks, ALiquidIsOpaqueUnlessWorldspawnSaysOtherwise) {
    game.write("textures/#water.png", plain_png(kPureGreen));
    game.write("textures/#lava.png", plain_png(kPureGreen));
    const auto seen = [&](const std::string& keys, const char* liquid) {
        return shoot(room("red", keys + slab(liquid))).middle();
    };
    const std::string keys = "\"_wateralpha\" \"0.25\"\n\"lavaalpha\" \"1\"\n";

    EXPECT_THAT(seen("", "*water"), looks_like(kPureGreen));
    EXPECT_THAT(seen(keys, "*water"), looks_like(Rgba{120, 40, 0}));
    EXPECT_THAT(seen(keys, "*lava"), looks_like(kPureGreen));
}

TEST_F(QuakeLooks, ALiquidSwaysAndComesBack) {
    game.write("textures/#water.png", game.read("textures/halves.png"));
    const std::string quake = room("blue", slab("*water"));
    const std::string quake3 = floor_of("{\nmap textures/halves\ntcMod turb 0 0.25 0 0.159155\n}");
    for (const std::string& bmap : {quake, quake3}) {
        const Picture first = shoot(bmap, kDownward, 1);
        const auto changed = [&](double time) {
            std::size_t index = 0;
            return shoot(bmap, kDownward, time).count([&](const Rgba& pixel) {
                return std::abs(pixel[0] - first.image.pixels[index++][0]) > 40;
            });
        };

        EXPECT_GT(changed(1 + std::numbers::pi), 1000);
        EXPECT_EQ(changed(1 + 2 * std::numbers::pi), 0);
    }
}

TEST_F(QuakeLooks, CoordinatesComeFromTheWorldAndTakeAnyMatrix) {
    const auto seen = [&](const std::string& change) {
        const Picture picture =
            shoot(floor_of("{\nmap textures/halves\ntcGen vector ( 0.01 0 0 ) ( 0 0.01 0 )\n" + change + "\n}"));
        return std::pair{picture.at({25, -25, 32})[0] > 100, picture.at({-25, 25, 32})[0] > 100};
    };

    EXPECT_EQ(seen(""), std::pair(true, false));
    EXPECT_EQ(seen("tcMod transform 0 1 1 0 0 0"), std::pair(false, true)) << "s and t change places";
    EXPECT_EQ(seen("tcMod transform 1 0 1 1 0.25 0"), std::pair(true, true)) << "s + t + 0.25";
    EXPECT_EQ(seen("tcMod transform 2 0 0 1 0.25 0"), std::pair(false, false));
}

TEST_F(QuakeLooks, StagesBlendAsSrgbValuesAndAreClamped) {
    const auto seen = [&](const std::string& second) {
        return shoot(floor_of("{\nmap textures/red\nrgbGen const ( 0.5 0.5 0.5 )\n}\n{\n" + second + "\n}")).middle();
    };

    EXPECT_THAT(seen("map textures/red\nblendFunc add\nrgbGen const ( 0.5 0.5 0.5 )"), looks_like(Rgba{156, 0, 0}));
    EXPECT_THAT(seen("map textures/red\nblendFunc GL_DST_COLOR GL_ONE"), looks_like(Rgba{127, 0, 0}));
    EXPECT_THAT(seen("map textures/green\nblendFunc add\nrgbGen wave sin 5 0 0 1"), looks_like(Rgba{78, 160, 0}));
    EXPECT_THAT(seen("map textures/green\nalphaFunc LT128"), looks_like(Rgba{78, 0, 0}))
        << "only its own stage has holes";
}

TEST_F(QuakeLooks, AFogHidesTheRootOfItsDepthAndOnlyWhatIsInIt) {
    const std::string bmap = floor_of("surfaceparm fog\nsurfaceparm trans\nfogParms ( 0.6 0 0 ) 128");

    // 32 of 128 units hide half.
    EXPECT_THAT(shoot(bmap).middle(), looks_like(Rgba{77, 0, 80}));
    EXPECT_THAT(shoot(bmap, {{0, 0, 64}}).middle(), looks_like(kPureBlue));
    EXPECT_THAT(shoot(bmap, {{-60, 0, 16}}).middle(), looks_like(Rgba{153, 0, 0}));
}

TEST_F(QuakeLooks, WorldspawnsFogThickensWithDistance) {
    const std::string bmap = room("blue", "\"fog\" \"0.5 0.6 0 0\"\n");
    const Rgba near = shoot(bmap, {{120, 0, 64}}).middle();
    const Rgba far = shoot(bmap, {{-120, 0, 64}}).middle();

    EXPECT_THAT(near, looks_like(kPureBlue));
    EXPECT_GT(far[0], 140);
    EXPECT_LT(far[2], 40);

    const std::string from_100_on = room("blue", "\"fog\" \"9 0.6 0 0 1 100\"\n");
    EXPECT_THAT(shoot(from_100_on, {{40, 0, 64}}).middle(), looks_like(kPureBlue));
    EXPECT_THAT(shoot(from_100_on, {{-120, 0, 64}}).middle(), looks_like(Rgba{153, 0, 0}));
}

class QuakeTerrain : public QuakeLooks {
protected:
    static constexpr const char* kLightmap = "{\nmap $lightmap\nblendFunc filter\n}\n";

    static std::string blend(const std::string& name, const std::string& directives = "") {
        return fmt::format(
            "textures/{}\n{{\n{}\n{{\nmap textures/red\n}}\n"
            "{{\nmap textures/green\nblendFunc blend\nalphaGen vertex\n}}\n{}}}\n",
            name, directives, kLightmap);
    }

    /// Three strips side by side, whose edges are at x = -60, -20, 20 and 60.
    static std::string strips(const std::string& material) {
        std::string text;
        for (const double x : {-60, -20, 20}) {
            text += brush_text(box({x, -60, 0}, {x + 40, 60, 32}, material));
        }
        return text;
    }
};

TEST_F(QuakeTerrain, BlendsTheLayersThatItsImageHasAtEachCorner) {
    game.write("scripts/a.shader", fmt::format("textures/common/terrain\n{{\nq3map_terrain\nsurfaceparm nodraw\n}}\n{0}"
                                               "textures/hill_0\n{{\n{{\nmap textures/red\n}}\n{1}}}\n",
                                               blend("hill_0to1"), kLightmap));
    // The layers at the four edges are 0, 1, 0 and 0.
    game.write("hill.png",
               png(4, 2, [](auto x, auto) { return x == 1 ? Rgba{255, 255, 255, 255} : Rgba{0, 0, 0, 255}; }));
    const std::string keys = "\"_indexmap\" \"hill.png\"\n\"_layers\" \"2\"\n\"_shader\" \"hill\"\n";
    const Picture picture = shoot(room("blue", "", entity("func_group", keys + strips("common/terrain"))));

    EXPECT_GT(picture.at({-20, 0, 32})[1], 150);
    EXPECT_LT(picture.at({-20, 0, 32})[0], 40);
    EXPECT_THAT(picture.at({40, 0, 32}), looks_like(kPureRed));
    EXPECT_NEAR(picture.at({0, 0, 32})[0], picture.at({0, 0, 32})[1], 12);
    EXPECT_NEAR(picture.at({-40, 0, 32})[0], picture.at({-40, 0, 32})[1], 12);
    EXPECT_THAT(game.run({"assets", "list", "maps/a.map"}).out, HasSubstr("hill.png"));
}

TEST_F(QuakeTerrain, TakesItsAlphaFromItsSlopeAndFromVolumes) {
    game.write("scripts/a.shader",
               blend("slope", "q3map_alphaMod dotproduct2 ( 0 0 1 )") +
                   "textures/clear\n{\nq3map_alphaMod volume\nq3map_alphaMod set 0\nsurfaceparm nodraw\n"
                   "surfaceparm nonsolid\nsurfaceparm trans\n}\n");
    const std::string bmap = room("blue", strips("slope") + brush_text(box({10, -70, 0}, {70, 70, 40}, "clear")));

    EXPECT_THAT(shoot(bmap).at({-40, 0, 32}), looks_like(kPureGreen));
    EXPECT_THAT(shoot(bmap).at({40, 0, 32}), looks_like(kPureRed));
    EXPECT_THAT(shoot(bmap, {{-120, 0, 16}}).middle(), looks_like(kPureRed)) << "a wall does not face up";
}

}  // namespace
}  // namespace bspview::testing

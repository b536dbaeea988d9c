#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/quake_text.hpp"
#include "formats/bmap.hpp"
#include "formats/image.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class QuakeMaps : public ::testing::Test {
protected:
    const std::string image = formats::write_png({128, 32, std::vector<formats::Rgba>(std::size_t{128} * 32)});
    const support::Files assets = {{"textures/wall.png", image},
                                   {"textures/floor.png", image},
                                   {"scripts/a.shader",
                                    "textures/grate\n{\nsurfaceparm trans\n{\nmap textures/wall\n}\n}\n"
                                    "textures/glow\n{\n{\nmap textures/wall\nblendFunc add\n}\n}\n"}};
    const GameFolder game{assets};
    const std::string room = brushes_text(one_room());

    /// Returns the rules that were reported.
    [[nodiscard]] std::vector<std::string> compile(const std::string& text, const char* dialect = "quake3") const {
        game.write("maps/a.map", text);
        const std::string out =
            game.run({"maps/a.map", "--emit", "proc", "--dialect", dialect, "--format", "json"}).out;
        return support::json_column(out, "/diagnostics", "rule");
    }

    [[nodiscard]] std::string proc_of(const std::string& text, const char* dialect = "quake3") const {
        EXPECT_THAT(compile(text, dialect), IsEmpty());
        return game.read("maps/a.proc");
    }

    /// The room's brushes but for its east wall, and that wall.
    static std::pair<std::string, TestBrush> open_room(const std::string& material) {
        TestMap map = one_room();
        map.brushes().erase(map.brushes().begin() + 3);
        return {brushes_text(map), box({128, -144, 0}, {144, 144, 128}, material)};
    }
};

TEST_F(QuakeMaps, OneRoomInEachFormatGivesTheSameProc) {
    const auto saved_as = [](Faces format) { return map_text(brushes_text(two_rooms(), format)); };
    const std::string expected = proc_of("Version 2\n" + saved_as(Faces::doom3));

    // A corner of the floor: s = (y / 0.5 + 16) / 128 and t = (x / 2 + 8) / 32.
    EXPECT_THAT(expected, HasSubstr("( -256 128 0 2.125 -3.75 0 0 1 )"));
    for (const Faces format : {Faces::primitives, Faces::classic, Faces::valve}) {
        EXPECT_EQ(proc_of(saved_as(format)), expected) << static_cast<int>(format);
    }
}

TEST_F(QuakeMaps, AClassicFaceAtFortyFiveDegreesIsProjectedFromAbove) {
    std::string ramp = brush_text(box({0, 0, 0}, {64, 64, 64}));
    ramp.insert(2, "( 0 0 0 ) ( 0 64 0 ) ( 64 0 64 ) wall 0 0 0 0 0\n");

    // s = x / 128 and t = -y / 32.
    EXPECT_THAT(proc_of(map_text(room + ramp)), HasSubstr("( 64 64 64 0.5 -2 -0.707"));
}

TEST_F(QuakeMaps, AMissingImageIsAssumedToBe64Square) {
    EXPECT_THAT(compile(map_text(room + brush_text(box({0, 0, 0}, {64, 64, 64}, "crate")))),
                ElementsAre("texture-size-unknown", "undeclared-material"));
    EXPECT_THAT(game.read("maps/a.proc"), HasSubstr("( 64 64 64 2.25 0.625 0 0 1 )"));
}

TEST_F(QuakeMaps, AShaderMayStateItsSizeOrItsOwnProjection) {
    game.write("scripts/b.shader",
               "textures/sized\n{\nq3map_textureSize 16 8\n{\nmap textures/wall\n}\n}\n"
               "textures/rock\n{\nq3map_tcGen ivector ( 256 0 0 ) ( 0 -32 0 )\n{\nmap absent\n}\n}\n"
               "textures/moss\n{\nq3map_tcGen vector (0.25 0 0) (0 0.5 0)\n{\nmap absent\n}\n}\n");
    const auto with_crate = [&](const char* material, Faces format) {
        return proc_of(map_text(room + brush_text(box({0, 0, 0}, {64, 64, 64}, material), format)));
    };
    // s = (y / 0.5 + 16) / 16 and t = (x / 2 + 8) / 8, less the whole repeats at the origin.
    EXPECT_THAT(with_crate("sized", Faces::classic), HasSubstr("( 64 64 64 8 4 0 0 1 )"));
    for (const Faces format : {Faces::classic, Faces::primitives}) {
        EXPECT_THAT(with_crate("rock", format), HasSubstr("( 64 64 64 0.25 -2 0 0 1 )"));
    }
    const std::string patch = R"({ patchDef2 { moss ( 3 3 0 0 0 ) (
        ( ( 0 0 8 9 9 ) ( 0 1 8 9 9 ) ( 0 2 8 9 9 ) ) ( ( 1 0 8 9 9 ) ( 1 1 8 9 9 ) ( 1 2 8 9 9 ) )
        ( ( 2 0 8 9 9 ) ( 2 1 8 9 9 ) ( 2 2 8 9 9 ) ) ) } })";
    EXPECT_THAT(proc_of(map_text(room + patch)), HasSubstr("( 2 2 8 0.5 1 "));
}

TEST_F(QuakeMaps, ATerrainWithoutItsImageHasItsLayersByHeight) {
    game.write("scripts/b.shader",
               "textures/common/terrain\n{\nq3map_terrain\nsurfaceparm nodraw\n}\n"
               "textures/hill_1\n{\n{\nmap textures/wall\n}\n}\ntextures/hill_2\n{\n{\nmap textures/wall\n}\n}\n");
    const std::string keys = "\"alphamap\" \"a.pcx\"\n\"layers\" \"3\"\n\"shader\" \"hill\"\n";
    const std::string hill = brush_text(box({0, 0, 0}, {64, 64, 64}, "common/terrain")) +
                             brush_text(box({-64, -64, 0}, {-8, -8, 8}, "common/terrain"));

    EXPECT_THAT(compile(map_text(room, entity("func_group", keys + hill))), ElementsAre("terrain-not-blended"));
    EXPECT_THAT(game.read("maps/a.proc"), HasSubstr("\"textures/hill_1\""));
    EXPECT_THAT(game.read("maps/a.proc"), HasSubstr("\"textures/hill_2\""));
}

TEST_F(QuakeMaps, TheWayAMapIsSavedChangesNothing) {
    const std::string plain = map_text(room);
    const std::string expected = proc_of(plain);
    std::string crlf;
    for (const char c : plain) {
        crlf += c == '\n' ? "\r\n" : std::string(1, c);
    }
    const std::string layer = "\"_tb_type\" \"_tb_layer\"\n\"_tb_name\" \"Walls\"\n\"_tb_id\" \"1\"\n// brush 0\n";
    for (const std::string& text :
         {crlf, "\xEF\xBB\xBF" + plain, plain + '\0', map_text("\"message\" \"Caf\xE9\"\n" + room),
          map_text("\"message\" \"Caf\xC3\xA9 \xE2\x98\x83\"\n" + room),
          map_text("\"message\" \"Say \\\"go\\\" {now}\"\n\"wad\" \"C:\\my wads\\\"\n" + room),
          "// Game: Quake 3\n// Format: Quake3 (legacy)\n// entity 0\n" +
              map_text("", entity("func_group", layer + room))}) {
        EXPECT_EQ(proc_of(text), expected) << text.substr(0, 80);
    }

    game.write("maps/my maps/first try.map", plain);
    EXPECT_EQ(game.run({"maps/my maps/first try.map", "--emit", "proc", "--dialect", "quake3"}).status, 0);
    EXPECT_EQ(game.read("maps/my maps/first try.proc"), expected);
}

TEST_F(QuakeMaps, AGameFolderAndTheSameFolderZippedGiveTheSameBytes) {
    const GameFolder zipped;
    support::Files packed = assets;
    packed[0].first = "Textures\\WALL.png";
    zipped.write_archive("pak0.pk3", packed);
    for (const GameFolder* folder : {&game, &zipped}) {
        folder->write("maps/a.map", map_text(room + brush_text(box({0, 0, 0}, {64, 64, 64}, "grate"))));
        ASSERT_EQ(folder->run({"maps/a.map", "--emit", "bmap,proc", "--dialect", "quake3"}).err, "");
    }
    EXPECT_EQ(zipped.read("maps/a.proc"), game.read("maps/a.proc"));
    EXPECT_TRUE(zipped.read("maps/a.bmap") == game.read("maps/a.bmap"));
}

TEST_F(QuakeMaps, NoMaterialsNameReachesOutsideTheGameFolder) {
    game.write("inner/maps/a.map",
               map_text(brushes_text(TestMap().add_room({-128, -128, 0}, {128, 128, 128}, "../../textures/wall.png"))));

    EXPECT_THAT(game.run({"inner/maps/a.map", "--emit", "proc", "--game", "inner"}).err,
                HasSubstr("[texture-size-unknown]"));
}

TEST_F(QuakeMaps, DetailIsDrawnButDoesNotSeal) {
    const auto [open, wall] = open_room("wall");
    for (const std::string& text : {map_text(open + brush_text(wall, Faces::classic, kDetailFlags)),
                                    map_text(open, entity("func_detail_wall", brush_text(wall)))}) {
        EXPECT_THAT(compile(text), Contains("leak-cause"));
        EXPECT_THAT(game.run({"maps/a.map"}).err, HasSubstr("it is detail"));
    }
    const std::string crate = brush_text(box({0, 0, 16}, {64, 64, 64}));
    EXPECT_THAT(proc_of(map_text(room, entity("func_detail", crate))),
                ::testing::AllOf(HasSubstr("( 64 64 64 "), Not(HasSubstr("func_detail"))));
}

TEST_F(QuakeMaps, ShadersAndNamesDecideWhatSeals) {
    for (const auto& [material, seals] : std::vector<std::pair<std::string, bool>>{{"glow", true},
                                                                                   {"grate", false},
                                                                                   {"common/caulk", true},
                                                                                   {"common/hint", false},
                                                                                   {"skip", true},
                                                                                   {"sky4", true},
                                                                                   {"*water", false},
                                                                                   {"clip", false},
                                                                                   {"hintskip", false}}) {
        const auto [open, wall] = open_room(material);
        for (const char* dialect : {"quake3", "native"}) {
            EXPECT_EQ(std::ranges::count(compile(map_text(open + brush_text(wall)), dialect), "leak"), seals ? 0 : 1)
                << material << " in " << dialect;
        }
    }
}

TEST_F(QuakeMaps, AnOriginBrushIsThePivotThatAKeyWouldGive) {
    const std::string door = brush_text(box({0, 0, 0}, {8, 64, 96}));
    const std::string pivot = brush_text(box({0, 56, 40}, {8, 72, 56}, "common/origin"));
    const std::string key = "\"origin\" \"4 64 48\"\n";
    const std::string expected = proc_of(map_text(room, entity("func_door", key + door)));

    EXPECT_THAT(expected, HasSubstr("( -4 -64 -48 "));
    EXPECT_EQ(proc_of(map_text(room, entity("func_door", door + key))), expected);
    EXPECT_EQ(proc_of(map_text(room, entity("func_door", door + pivot))), expected);
    EXPECT_THAT(compile(map_text(room + pivot)), ElementsAre("origin-brush-ignored"));
}

TEST_F(QuakeMaps, AnAreaportalVolumeInOrAgainstADoorwayIsOnePortal) {
    for (const auto& [low, high] :
         {std::pair{Vec3(4, -32, 0), Vec3(12, 32, 96)}, std::pair{Vec3(-8, -40, 0), Vec3(0, 40, 104)},
          std::pair{Vec3(16, -40, 0), Vec3(24, 40, 104)}}) {
        const std::string proc = proc_of(map_text(brushes_text(two_rooms().add(box(low, high, "common/areaportal")))));
        EXPECT_THAT(proc, HasSubstr("_area1")) << low.x();
    }
}

TEST_F(QuakeMaps, LightsAreReadAsTheirOwnCompilersReadThem) {
    // Each light's radius and colour.
    const auto lights = [&](const char* classname, const std::string& keys) {
        game.write("maps/a.map", map_text(room, entity(classname, "\"origin\" \"0 0 64\"\n" + keys + "\n")));
        EXPECT_EQ(game.run({"maps/a.map", "--dialect", "quake3"}).status, 0);
        const bmap::Map map = bmap::read(game.read("maps/a.bmap")).map.value();
        std::string text;
        for (const bmap::Light& light : map.lights) {
            const auto& color = light.parameters;
            text += fmt::format("{}: {} {} {}", light.radius[0], color[0], color[1], color[2]);
        }
        return text;
    };

    EXPECT_EQ(lights("light", R"("_color" "200 100 50")"), "300: 1 0.5 0.25");
    EXPECT_EQ(lights("light", R"("_color" "0.5 0.5 0" "light" "0")"), "300: 0.5 0.5 0");
    EXPECT_EQ(lights("light", R"("_color" "2 1 1" "light_radius" "64 64 64")"), "64: 2 1 1");
    EXPECT_EQ(lights("light", R"("_light" "150" "light" "100")"), "150: 1 1 1");
    EXPECT_EQ(lights("light", R"("_light" "255 255 0 200")"), "200: 1 1 0");
    EXPECT_EQ(lights("light", R"("_light" "128 64 0")"), "128: 1 0.5 0");
    EXPECT_EQ(lights("light_fluoro", R"("light" "100")"), "100: 1 1 1");
    EXPECT_EQ(lights("light", R"("light" "-300")"), "");
    EXPECT_EQ(lights("light_environment", ""), "");
}

TEST_F(QuakeMaps, ADamagedFaceIsLocated) {
    std::string text = map_text(room);
    text.replace(text.find("90 0.5"), 2, "xx");

    EXPECT_THAT(compile(text), ElementsAre("map-syntax"));
    EXPECT_THAT(game.run({"maps/a.map"}).err, ::testing::StartsWith("maps/a.map:4:"));
}

}  // namespace
}  // namespace bspc::testing

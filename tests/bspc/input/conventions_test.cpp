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

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A face's texture, and what ends its line.
using FaceWords = std::pair<std::string, std::string>;

/// The last of `faces` goes on all the remaining sides.
std::string mixed_brush(TestBrush brush, const std::vector<FaceWords>& faces) {
    std::string text = "{\n";
    for (std::size_t i = 0; i < brush.size(); ++i) {
        const auto& [texture, ending] = faces[std::min(i, faces.size() - 1)];
        brush[i].material = texture;
        text += face_text(brush[i], Faces::classic, ending);
    }
    return text + "}\n";
}

std::string east_wall(const std::vector<FaceWords>& faces) {
    return mixed_brush(box({128, -144, 0}, {144, 144, 128}), faces);
}

std::string crate_of(const std::vector<FaceWords>& faces) {
    return mixed_brush(box({0, 0, 16}, {64, 64, 64}), faces);
}

std::string room_without_east_wall() {
    TestMap map = one_room();
    map.brushes().erase(map.brushes().begin() + 3);
    return brushes_text(map);
}

class GameConventions : public ::testing::Test {
protected:
    const std::string image = formats::write_png({128, 32, std::vector<formats::Rgba>(std::size_t{128} * 32)});
    const support::GameFolder game{{"textures/wall.png", image},
                                   {"textures/floor.png", image},
                                   {"textures/e1u1/pane.png", image},
                                   {"materials/a.mtr", "textures/glass { translucent { map textures/wall } }"}};
    const std::string room = brushes_text(one_room());
    const std::string open_room = room_without_east_wall();

    [[nodiscard]] support::Outcome run(const std::string& text, const char* dialect = "native") const {
        game.write("maps/a.map", text);
        return game.run({"maps/a.map", "--emit", "proc", "--dialect", dialect});
    }

    [[nodiscard]] std::vector<std::string> rules(const std::string& text, const char* dialect = "native") const {
        game.write("maps/a.map", text);
        return support::json_column(
            game.run({"maps/a.map", "--emit", "proc", "--dialect", dialect, "--format", "json"}).out, "/diagnostics",
            "rule");
    }

    [[nodiscard]] bool leaks(const std::string& text, const char* dialect = "native") const {
        const support::Outcome outcome = run(text, dialect);
        const bool has_leak = outcome.err.find("[leak]") != std::string::npos;
        EXPECT_EQ(outcome.status, has_leak ? 1 : 0) << outcome.err;
        return has_leak;
    }

    [[nodiscard]] bool seals(const std::vector<FaceWords>& faces) const {
        return !leaks(map_text(open_room + east_wall(faces)));
    }

    [[nodiscard]] std::string proc_of(const std::string& text) const {
        EXPECT_EQ(run(text).err, "");
        return game.read("maps/a.proc");
    }
};

TEST_F(GameConventions, TheFirstFaceOfAQuakeBrushDecidesItsContents) {
    const std::vector<std::pair<std::string, bool>> textures{
        {"wall", true},   {"sky4", true},    {"skip", true},    {"trigger", true}, {"NULL", true},
        {"{fence", true}, {"*lava1", false}, {"!water", false}, {"clip", false},   {"origin", false}};
    for (const auto& [first, is_solid] : textures) {
        for (const auto& other : textures) {
            EXPECT_EQ(seals({{first, ""}, {other.first, ""}}), is_solid) << first << " then " << other.first;
        }
    }
}

TEST_F(GameConventions, AHintOrADeclaredWindowOnAnyFaceOpensABrush) {
    for (const char* texture : {"hint", "hintskip", "glass"}) {
        EXPECT_FALSE(seals({{"wall", ""}, {texture, ""}, {"wall", ""}})) << texture;
    }
}

TEST_F(GameConventions, NoFaceOfAClipOrAHintIsDrawn) {
    const std::string bare = proc_of(map_text(room));

    EXPECT_EQ(proc_of(map_text(room + crate_of({{"clip", ""}, {"wall", ""}}))), bare);
    EXPECT_EQ(proc_of(map_text(room + crate_of({{"wall", ""}, {"hint", ""}, {"wall", ""}}))), bare);
    EXPECT_EQ(proc_of(map_text(room, entity("func_group", "\"_omitbrushes\" \"1\"\n" + crate_of({{"wall", ""}})))),
              bare);
}

TEST_F(GameConventions, SkipIsAWallInQuakeAndEmptyInHalfLife) {
    const std::string wad = "\"wad\" \"\\valve\\halflife.wad\"\n";

    EXPECT_TRUE(seals({{"skip", ""}}));
    EXPECT_TRUE(leaks(map_text(wad + open_room + east_wall({{"SKIP", ""}}))));
    EXPECT_FALSE(leaks(map_text(wad + open_room + east_wall({{"SKIP", ""}, {"wall", ""}}))));
}

TEST_F(GameConventions, OnlySolidBrushesBecomeDetail) {
    for (const char* kind : {"func_detail", "func_detail_wall", "func_detail_fence", "func_detail_illusionary"}) {
        EXPECT_FALSE(leaks(map_text(open_room, entity(kind, east_wall({{"sky1", ""}}))))) << kind;
        EXPECT_TRUE(leaks(map_text(open_room, entity(kind, east_wall({{"wall", ""}}))))) << kind;
    }
    const std::string wall = east_wall({{"wall", ""}});
    EXPECT_FALSE(leaks(map_text(open_room, entity("func_detail", "\"zhlt_detaillevel\" \"0\"\n" + wall))));
    EXPECT_TRUE(leaks(map_text(open_room, entity("func_group", "\"zhlt_detaillevel\" \"2\"\n" + wall))));
}

TEST_F(GameConventions, EntitiesFloodAsTheirOwnCompilersHaveThem) {
    const auto with = [&](const std::string& keys) { return map_text(room, entity("info_null", keys + "\n")); };

    EXPECT_FALSE(leaks(with(R"("origin" "0 0 144")")));
    EXPECT_TRUE(leaks(with(R"("origin" "0 0 144")"), "quake3"));
    EXPECT_TRUE(leaks(with(R"("origin" "0 0 145")")));
    EXPECT_FALSE(leaks(with(R"("origin" "0 0 145" "_nofill" "1")")));
    EXPECT_FALSE(leaks(with(R"("origin" "0 0 145" "_lightgrid_hint" "1")")));
    EXPECT_FALSE(leaks(with(R"("origin" "0 0 145")"
                            "\n" +
                            crate_of({{"wall", ""}}))));

    const std::string raised = brushes_text(TestMap().add_room({-200, -64, 20}, {-50, 64, 128}));
    EXPECT_FALSE(leaks(map_text(raised, entity("info_null", "\"origin\" \"0 0 0\"\n"))));
}

TEST_F(GameConventions, WhatEditorsAddToAFaceChangesNothing) {
    const std::string expected = proc_of(map_text(room));
    for (const char* ending : {"-1", "0 0 0", "1 0 0 255 128 0", "0 1 300 1.0 0.5 0.5 1.0",
                               "+light -detail lightvalue 200 color 1 1 0.5 directstyle \"a b\""}) {
        EXPECT_EQ(proc_of(map_text(brushes_text(one_room(), Faces::classic, ending))), expected) << ending;
    }
    EXPECT_EQ(proc_of("; By QuArK\n" + map_text("; a group's brushes\n" + room, ";end")), expected);
    EXPECT_THAT(run(map_text(room + crate_of({{"wall", "0 0 x"}}))).err, HasSubstr("found 'x'"));
}

TEST_F(GameConventions, QuarkKeepsItsTexturingInAFacesPoints) {
    const auto with_top = [&](const char* face) {
        std::string crate = brush_text(box({0, 0, 0}, {64, 64, 100}));
        return proc_of(map_text(room + crate.insert(2, face)));
    };
    // One axis runs 128 texels in 256 units of x, and the other in 128 units of y.
    EXPECT_THAT(with_top("( 0 0 64 ) ( 0 128 64 ) ( 256 0 64 ) wall 0 0 0 1 1 //TX1\n"),
                HasSubstr("( 64 64 64 0.25 -2 0 0 1 )"));
    EXPECT_THAT(with_top("( 0 0 64 ) ( 0 128 64 ) ( 256 0 64 ) wall 0 0 0 1 1 //TX2\n"),
                HasSubstr("( 64 64 64 0.5 -1 0 0 1 )"));
}

TEST_F(GameConventions, Quake2FlagsOnTheFirstFaceDecideWhatSeals) {
    for (const char* flags : {"2 0 0", "8 0 0", "32 8 0", "64 0 0", "65536 0 0", "131073 0 0", kDetailFlags, "0 16 0",
                              "1 32 0", "+water", "+surfaceparm detail", "translucence 0.5"}) {
        EXPECT_FALSE(seals({{"wall", flags}})) << flags;
        EXPECT_TRUE(seals({{"wall", "0 0 0"}, {"wall", flags}})) << flags;
    }
    for (const char* flags : {"1 0 0", "0 128 0", "0 133 0", "536870912 0 0"}) {
        EXPECT_TRUE(seals({{"wall", flags}})) << flags;
    }
    EXPECT_THAT(run(map_text(open_room + east_wall({{"wall", "32 0 0"}}))).err, HasSubstr("by the flags of its face"));
}

TEST_F(GameConventions, Quake2FlagsDecideHowAFaceLooks) {
    for (const char* flags : {"0 128 0", "0 256 0", "0 512 0", "65536 0 0"}) {
        EXPECT_THAT(proc_of(map_text(room + crate_of({{"e1u1/absent", flags}}))), Not(HasSubstr("( 64 64 64 ")))
            << flags;
    }

    game.write("maps/a.map", map_text(room + crate_of({{"e1u1/pane", "32 16 0"}, {"wall", "0 4 0"}})));
    ASSERT_EQ(game.run({"maps/a.map"}).err, "");
    const bmap::Map map = bmap::read(game.read("maps/a.bmap")).map.value();
    std::map<std::string, bmap::Material> materials;
    for (const bmap::Material& material : map.materials) {
        materials.emplace(map.text(material.name), material);
    }
    EXPECT_EQ(materials.at("textures/e1u1/pane").coverage, decl::Coverage::translucent);
    EXPECT_NE(materials.at("textures/e1u1/pane").contents & decl::Flags{decl::Content::water}.bits(), 0);
    EXPECT_NE(materials.at("textures/wall#sky").flags & decl::Flags{decl::MaterialFlag::sky}.bits(), 0);
    EXPECT_EQ(materials.at("textures/wall").flags & decl::Flags{decl::MaterialFlag::sky}.bits(), 0);
}

TEST_F(GameConventions, AWalFileGivesTheSizeAndTheDefaultFlags) {
    std::string wal(100, '\0');
    wal[32] = 16;
    wal[36] = 8;
    wal[92] = 32;
    game.write("textures/e1u1/pane.wal", wal);

    EXPECT_FALSE(seals({{"e1u1/pane", ""}}));
    EXPECT_TRUE(seals({{"e1u1/pane", "0 0 0"}}));
    EXPECT_THAT(proc_of(map_text(room + crate_of({{"e1u1/pane", ""}}))), HasSubstr("( 64 64 64 8 4 0 0 1 )"));

    game.write("textures/e1u1/pane.wal", wal.substr(0, 99));
    EXPECT_TRUE(seals({{"e1u1/pane", ""}}));
}

TEST_F(GameConventions, AFuncAreaportalDividesAreasAndStaysAnEntity) {
    const std::string door = mixed_brush(box({4, -32, 0}, {12, 32, 96}), {{"e1u1/trigger", "0 128 0"}});
    game.write("maps/a.map", map_text(brushes_text(two_rooms()), entity("func_areaportal", door)));

    const support::Outcome outcome = game.run({"maps/a.map"});
    EXPECT_THAT(outcome.out + outcome.err, AllOf(HasSubstr("2 areas, 1 portal"), Not(HasSubstr("warning"))));
    EXPECT_EQ(bmap::read(game.read("maps/a.bmap")).map.value().entities.size(), 3);
}

TEST_F(GameConventions, InQuake3TheDetailBitOfTheFirstFaceCounts) {
    const std::string before = "{\n\"classname\" \"worldspawn\"\n" + open_room;
    const std::string wall = east_wall({{"wall", kDetailFlags}, {"wall", "0 0 0"}});

    EXPECT_FALSE(leaks(map_text(open_room + east_wall({{"wall", "0 0 0"}, {"wall", kDetailFlags}})), "quake3"));
    EXPECT_THAT(run(map_text(open_room + wall), "quake3").err,
                HasSubstr(fmt::format("it is detail by the flags of its face on line {}",
                                      std::ranges::count(before, '\n') + 2)));
    // Old editors leave Quake 2's bits there, which q3map2 does not read.
    EXPECT_FALSE(leaks(map_text(open_room + east_wall({{"wall", "32 16 0"}})), "quake3"));
    EXPECT_FALSE(leaks(map_text(open_room + east_wall({{"wall", "32 16 0"}, {"common/caulk", "0 0 0"}}))));
}

TEST_F(GameConventions, WhatOnlyAnotherCompilerHonoursIsReportedOnce) {
    const std::string wheel = entity("rotate_object", "\"origin\" \"8 8 8\"\n");

    EXPECT_THAT(rules(map_text(room, wheel + wheel)), ElementsAre("ignored-key"));
    EXPECT_THAT(run(map_text(room, wheel + wheel)).err, HasSubstr("'rotate_' is ignored here and in 1 more"));
    EXPECT_THAT(rules(map_text(room + crate_of({{"region", ""}}))), ElementsAre("ignored-key"));
    EXPECT_THAT(rules(map_text(room, entity("func_wall", "\"zhlt_invisible\" \"1\"\n"))), ElementsAre("ignored-key"));
    EXPECT_THAT(rules(map_text(room, entity("func_wall", "\"zhlt_invisible\" \"0\"\n"))), IsEmpty());
}

TEST_F(GameConventions, DegenerateTextureAxesAreReportedAndReplaced) {
    const auto with_top = [&](const std::string& texturing) {
        std::string crate = brush_text(box({0, 0, 0}, {64, 64, 100}));
        return map_text(room + crate.insert(2, "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) " + texturing + "\n"));
    };
    const std::string expected = proc_of(with_top("wall 0 0 0 1 1"));
    for (const char* axes : {"[ 1 0 0 0 ] [ 0 0 1 0 ]", "[ 1 0 0 0 ] [ 2 0 0 0 ]", "[ 0 0 0 0 ] [ 0 0 0 0 ]"}) {
        EXPECT_THAT(rules(with_top(fmt::format("wall {} 0 1 1", axes))), ElementsAre("invalid-texture-axes"));
        EXPECT_EQ(game.read("maps/a.proc"), expected);
        EXPECT_THAT(rules(with_top(fmt::format("skip {} 0 1 1", axes))), IsEmpty());
    }
}

TEST_F(GameConventions, AnImageNeedsNoDeclarationAndIsNoMisspelling) {
    game.write("textures/clap.tga", "");
    const std::string doom3 =
        "Version 2\n" + map_text(brushes_text(TestMap().add(box({0, 0, 0}, {8, 8, 8}, "clap")), Faces::doom3));

    EXPECT_THAT(rules(map_text(room)), IsEmpty());
    EXPECT_THAT(run(doom3).err, Not(HasSubstr("[undeclared-material]")));
    EXPECT_THAT(run(doom3, "doom3").err, AllOf(HasSubstr("[undeclared-material]"), Not(HasSubstr("did you mean"))));
    EXPECT_THAT(run(map_text(room + crate_of({{"clep", ""}}))).err, HasSubstr("did you mean"));
}

TEST_F(GameConventions, TheFirstEntityMustBeWorldspawn) {
    EXPECT_THAT(rules(entity("func_wall", room) + map_text("")), ElementsAre("worldspawn-not-first"));
    EXPECT_THAT(rules("Version 2\n{\n}\n" + map_text(""), "darkmod"), ElementsAre("worldspawn-not-first"));
    EXPECT_FALSE(game.has("maps/a.proc"));

    const std::string own_class = entity("server_start", room) + entity("light", "\"origin\" \"0 0 8\"\n");
    EXPECT_THAT(rules(own_class), ElementsAre("worldspawn-not-first"));
    EXPECT_EQ(run(own_class).status, 0);
}

TEST(QuakeGames, HaveNoFaultsOfDoom3sNavigationOrLocations) {
    const std::string entities = entity("monster_dog", "\"origin\" \"0 0 32\"\n") +
                                 entity("info_location", "\"origin\" \"0 32 32\"\n") +
                                 entity("info_location", "\"origin\" \"0 64 32\"\n");
    const support::GameFolder game{{"textures/wall.png", formats::write_png({1, 1, {formats::Rgba{}}})},
                                   {"maps/a.map", map_text(brushes_text(one_room()), entities)}};

    EXPECT_THAT(game.run({"check", "."}).err, HasSubstr("0 errors, 0 warnings"));
}

}  // namespace
}  // namespace bspc::testing

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/quake_text.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "support/game_folder.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string prefab_at(const std::string& origin, const std::string& file, const std::string& keys = "",
                      const std::string& classname = "func_detail") {
    return entity("misc_external_map",
                  fmt::format("\"origin\" \"{}\"\n\"_external_map\" \"{}\"\n\"_external_map_classname\" \"{}\"\n{}",
                              origin, file, classname, keys));
}

class Prefabs : public ::testing::Test {
protected:
    const std::string image = formats::write_png({128, 32, std::vector<formats::Rgba>(std::size_t{128} * 32)});
    const std::string crate = brush_text(box({0, 0, 0}, {32, 16, 8}, "crate"));
    const support::GameFolder folder{{"game/bspc.cfg", ""},
                                     {"game/textures/wall.png", image},
                                     {"game/textures/crate.png", image},
                                     {"game/maps/prefabs/crate.map", map_text(crate)},
                                     {"outside.map", map_text(crate)}};
    const std::string room = brushes_text(one_room());

    [[nodiscard]] Compiled compiled(const std::string& others, const std::string& world_keys = "") const {
        decl::Diagnostics diagnostics;
        const std::filesystem::path game = folder.path() / "game";
        const formats::GameFiles files({&game, 1}, diagnostics);
        return compile(map_text(world_keys + room, others), test_library(),
                       {.emit_bmap = false, .files = &files, .map_name = "maps/a.map"});
    }

    [[nodiscard]] Box crate_bounds(const std::string& others) const {
        return compiled(others).surfaces("textures/crate").at(0).bounds();
    }

    [[nodiscard]] support::Outcome run(const std::string& others) const {
        folder.write("game/maps/a.map", map_text(room, others));
        return folder.run({"game/maps/a.map", "--emit", "proc", "--depfile", "a.d"});
    }

    [[nodiscard]] std::string error_of(const std::string& others) const {
        const support::Outcome outcome = run(others);
        EXPECT_EQ(outcome.status, 1);
        return outcome.err;
    }
};

TEST_F(Prefabs, AreScaledThenTurnedThenMoved) {
    const std::vector<std::pair<std::string, Box>> cases{
        {"", {Vec3(0, 0, 64), Vec3(32, 16, 72)}},
        {R"("_external_map_angle" "90")", {Vec3(-16, 0, 64), Vec3(0, 32, 72)}},
        {R"("_external_map_angles" "90 0 0")", {Vec3(0, 0, 32), Vec3(8, 16, 64)}},
        {R"("_external_map_angles" "0 90 90")", {Vec3(0, 0, 64), Vec3(8, 32, 80)}},
        {R"("_external_map_scale" "2")", {Vec3(0, 0, 64), Vec3(64, 32, 80)}},
        {"\"_external_map_scale\" \"-2 1 1\"\n\"_external_map_angle\" \"90\"", {Vec3(-16, -64, 64), Vec3(0, 0, 72)}},
    };
    for (const auto& [keys, bounds] : cases) {
        EXPECT_TRUE(crate_bounds(prefab_at("0 0 64", "prefabs/crate.map", keys + "\n")).isApprox(bounds)) << keys;
    }
}

TEST_F(Prefabs, KeepTheirTexturesInEveryFormat) {
    const auto texture_at = [&](const std::string& others, const Vec3& corner, const Vec3& normal) {
        const std::vector<Surface> surfaces = compiled(others).surfaces("textures/crate");
        const auto vertex = std::ranges::find_if(surfaces.at(0).vertices, [&](const SurfaceVertex& each) {
            return each.position.isApprox(corner) && each.normal.isApprox(normal);
        });
        return vertex != surfaces[0].vertices.end() ? vertex->texture : Vec2::Constant(kInfinity);
    };
    for (const Faces format : {Faces::classic, Faces::valve, Faces::primitives, Faces::doom3}) {
        const std::string brush = brush_text(box({0, 0, 8}, {32, 16, 24}, "crate"), format);
        folder.write("game/maps/one.map", map_text("", entity("func_group", brush)));
        const std::string keys = "\"_external_map_scale\" \"2\"\n\"_external_map_angle\" \"90\"\n";
        const Vec2 change = texture_at(prefab_at("5 3 7", "one.map", keys), {-27, 67, 55}, Vec3::UnitY()) -
                            texture_at(entity("func_detail", brush), {32, 16, 24}, Vec3::UnitX());
        EXPECT_LT((change.array() - change.array().round()).matrix().norm(), 1e-6) << static_cast<int>(format);
    }
}

TEST_F(Prefabs, BecomeTheClassThatIsAskedFor) {
    const Compiled world = compiled(prefab_at("0 0 64", "prefabs/crate.map", "", "func_door") +
                                    prefab_at("0 64 64", "prefabs/crate.map", "", "func_door"));

    ASSERT_EQ(world.level.models.size(), 2);
    EXPECT_EQ(world.level.models[1].name, "func_door3");
    EXPECT_EQ(world.level.models[1].surfaces.at(0).bounds().min(), Vec3(0, 64, 64));
}

TEST_F(Prefabs, MayHoldOthersAndMakeUpAWholeMap) {
    folder.write("game/maps/prefabs/room.map", map_text(room, prefab_at("0 0 64", "crate.map")));
    folder.write("game/maps/b.map", map_text("", prefab_at("0 0 0", "prefabs/room.map", "", "func_group")));

    EXPECT_THAT(folder.run({"game/maps/b.map", "--emit", "proc"}).out, HasSubstr(" 24 triangles"));
}

TEST_F(Prefabs, AreFoundAsEditorsNameThemAndCountAsSources) {
    for (const char* name : {"prefabs/crate.map", "maps\\Prefabs\\Crate.map", "./../maps/prefabs/crate.map",
                             "C:/quake/id1/maps/prefabs/crate.map"}) {
        EXPECT_EQ(run(prefab_at("0 0 64", name)).err, "") << name;
        EXPECT_THAT(folder.read("a.d"), HasSubstr("prefabs/crate.map")) << name;
    }
    const std::string before = folder.read("game/maps/a.proc");
    folder.write("game/maps/prefabs/crate.map", map_text(brush_text(box({0, 0, 0}, {8, 8, 8}, "crate"))));
    EXPECT_EQ(folder.run({"game/maps/a.map", "--emit", "proc", "--depfile", "a.d"}).status, 0);
    EXPECT_NE(folder.read("game/maps/a.proc"), before);
    EXPECT_THAT(folder.run({"assets", "list", "game/maps/a.map"}).out, HasSubstr("maps/prefabs/crate.map"));
}

TEST_F(Prefabs, AreNeverReadFromOutsideTheGame) {
    for (const std::string& name : {std::string("../../outside.map"), (folder.path() / "outside.map").string()}) {
        EXPECT_THAT(error_of(prefab_at("0 0 64", name)),
                    AllOf(HasSubstr("is not in the game"), HasSubstr("[bad-prefab]")))
            << name;
    }
}

TEST_F(Prefabs, AreNeverReadThroughALinkOutOfTheGame) {
    support::make_link(folder.path() / "outside.map", folder.path() / "game/maps/link.map");
    EXPECT_THAT(error_of(prefab_at("0 0 64", "link.map")),
                AllOf(HasSubstr("is not in the game"), HasSubstr("[bad-prefab]")));
}

TEST_F(Prefabs, FaultsAreShownInTheirOwnFile) {
    folder.write("game/maps/broken.map", "{\n\"classname\" \"worldspawn\"\n{\n( 1 2 )\n");
    folder.write("game/maps/open.map", map_text(crate + "{\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) crate 0 0 0 1 1\n}\n"));
    folder.write("game/maps/loop.map", map_text(crate, prefab_at("0 0 0", "loop.map")));

    EXPECT_THAT(error_of(prefab_at("0 0 0", "broken.map")), HasSubstr("broken.map:4:7: error"));
    EXPECT_THAT(run(prefab_at("0 0 0", "prefabs/crate.map") + prefab_at("0 0 64", "open.map")).err,
                HasSubstr("open.map:11:1: warning"));
    EXPECT_THAT(error_of(prefab_at("0 0 0", "loop.map")), AllOf(HasSubstr("loop.map:19:"), HasSubstr("inside itself")));
    EXPECT_THAT(error_of(prefab_at("0 0 0", "prefabs/crate.map", "", "")), HasSubstr("_external_map_classname"));
    EXPECT_THAT(error_of(prefab_at("0 0 0", "prefabs/crate.map", "\"_external_map_scale\" \"1 0 1\"\n")),
                HasSubstr("each scale"));
}

TEST_F(Prefabs, CopiesOfCopiesMeetALimit) {
    folder.write("game/maps/0.map", map_text("{\n}\n{\npatchDef2\n{\ncrate\n( 0 0 0 0 0 )\n(\n)\n}\n}\n"));
    for (int depth = 1; depth <= 20; ++depth) {
        folder.write(fmt::format("game/maps/{}.map", depth),
                     map_text("", prefab_at("0 0 0", fmt::format("{}.map", depth - 1))));
    }
    EXPECT_THAT(error_of(prefab_at("0 0 0", "20.map")), HasSubstr("limit of 16 prefabs deep"));

    const std::string corners = fmt::format("{}", fmt::join(std::vector<int>(1000), " "));
    folder.write("game/maps/0.map",
                 map_text(fmt::format("{{ meshDef {{ ( 1 1 0 0 0 ) ( ( 0 0 0 0 0 0 0 1 ) ) ( crate 1000 = {} ) }} }}\n",
                                      corners)));
    for (int depth = 1; depth <= 12; ++depth) {
        const std::string copy = prefab_at("0 0 0", fmt::format("{}.map", depth - 1));
        folder.write(fmt::format("game/maps/{}.map", depth), map_text("", copy + copy));
    }
    EXPECT_THAT(error_of(prefab_at("0 0 0", "12.map")), HasSubstr("limit of 2000000 faces and points"));
}

TEST_F(Prefabs, ALayerThatIsOmittedFromExportIsLeftOutWithAllThatItHolds) {
    const auto with_layer = [&](const char* omit) {
        return entity("func_group",
                      fmt::format(
                          "\"_tb_type\" \"_tb_layer\"\n\"_tb_id\" \"1\"\n\"_tb_layer_omit_from_export\" \"{}\"\n{}",
                          omit, crate)) +
               entity("func_group", "\"_tb_type\" \"_tb_group\"\n\"_tb_id\" \"2\"\n\"_tb_layer\" \"1\"\n") +
               entity("func_door", "\"_tb_group\" \"2\"\n" + crate) +
               prefab_at("0 0 64", "prefabs/crate.map", "\"_tb_layer\" \"1\"\n") + entity("func_wall", crate);
    };
    const Compiled omitted = compiled(with_layer("1"));

    EXPECT_TRUE(omitted.surfaces("textures/crate").empty());
    ASSERT_EQ(omitted.level.models.size(), 1);
    EXPECT_EQ(omitted.level.models[0].entity, 6);
    EXPECT_EQ(compiled(with_layer("0")).level.models.size(), 2);
}

TEST_F(Prefabs, TheDefaultLayerCanBeOmittedToo) {
    const std::string layer = entity("func_group", "\"_tb_type\" \"_tb_layer\"\n\"_tb_id\" \"1\"\n" + room) +
                              entity("info_player_start", "\"origin\" \"0 0 64\"\n\"_tb_layer\" \"1\"\n");
    folder.write("game/maps/a.map",
                 map_text("\"_tb_layer_omit_from_export\" \"1\"\n" + crate, layer + entity("func_wall", crate)));

    EXPECT_EQ(folder.run({"game/maps/a.map", "--emit", "proc"}).err, "");
    EXPECT_THAT(folder.read("game/maps/a.proc"), AllOf(HasSubstr("textures/wall"), Not(HasSubstr("crate"))));
}

std::string without_start(const std::string& world, const std::string& others = "") {
    return entity("worldspawn", world) + others;
}

TEST_F(Prefabs, AFolderDoesNotStandForItsPrefabsAndBrushModels) {
    folder.write("game/maps/a.map", map_text(room, prefab_at("0 0 0", "parts/pile.map")));
    folder.write("game/maps/parts/pile.map", without_start(crate, prefab_at("0 0 8", "../crate.map")));
    folder.write("game/maps/crate.map", without_start(crate));
    folder.write("game/maps/items/b_box.map", without_start(crate, entity("light", "\"origin\" \"0 0 64\"\n")));

    EXPECT_THAT(folder.run({"check", "game"}).err, HasSubstr("Checked 1 file: 0 errors"));
    EXPECT_THAT(folder.run({"check", "game/maps/parts"}).err, HasSubstr("Checked 0 files: 0 errors"));
    EXPECT_EQ(folder.run({"game", "--emit", "proc"}).status, 0);
    EXPECT_TRUE(folder.has("game/maps/a.proc"));
    EXPECT_THAT(folder.run({"check", "game", "game/maps/crate.map"}).err, HasSubstr("[no-entity-inside]"));
}

TEST_F(Prefabs, AMapWithAPlayersStartOrThatNothingPlacesIsALevel) {
    folder.write("game/maps/a.map", map_text(room, prefab_at("0 0 0", "yard.map")));
    folder.write("game/maps/yard.map", map_text(crate));
    folder.write("game/maps/b_side.map", map_text(crate));
    folder.write("game/maps/draft.map", without_start(crate));

    EXPECT_THAT(folder.run({"check", "game"}).err, HasSubstr("Checked 4 files: 3 errors"));
}

TEST(Remaps, TheLongestEndingOfAShadersNameDecides) {
    const std::string image = formats::write_png({1, 1, {formats::Rgba{}}});
    const support::GameFolder game{
        {"materials/a.mtr",
         "models/tree/bark { diffusemap _white }\nmodels/tree/leaf { diffusemap _white }\n"
         "textures/red { diffusemap _white }\ntextures/blue { diffusemap _white }"},
        {"textures/wall.png", image},
        {"tree.obj",
         "v 0 0 0\nv 8 0 0\nv 0 8 0\nv 0 0 8\nusemtl models/tree/bark\nf 1 2 3\nusemtl models/tree/leaf\nf 1 2 4\n"}};
    const auto run = [&](const std::string& keys) {
        const std::string tree =
            entity("misc_model", "\"origin\" \"0 0 32\"\n\"model\" \"tree.obj\"\n\"inline\" \"1\"\n" + keys);
        game.write("maps/a.map", map_text(brushes_text(one_room()), tree));
        const std::string faults = game.run({"maps/a.map", "--emit", "proc"}).err;
        return faults + game.read("maps/a.proc");
    };
    EXPECT_THAT(run("\"_remap\" \"BARK.tga;textures/red\"\n"),
                AllOf(HasSubstr("textures/red"), HasSubstr("tree/leaf"), Not(HasSubstr("tree/bark")),
                      Not(HasSubstr("warning"))));
    EXPECT_THAT(run("\"_remap1\" \"leaf;textures/wall\"\n\"_remap2\" \"tree/leaf;textures/blue\"\n\"_remap3\" "
                    "\"*;textures/red\"\n"),
                AllOf(HasSubstr("textures/red"), HasSubstr("textures/blue"), Not(HasSubstr("models/tree"))));
    EXPECT_THAT(run("\"_remap\" \"bark\"\n"), AllOf(HasSubstr("[invalid-key]"), HasSubstr("tree/bark")));
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/quake_text.hpp"
#include "formats/bmap.hpp"
#include "formats/image.hpp"
#include "support/game_folder.hpp"

namespace bspc::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string png_of_size(std::uint32_t width, std::uint32_t height) {
    return formats::write_png({width, height, std::vector<formats::Rgba>(std::size_t{width} * height)});
}

class RbdoomMaps : public ::testing::Test {
protected:
    const support::GameFolder game{{"bspc.cfg", "dialect = bfg\n"},
                                   {"materials/a.mtr", "textures/wall { diffusemap textures/wall_d }\n"},
                                   {"textures/wall_d.png", png_of_size(128, 32)},
                                   {"textures/wall.png", png_of_size(4, 4)}};
    const std::string room = brushes_text(TestMap().add_room({-128, -128, 0}, {128, 128, 128}), Faces::valve);
    const std::string crate = brush_text(box({0, 0, 16}, {64, 64, 64}), Faces::valve);

    /// Returns what was reported.
    [[nodiscard]] std::string dmap(const std::string& others) const {
        game.write("maps/a.map", map_text(room, others));
        return game.run({"dmap", "a"}).err;
    }

    void write_extra(const std::string& entities) const {
        game.write("maps/a_extra_ents.map", "Version 2\n" + entity("worldspawn", "") + entities);
    }
};

TEST_F(RbdoomMaps, TexelsAreThoseOfTheDiffuseImage) {
    ASSERT_EQ(dmap(entity("func_group", crate)), "");

    // s = (y / 0.5 + 16) / 128 and t = (x / 2 + 8) / 32.
    EXPECT_THAT(game.read("maps/a.proc"), HasSubstr("( 64 64 64 1.125 1.25 0 0 1 )"));
}

TEST_F(RbdoomMaps, NamesMatterAsInDoom3) {
    const std::string named = entity("info_null", "\"name\" \"twin\"\n");

    EXPECT_THAT(dmap(entity("func_door", crate)), HasSubstr("[model-name]"));
    EXPECT_THAT(dmap(entity("func_detail", crate)), HasSubstr("[model-name]"));
    EXPECT_THAT(dmap(named + named), HasSubstr("[duplicate-entity-name]"));
}

TEST_F(RbdoomMaps, EntitiesInGroupsGetTheNamesThatTheEngineGives) {
    const std::string copy = entity("func_static", "\"_tb_group\" \"1\"\n\"name\" \"func_static_0\"\n" + crate);

    EXPECT_EQ(dmap(copy + copy + entity("func_door", "\"_tb_group\" \"1\"\n" + crate)), "");
    EXPECT_THAT(game.read("maps/a.proc"),
                AllOf(HasSubstr("\"func_static_1\""), HasSubstr("\"func_static_0\""), HasSubstr("\"func_door_0\"")));
}

TEST_F(RbdoomMaps, ExtraEntitiesChangeAndAddEntities) {
    game.write("maps/a.map", map_text(room, entity("info_null", R"("name" "Mark" "origin" "0 0 999" "wait" "5")")));
    write_extra(R"({ "name" "mark" "origin" "1 2 3" "wait" "" "delay" "7" })" +
                entity("env_probe", "\"origin\" \"4 5 6\"\n" + crate));

    ASSERT_EQ(game.run({"maps/a.map"}).err, "");
    const bmap::Map map = bmap::read(game.read("maps/a.bmap")).map.value();
    std::string keys;
    for (const bmap::KeyValue& pair : map.key_values) {
        keys.append(map.text(pair.key)).append("=").append(map.text(pair.value)).append(";");
    }
    EXPECT_THAT(keys, ::testing::EndsWith("name=Mark;origin=1 2 3;delay=7;classname=env_probe;origin=4 5 6;"));
    EXPECT_EQ(map.entities.size(), 4);
    EXPECT_THAT(game.run({"maps/a.map", "--dialect", "native"}).err, HasSubstr("[leak]"));
}

TEST_F(RbdoomMaps, AFaultOfAnExtraEntityIsLocatedInItsOwnFile) {
    write_extra(entity("env_probe", "\"origin\" \"0 0 999\"\n"));
    EXPECT_THAT(dmap(""), AllOf(HasSubstr("maps/a_extra_ents.map:7:10: error"), HasSubstr("[leak]")));
    EXPECT_THAT(game.run({"check", "."}).err, HasSubstr("a_extra_ents.map:7:10: error"));

    write_extra("{\n\"classname\"\n}\n");
    EXPECT_THAT(dmap(""), AllOf(HasSubstr("a_extra_ents.map:6:1: error"), HasSubstr("[map-syntax]")));

    game.write("maps/a_extra_ents.map", "Version 2\n");
    EXPECT_EQ(dmap(""), "");
}

TEST_F(RbdoomMaps, ExtraEntitiesAreASourceAndNoMapOfTheirOwn) {
    game.write("maps/a.map", map_text(room));
    ASSERT_EQ(game.run({"maps"}).status, 0);
    const std::string before = game.read("maps/a.bmap");
    write_extra(entity("env_probe", "\"origin\" \"4 5 6\"\n"));

    ASSERT_EQ(game.run({"maps"}).status, 0);
    EXPECT_TRUE(game.read("maps/a.bmap") != before);
    EXPECT_FALSE(game.has("maps/a_extra_ents.bmap"));
    EXPECT_EQ(game.run({"check", "."}).status, 0);
    EXPECT_EQ(game.run({"check", "maps/a_extra_ents.map"}).status, 0);
    EXPECT_THAT(game.run({"maps/a_extra_ents.map"}).err, HasSubstr("only adds entities to another map"));

    ASSERT_EQ(game.run({"maps/a.map", "--depfile", "a.d"}).status, 0);
    EXPECT_THAT(game.read("a.d"), HasSubstr("a_extra_ents.map"));
    const support::GameFolder release;
    ASSERT_EQ(game.run({"assets", "pack", "-o", (release.path() / "out.pk4").string()}).status, 0);
    EXPECT_THAT(release.read("out.pk4"), HasSubstr("maps/a_extra_ents.map"));
}

}  // namespace
}  // namespace bspc::testing

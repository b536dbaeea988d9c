#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/textured.hpp"
#include "formats/bmap_textures.hpp"
#include "formats/image.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::json_at;
using support::json_column;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Format = bmap::Texture::Format;

TestMap room_with(const std::vector<std::string>& materials) {
    TestMap map = one_room();
    double x = 0;
    for (const std::string& material : materials) {
        map.add(box({x, 0, 0}, {x + 8, 8, 8}, material));
        x += 16;
    }
    return map;
}

const bmap::Material& material_named(const bmap::Map& map, std::string_view name) {
    return map.materials.at(
        std::ranges::find(map.materials, name, [&](const bmap::Material& each) { return map.text(each.name); }) -
        map.materials.begin());
}

TEST(StoredTextures, StagesShareThemAndThoseMadeAtRunTimeHaveNone) {
    const PropGame game(
        "", textured_files(2, 128, "a { bumpmap t1  diffusemap t0 }  b { { map T0.png } { map _currentRender } }"));
    const bmap::Map map = game.compile(room_with({"a", "b"})).map;
    const auto a = material_named(map, "a").stages.of(map.stages);
    const auto b = material_named(map, "b").stages.of(map.stages);

    EXPECT_EQ(map.textures.at(a[0].texture).format, Format::bc5);
    EXPECT_EQ(map.textures.at(a[1].texture).format, Format::bc1);
    EXPECT_EQ(map.textures.at(a[1].texture).flags, bmap::Texture::kSrgb);
    EXPECT_EQ(b[0].texture, a[1].texture);
    EXPECT_EQ(b[1].texture, -1);
}

TEST(StoredTextures, LevelsUpTo64AreAlwaysResidentAndEachReadsBack) {
    const formats::Rgba color{10, 20, 30, 255};
    const PropGame game("", {{"odd.png", formats::write_png({259, 3, std::vector(std::size_t{259} * 3, color)})}});
    for (const bool compress : {false, true}) {
        const bmap::Map map = game.compile(room_with({"odd"}), {.compress = compress, .compress_textures = false}).map;
        const std::uint32_t index = texture_named(map, "odd");
        const bmap::Texture& texture = map.textures[index];

        EXPECT_EQ(bmap::level_size(texture, texture.streamed_levels).width, 64);
        EXPECT_EQ(bmap::read_level(map, index, 0).bytes.size(), 259 * 3 * 4);
        EXPECT_EQ(bmap::read_level(map, index, 8).bytes, "\x0a\x14\x1e\xff");
        EXPECT_EQ(map.texture_levels[texture.levels.first].stored_size < 100, compress);
    }
}

TEST(StoredTextures, ALightsAreWholeAndLinearEvenIfASurfaceHasItsMaterial) {
    const PropGame game("", textured_files(2, 128, "t0 { lightFalloffImage t1 { map t0 } }"));
    const bmap::Map map =
        game.compile(room_with({"t0"}).add(TestEntity{{{"classname", "light"}, {"texture", "t0"}}, Vec3(0, 0, 64)}))
            .map;
    const bmap::Material& light = map.materials[map.lights.back().material];

    for (const std::int32_t index : {map.stages[light.stages.first].texture, light.falloff_texture}) {
        EXPECT_EQ(map.textures.at(index).format, Format::rgba8);
        EXPECT_EQ(map.textures.at(index).flags, 0);
        EXPECT_EQ(map.textures.at(index).streamed_levels, 0);
    }
    EXPECT_EQ(map.textures.at(map.stages[material_named(map, "t0").stages.first].texture).format, Format::bc1);
}

TEST(StoredTextures, EachFaultyImageGetsOneLocatedWarningAndAPlaceholder) {
    const support::GameFolder game{
        {"materials/a.mtr",
         "a {\n  bumpmap heightmap(gone, 4)\n  diffusemap torn\n}\nb { diffusemap torn }\nunused { diffusemap x }"},
        {"torn.png", "\x89PNG\r\n\x1a\n"},
        {"maps/a.map", TestMap()
                           .add_room({-64, -64, 0}, {64, 64, 64}, "a")
                           .add_light({-32, 0, 32})
                           .add(box({0, 0, 0}, {8, 8, 8}, "b"))
                           .add(box({16, 0, 0}, {24, 8, 8}, "bare"))
                           .text()}};
    const support::Outcome outcome = game.run({"maps/a.map", "--format=json"});
    const auto column = [&](const std::string& member) { return json_column(outcome.out, "/diagnostics", member); };

    EXPECT_EQ(outcome.status, 0);
    ASSERT_THAT(column("rule"), ElementsAre("undeclared-material", "missing-image", "bad-image", "missing-image"));
    EXPECT_THAT(column("file"), ElementsAre("maps/a.map", "materials/a.mtr", "materials/a.mtr", "maps/a.map"));
    EXPECT_THAT(column("line"), ElementsAre(column("line")[3], "2", "3", column("line")[0]));
    EXPECT_EQ(column("column")[1], "21");
    EXPECT_EQ(json_at(game.run({"info", "--json", "maps/a.bmap"}).out, "/placeholder_textures"), "3");
}

TEST(StoredTextures, AnImageOfABuiltInMaterialIsMissedAtItsUseInTheMap) {
    const PropResult compiled = PropGame().compile(room_with({"textures/*water1"}));

    ASSERT_THAT(compiled.rules(), ElementsAre("missing-image"));
    EXPECT_EQ(compiled.diagnostics[0].file, "test.map");
    EXPECT_EQ(compiled.diagnostics[0].primitive, 6);
}

TEST(StoredTextures, InfoListsThemWithTheLevelsThatNoChunkNeeds) {
    const support::GameFolder game(textured_files(3, 256));
    game.write("def/a.def", "object o { model t0.obj  lod 700 model t1.obj }  object spare { model t2.obj }");
    game.write("maps/a.map", TestMap()
                                 .add_room({-128, -128, 0}, {768, 128, 128})
                                 .add_light({64, 64, 64})
                                 .set_world_key("bake_objects", "spare")
                                 .add(prop({0, 0, 0}, {{"object", "o"}}))
                                 .text());
    const auto info = [&](const std::string& option) {
        EXPECT_EQ(game.run({"maps/a.map", option}).status, 0);
        return game.run({"info", "--json", "maps/a.bmap"}).out;
    };
    const std::string plain = info("--quiet");
    const auto bytes = [&](const std::string& key) { return std::stol(json_at(plain, "/texture_memory/" + key)); };

    EXPECT_EQ(json_at(plain, "/textures"), std::to_string(json_column(plain, "/texture_list", "name").size()));
    EXPECT_THAT(json_column(plain, "/texture_list", "bytes"), Contains("43704"));
    EXPECT_EQ(bytes("never_needed"), 32768);
    EXPECT_EQ(bytes("worst") - bytes("always_resident"), 32768 + 2 * 8192);
    EXPECT_THAT(game.run({"info", "maps/a.bmap"}).out,
                HasSubstr("256 x 256       bc1    t1 (never needed above 128 x 128)"));

    EXPECT_EQ(json_at(info("--screen-height=2160"), "/texture_memory/never_needed"), "0");
    EXPECT_EQ(json_at(info("--fov=10"), "/texture_memory/never_needed"), "0");
    EXPECT_THAT(json_column(info("--raw-textures"), "/texture_list", "format"), ::testing::Each("rgba8"));
    EXPECT_EQ(game.run({"maps/a.map", "--fov=180"}).status, 2);
}

}  // namespace
}  // namespace bspc::testing

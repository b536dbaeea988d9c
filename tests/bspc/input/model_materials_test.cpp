#include <gmock/gmock.h>

#include "bspc/support/prop_game.hpp"
#include "formats/bmap_textures.hpp"
#include "formats/image.hpp"
#include "formats/models/gltf_file.hpp"

namespace bspc::testing {
namespace {

using formats::GltfFile;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string red_texel(std::uint8_t red) {
    return formats::write_png({1, 1, {{red, 0, 0, 255}}});
}

const bmap::Stage& stage_of(const PropResult& placed, std::uint32_t entity, decl::StageKind kind) {
    const bmap::Map& map = placed.map;
    const bmap::Mesh& mesh = map.meshes[map.lods[placed.object(entity).lods.first].mesh];
    const auto stages = map.materials[map.surfaces[mesh.surfaces.first].material].stages.of(map.stages);
    const auto stage = std::ranges::find(stages, kind, &bmap::Stage::kind);
    return stage != stages.end() ? *stage : throw std::runtime_error("no such stage");
}

int channel_of(const PropResult& placed, std::uint32_t entity, decl::StageKind kind = decl::StageKind::diffuse,
               std::size_t channel = 0) {
    return static_cast<std::uint8_t>(
        bmap::read_level(placed.map, stage_of(placed, entity, kind).texture, 0).bytes[channel]);
}

TestMap room_with(const std::vector<Keys>& props) {
    TestMap map = one_room();
    for (const Keys& keys : props) {
        map.add(prop({0, 0, 8}, keys));
    }
    return map;
}

TEST(OwnMaterials, EachModelShowsItsOwnPictureThoughTheirMaterialsHaveOneName) {
    const GltfFile linked = GltfFile().paint_with(R"({"uri":"../art/c.png"})");
    const PropGame game("", {{"m/a.glb", GltfFile().embed(red_texel(10)).glb()},
                             {"m/b.glb", GltfFile().embed(red_texel(20)).glb()},
                             {"m/c.gltf", linked.json("c.bin")},
                             {"m/c.bin", linked.buffer},
                             {"art/c.png", red_texel(30)},
                             {"m/d.obj", box_model(Vec3::Zero(), Vec3::Ones(), "Wood.001")},
                             {"m/d.mtl", "newmtl Wood.001\nmap_Kd C:\\art\\d.png\n"},
                             {"m/d.png", red_texel(40)}});
    const PropResult placed = game.compile(
        room_with({{{"model", "m/a.glb"}}, {{"model", "m/b.glb"}}, {{"model", "m/c.gltf"}}, {{"model", "m/d.obj"}}}),
        {.compress_textures = false});

    EXPECT_THAT(placed.rules(), IsEmpty());
    for (std::uint32_t i = 0; i < 4; ++i) {
        EXPECT_EQ(channel_of(placed, 2 + i), 10 + 10 * i);
    }
}

TEST(OwnMaterials, TwoEmbeddedImagesStayApartAndGreenIsTurnedOver) {
    GltfFile file;
    file.add_view(red_texel(10))
        .add_view(formats::write_png({1, 1, {{128, 204, 230, 255}}}))
        .add_view(red_texel(20))
        .set("images", R"({"bufferView":5},{"bufferView":6},{"bufferView":7})")
        .set("textures", R"({"source":0},{"source":1},{"source":2})")
        .set("meshes", R"({"primitives":[{"attributes":{"POSITION":0,"COLOR_0":3},"material":0}]})")
        .set("materials", R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"normalTexture":{"index":1},
            "emissiveTexture":{"index":2},"emissiveFactor":[1,1,1]})");
    const PropResult placed =
        PropGame("", {{"a.glb", file.glb()}}).compile(room_with({{{"model", "a.glb"}}}), {.compress_textures = false});

    EXPECT_EQ(channel_of(placed, 2), 10);
    EXPECT_EQ(channel_of(placed, 2, decl::StageKind::unlit), 20);
    EXPECT_NEAR(channel_of(placed, 2, decl::StageKind::bump, 1), 51, 1);
    EXPECT_EQ(stage_of(placed, 2, decl::StageKind::diffuse).vertex_color, decl::VertexColor::modulate);
}

TEST(OwnMaterials, ATwoSidedOneCastsAShadowUnlessItIsBlended) {
    const auto casts_shadow = [](const std::string& material) {
        const PropResult placed = PropGame("", {{"a.glb", GltfFile().set("materials", material).glb()}})
                                      .compile(room_with({{{"model", "a.glb"}}}));
        const auto own = std::ranges::find_if(placed.map.materials, [&](const bmap::Material& each) {
            return placed.map.text(each.name) == placed.material(2);
        });
        return bmap::has_flag(own->flags, decl::MaterialFlag::force_shadows) ||
               !bmap::has_flag(own->flags, decl::MaterialFlag::no_shadows);
    };

    EXPECT_TRUE(casts_shadow(R"({"doubleSided":true})"));
    EXPECT_TRUE(casts_shadow(R"({"doubleSided":true,"alphaMode":"MASK"})"));
    EXPECT_FALSE(casts_shadow(R"({"doubleSided":true,"alphaMode":"BLEND"})"));
}

TEST(OwnMaterials, ADeclarationOrASkinBeatsThem) {
    const auto named = [](const std::string& name) {
        return GltfFile().set("materials", R"({"name":")" + name + R"("})").glb();
    };
    const PropGame game("skin swap { wood crate }", {{"a.glb", named("Crate.003")}, {"b.glb", named("Wood.001")}});
    const PropResult placed =
        game.compile(room_with({{{"model", "a.glb"}}, {{"model", "b.glb"}, {"skin", "swap"}}, {{"model", "b.glb"}}}));

    EXPECT_EQ(placed.material(2), "crate");
    EXPECT_EQ(placed.material(3), "crate");
    EXPECT_EQ(placed.material(4), "b_glb/wood_001");
}

TEST(OwnMaterials, AMissingOrDamagedImageIsReportedAtTheEntity) {
    const PropGame game("", {{"a.glb", GltfFile().paint_with(R"({"uri":"gone.png"})").glb()},
                             {"b.glb", GltfFile().embed("no picture").glb()}});
    const PropResult placed = game.compile(room_with({{{"model", "a.glb"}}, {{"model", "b.glb"}}}));

    ASSERT_THAT(placed.rules(), ElementsAre("missing-image", "bad-image"));
    EXPECT_THAT(placed.diagnostics[0].message, HasSubstr("'gone.png'"));
    EXPECT_THAT(placed.diagnostics[1].message, HasSubstr("'b.glb'"));
    EXPECT_EQ(placed.diagnostics[1].entity, 3);
}

TEST(OwnMaterials, AnEnginesProcKeepsTheNamesInTheModel) {
    const PropGame game(
        "", {{"a.obj", box_model(Vec3::Zero(), Vec3::Constant(8), "oak")}, {"a.mtl", "newmtl oak\nKd 1 0 0\n"}},
        decl::DialectId::darkmod);
    const PropResult placed = game.compile(room_with({{{"model", "a.obj"}, {"inline", "1"}}}), {.emit_proc = true});

    EXPECT_THAT(placed.result.proc, HasSubstr("\"oak\""));
}

TEST(ModelSize, GltfIsInMetresUnlessTheScaleSaysHowManyUnitsAMetreIs) {
    const PropGame game("", {{"a.glb", GltfFile().glb()}});
    const PropResult placed = game.compile(room_with({{{"model", "a.glb"}},
                                                      {{"model", "a.glb"}, {"modelscale", "0.5"}},
                                                      {{"model", "a.glb"}, {"modelscale", "32"}}}));

    EXPECT_NEAR(placed.bounds(2).sizes().z(), 2 / 0.0254, 1e-3);
    EXPECT_NEAR(placed.bounds(3).sizes().z(), 1 / 0.0254, 1e-3);
    EXPECT_NEAR(placed.bounds(4).sizes().z(), 64, 1e-3);
}

TEST(ModelSize, ADescriptorTurnsItsOwnCopyOfAModelUpright) {
    const PropGame game("object lying { model crate.obj\nupAxis y\nheight 16 }");
    const PropResult placed = game.compile(room_with({{{"object", "lying"}}, {}}));

    EXPECT_THAT(placed.rules(), IsEmpty());
    EXPECT_TRUE(placed.bounds(2).isApprox(Box(Vec3(-16, -64, 0), Vec3(16, 0, 16))));
    EXPECT_TRUE(placed.bounds(3).isApprox(Box(Vec3(-8, -4, 8), Vec3(8, 4, 40))));
    for (const bmap::Mesh& mesh : placed.map.meshes) {
        EXPECT_EQ(placed.map.text(mesh.name), "crate.obj");
    }
}

TEST(LinkedFiles, AreKnownToTheDepfileTheCacheAssetsAndPreviews) {
    GltfFile file = GltfFile().paint_with(R"({"uri":"../art/c.png"})");
    const support::GameFolder game{{"bspc.cfg", "dialect = native\n"},
                                   {"maps/a.map", room_with({{{"model", "m/c.gltf"}}}).text()},
                                   {"m/c.gltf", file.json("c.bin")},
                                   {"m/c.bin", file.buffer},
                                   {"art/c.png", red_texel(30)}};
    const auto compile = [&] {
        EXPECT_EQ(game.run({"maps/a.map", "--depfile=a.d", "--cache-dir=.cache"}).status, 0);
        return bmap::read(game.read("maps/a.bmap")).map.value().objects.at(0).bounds[1][2];
    };

    EXPECT_NEAR(compile(), 2 / 0.0254, 1e-3);
    game.write("m/c.bin", file.buffer.replace(28, 4, formats::packed<float>({1})));
    EXPECT_NEAR(compile(), 1 / 0.0254, 1e-3);
    const std::string assets = game.run({"assets", "list"}).out;
    for (const char* name : {"m/c.bin", "art/c.png"}) {
        EXPECT_THAT(game.read("a.d"), HasSubstr(name));
        EXPECT_THAT(assets, HasSubstr(name));
    }
    EXPECT_THAT(assets, ::testing::Not(HasSubstr("wood")));
    const support::Outcome preview = game.run({"preview", "m/c.gltf", "-o", "p.bmap", "--no-cache"});
    EXPECT_EQ(preview.status, 0);
    EXPECT_THAT(preview.err, ::testing::Not(HasSubstr("warning")));
}

}  // namespace
}  // namespace bspc::testing

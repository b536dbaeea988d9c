#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "base/records.hpp"
#include "bspc/lighting/baking/baked_world.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/bmap_baked_light.hpp"
#include "formats/bmap_terrain.hpp"
#include "formats/image.hpp"
#include "loader/collision.hpp"
#include "surfaces/terrain/layers.hpp"
#include "surfaces/terrain/unblended.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// 150 x 100 cells, with slopes of up to about 70 degrees.
std::string crags_with(const std::string& layers) {
    return "terrain land { material floor  extent 2400 1600  cell 16  noise plain 900  octaves 2  height 0 to 1200\n" +
           layers + "}\n";
}

std::string material_under(const loader::World& world, double x, double y) {
    const loader::Trace trace = world.collision()->trace({x, y, 1400}, {x, y, -10});
    return std::string(world.map().text(world.map().collision.materials.at(trace.material).name));
}

TEST(TerrainLayers, AreChosenByHeightAndSlopeAndTheLaterCoversTheEarlier) {
    const PropGame game(crags_with("layer red { height 650 to 1200 fade 20 } layer trim { slope 40 to 90 fade 2 }"));
    const loader::World world(game.compile(outdoors(1500)).map);

    std::map<std::string, int> counts;
    std::mt19937 random(1);
    for (int i = 0; i < 3000; ++i) {
        const double x = static_cast<double>(random() % 2300) - 1150;
        const double y = static_cast<double>(random() % 1500) - 750;
        const auto height = [&](double east, double north) { return world.ground_at(x + east, y + north)->height; };
        const double rise = Vec2(height(16, 0) - height(-16, 0), height(0, 16) - height(0, -16)).norm() / 32;
        const double slope = std::atan(rise) * 180 / std::numbers::pi;
        if (std::abs(slope - 40) > 7 && std::abs(height(0, 0) - 650) > 30) {
            const std::string gentle = height(0, 0) > 650 ? "red" : "floor";
            ASSERT_EQ(material_under(world, x, y), slope > 40 ? "trim" : gentle) << x << ' ' << y;
            ++counts[material_under(world, x, y)];
        }
    }
    EXPECT_THAT(counts, ::testing::AllOf(::testing::SizeIs(3),
                                         ::testing::Each(::testing::Pair(::testing::_, ::testing::Gt(100)))));
}

TEST(TerrainLayers, BlendByAnImageAndTheirSharesAddUp) {
    const PropGame game("terrain land { material floor extent 2048 1024 cell 16 layer red { coverMap west.png } }",
                        {{"west.png", formats::write_png({2, 1, {{255, 0, 0, 255}, {0, 0, 0, 255}}})}});
    const bmap::Map map = game.compile(outdoors(1100)).map;

    ASSERT_EQ(map.terrain_tiles.size(), 2);
    for (std::uint32_t tile = 0; tile < 2; ++tile) {
        const auto shares = map.terrain_tiles[tile].shares.of(map.layer_shares);
        ASSERT_EQ(shares.size(), 2);
        for (std::uint32_t sample = 0; sample < 65 * 65; ++sample) {
            const int red = shares[1].samples.of(map.share_samples)[sample];
            ASSERT_NEAR(red, 255 * (1 - (tile * 64 + sample % 65) / 128.0), 0.51);
            ASSERT_EQ(red + shares[0].samples.of(map.share_samples)[sample], 255);
        }
    }
}

TEST(TerrainLayers, FollowRoadsStreetsAndPlotsMoreFinelyThanTheCells) {
    const decl::Library library = test_library(decl::DialectId::native, R"(terrain land {
        material floor  extent 16384 8192  cell 128
        layer wall { on roads }  layer trim { on streets }  layer wall { on plots } })");
    const PlacedTerrain terrain{.declaration = library.terrain("land").value, .layer_patterns = {{}, {}, {}}};
    const GroundWorks works{{{{-7000, -3000}, {5000, 2000}, 60}, {{0, -3000}, {900, 3000}, 50, true}},
                            {{{4000, -2000, 0}, Vec2(3, 4) / 5, {300, 200}}}};
    const HeightField field = make_heights(terrain, {});
    bmap::Map map;
    for (const TileCover& tile : cover_tiles(terrain, field, works, {})) {
        const auto first = static_cast<std::uint32_t>(map.layer_shares.size());
        map.terrain_tiles.push_back(
            {0, tile.samples_per_cell, {first, static_cast<std::uint32_t>(tile.shares.size())}});
        for (const auto& [layer, samples] : tile.shares) {
            map.layer_shares.push_back({layer, append(map.share_samples, samples, std::identity{})});
        }
    }
    bmap::Terrain grid = field.grid;
    grid.tiles = {0, 2};
    const bmap::TerrainView view(map, grid);

    std::array<int, 4> counts{};
    for (int i = 0; i < 400 * 200; ++i) {
        const Vec2 place(i % 400 * 39 - 7800, static_cast<int>(i / 400) * 39 - 3900);
        const Vec3 distances(works.roads[0].distance(place), works.roads[1].distance(place),
                             Foundation{{4000, -2000, 0}, Vec2(3, 4) / 5, {284, 184}}.distance(place) - 16);
        if (distances.cwiseAbs().minCoeff() > 12) {
            std::uint32_t layer = 3;
            for (; layer > 0 && distances[layer - 1] > 0; --layer) {
            }
            ASSERT_EQ(view.layer_at(place.x(), place.y()), layer) << place.transpose();
            ++counts[layer];
        }
    }
    EXPECT_THAT(counts, ::testing::Each(::testing::Gt(100)));
}

TEST(TerrainLayers, OneThatShowsNowhereIsAWarningAndAMissingImageAnError) {
    EXPECT_THAT(PropGame(crags_with("layer red { height 5000 to 6000 }")).compile(outdoors(1500)).rules(),
                ElementsAre("suspicious-value"));
    EXPECT_THAT(PropGame(crags_with("layer red { on roads }")).compile(outdoors(1500)).rules(), ElementsAre());
    EXPECT_THAT(PropGame(crags_with("layer red { coverMap none.png }")).compile(outdoors(1500)).rules(),
                ElementsAre("bad-terrain"));
}

TEST(TerrainLayers, InTheProcAreTheSameGroundWithoutCracksOrSmears) {
    const std::string declarations = crags_with("textureSize 100  layer trim { slope 40 to 90  textureSize 50 }");
    const TestMap map = outdoors(1500).add(hole({-170, 220, 0}, "100 100"));
    const Compiled compiled =
        compile(map, test_library(decl::DialectId::native, declarations), {.emit_bmap = false, .emit_proc = true});
    const PropResult result = PropGame(declarations).compile(map, {.emit_proc = true});
    const loader::World world(result.map);
    const std::vector<Surface>& unblended = compiled.world().grounds.unblended;

    EXPECT_THAT(result.result.proc, HasSubstr("\"trim\""));
    EXPECT_NEAR(surface_area(unblended) / surface_area(compiled.surfaces(kFloor)), 1, 1e-6);
    EXPECT_EQ(count_t_junctions(unblended), 0);
    double wrong_area = 0;
    for (const Surface& surface : unblended) {
        const std::string& material = compiled.level.source.materials[surface.material].name;
        for (const auto& [i, j, k] : surface.triangles) {
            const auto [a, b, c] = std::array{surface.vertices[i], surface.vertices[j], surface.vertices[k]};
            const Vec3 middle = (a.position + b.position + c.position) / 3;
            const double area = (b.position - a.position).cross(c.position - a.position).norm() / 2;
            const Vec2 u = (b.texture - a.texture) * (material == "trim" ? 50 : 100);
            const Vec2 v = (c.texture - a.texture) * (material == "trim" ? 50 : 100);
            // No triangle is turned further from all three axes than the side of an octahedron is.
            ASSERT_THAT((u.y() * v.x() - u.x() * v.y()) / 2 / area,
                        ::testing::AllOf(::testing::Gt(0.577), ::testing::Lt(1.001)));
            ASSERT_NEAR(world.ground_at(middle.x(), middle.y()).value().height, middle.z(), 0.002);
            wrong_area += material_under(world, middle.x(), middle.y()) != material ? area : 0;
        }
    }
    EXPECT_LT(wrong_area, 0.03 * surface_area(unblended));
}

TEST(TerrainLayers, BounceTheirOwnColourAndKeepTheLightmapWhenUnblended) {
    const decl::Library library = test_library(decl::DialectId::native, std::string(kBakingMaterials) + R"(
        terrain land { material grey  extent 2000 2000  cell 50  noise plain 900  height 0 to 40  maxError 1
                       layer red { on plots } })");
    TestMap map = outdoors(1000, {}, "heaven").set_world_key("_sunlight", "255").set_world_key("lightmap_texel", "64");
    map.add(foundation({-600, 0, 20}, "800 2000")).add_light({0, 0, 900});
    const BakedWorld world(map.text(), library, {.light = Baking::fast});
    const auto green_share = [&](double x) {
        const auto bounced = world.at({x, 0, 120}, -Vec3::UnitZ()).bounced;
        return bounced[1] / bounced[0];
    };
    EXPECT_LT(green_share(-650), 0.25);
    EXPECT_GT(green_share(650), 0.85);

    const bmap::Map plain =
        with_unblended_ground(world.map(), compile(map, library, {.emit_gltf = true, .light = Baking::none}).level);
    int red_vertices = 0;
    for (const bmap::Surface& surface : plain.areas[0].surfaces.of(plain.surfaces)) {
        if (plain.text(plain.materials[surface.material].name) != "red") {
            continue;
        }
        for (const std::uint32_t vertex : surface.vertices.indices()) {
            const auto [s, t] = plain.baked_light.coordinates[vertex];
            const bmap::Bake& bake = *bmap::bake_of(plain);
            const auto texel = static_cast<std::size_t>(t * static_cast<float>(bake.height)) * bake.width +
                               static_cast<std::size_t>(s * static_cast<float>(bake.width));
            ASSERT_GT(bmap::unpack_light(plain.baked_light.direct.at(texel))[1], 0.8);
            ++red_vertices;
        }
    }
    EXPECT_GT(red_vertices, 50);
}

TEST(TerrainLayers, HaveTheirImagesStreamedWhereTheyShow) {
    const auto image = [](std::uint8_t red) {
        return formats::write_png({256, 256, std::vector(std::size_t{256} * 256, formats::Rgba{red, 9, 9, 255})});
    };
    const PropGame game(
        "material dirt { diffusemap dirt.png }"
        "terrain land { material floor extent 2048 1024 cell 16 layer dirt { on plots textureSize 128 } }",
        {{"dirt.png", image(90)}});
    const loader::World world(game.compile(outdoors(1100).add(foundation({-800, 0, 0}, "64 64"))).map);
    const bmap::Map& map = world.map();
    const auto needs = map.chunks[world.locate({-800, 0, 50}).chunk].texture_needs.of(map.texture_needs);

    ASSERT_EQ(needs.size(), 1);
    EXPECT_THAT(std::string(map.text(map.textures[needs[0].texture].name)), HasSubstr("dirt"));
    EXPECT_LT(needs[0].level, 1);
}

}  // namespace
}  // namespace bspc::testing

// Where light goes, and where it does not.

#include <numbers>

#include "bspc/lighting/baking/baked_world.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"

namespace bspc::testing {
namespace {

/// The direct and the bounced light, summed over the six inner faces of a box.
std::array<double, 2> light_on_box(const BakedWorld& world, const Box& box) {
    std::array<double, 2> sums{};
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        for (int s = 8; s < box.sizes()[u]; s += 16) {
            for (int t = 8; t < box.sizes()[v]; t += 16) {
                Vec3 point = box.min() + s * Vec3::Unit(u) + t * Vec3::Unit(v);
                point[axis] = face % 2 == 0 ? box.min()[axis] : box.max()[axis];
                const auto [direct, bounced] = world.at(point, Vec3::Unit(axis) * (face % 2 == 0 ? 1 : -1));
                sums = {sums[0] + direct[1], sums[1] + bounced[1]};
            }
        }
    }
    return sums;
}

/// The largest difference between what two triangles' lightmaps show along an edge that they share without a crease,
/// as a share of the brightest light. `edges` counts the edges at which the lightmap is cut.
double worst_seam(const bmap::Map& map, int& edges) {
    const bmap::Bake& bake = *bmap::bake_of(map);
    const auto shown = [&](const Vec2& place) {
        const Vec2 at = place.cwiseProduct(Vec2(bake.width, bake.height)) - Vec2::Constant(0.5 - 1e-4);
        double sum = 0;
        for (const double x : {std::floor(at.x()), std::floor(at.x()) + 1}) {
            for (const double y : {std::floor(at.y()), std::floor(at.y()) + 1}) {
                const auto texel =
                    std::min(static_cast<std::size_t>(y * bake.width + x), map.baked_light.direct.size() - 1);
                sum += (1 - std::abs(at.x() - x)) * (1 - std::abs(at.y() - y)) *
                       (bmap::unpack_light(map.baked_light.direct[texel])[1] +
                        bmap::unpack_light(map.baked_light.bounced[texel])[1]);
            }
        }
        return sum;
    };
    std::map<std::array<std::array<double, 3>, 4>, std::array<Vec2, 2>> seen;
    double worst = 0;
    double brightest = 0;
    for (const bmap::Surface& surface : map.surfaces) {
        for (std::uint32_t i = 0; i < surface.indices.count && bmap::has_lightmap(map, surface); ++i) {
            const auto end = [&](std::uint32_t corner) {
                const std::uint32_t index = surface.vertices.first + map.indices[surface.indices.first + corner];
                const bmap::Vertex& vertex = map.vertices[index];
                return std::tuple(to_array(to_vector(surface.origin) + from_floats(vertex.position)),
                                  to_array((from_floats(vertex.normal) * 64).array().round()),
                                  Vec2(map.baked_light.coordinates[index][0], map.baked_light.coordinates[index][1]));
            };
            const auto [from, from_normal, start] = end(i);
            const auto [to, to_normal, finish] = end(i - i % 3 + (i + 1) % 3);
            seen[{from, from_normal, to, to_normal}] = {start, finish};
            const auto other = seen.find({to, to_normal, from, from_normal});
            if (other == seen.end()) {
                continue;
            }
            edges += other->second[1] != start || other->second[0] != finish ? 1 : 0;
            for (int step = 0; step <= 32; ++step) {
                const double own = shown(start + (finish - start) * step / 32);
                brightest = std::max(brightest, own);
                worst = std::max(
                    worst, std::abs(own - shown(other->second[1] + (other->second[0] - other->second[1]) * step / 32)));
            }
        }
    }
    return worst / brightest;
}

TEST(BakedLight, BouncesAddUpToTheDirectLightInARoomThatReflectsHalf) {
    const Box room(Vec3(0, 0, 0), Vec3(256, 192, 128));
    for (const Baking baking : {Baking::fast, Baking::full}) {
        const BakedWorld world(TestMap().add_room(room.min(), room.max(), "grey").add(doom_lamp({100, 80, 64})),
                               baking);
        const auto [direct, bounced] = light_on_box(world, room);
        EXPECT_THAT(bounced, IsAbout(direct, 0.05));
    }
}

TEST(BakedLight, ARoomThatGlowsEvenlyIsLitEvenlyAndSoIsItsAir) {
    const BakedWorld world(TestMap()
                               .add_room({0, 0, 0}, {320, 256, 192}, "panel")
                               .add({{{"classname", "info_player_start"}}, Vec3(64, 64, 64)}));
    for (const Vec3& point : {Vec3(160, 128, 0), Vec3(20, 30, 0), Vec3(300, 128, 0), Vec3(100, 100, 96)}) {
        EXPECT_THAT(world.total(point), IsAbout(1, 0.06)) << describe(point);
    }
}

TEST(BakedLight, ABounceTakesTheColourOfItsSurface) {
    const BakedWorld world(TestMap().add_room({0, 0, 0}, {256, 256, 128}, "red").add(doom_lamp({128, 128, 64})));
    const auto [direct, bounced] = world.at({64, 64, 0});
    EXPECT_EQ(direct[0], direct[1]);
    EXPECT_GT(bounced[0], 0.3 * direct[0]);
    EXPECT_EQ(bounced[1], 0);
}

TEST(BakedLight, AShadowLiesWhereTheLampAndTheSlabPutIt) {
    // The slab's upper edges are half way to the lamp, so its shadow is twice its size.
    const BakedWorld world = bake_quake(hall().add(box({32, -64, 56}, {96, 64, 64})), {}, quake_lamp({{"delay", "3"}}));
    for (const double x : {76, 128, 172}) {
        EXPECT_EQ(world.direct({x + 4, 0, 0}), 0) << x;
    }
    for (const Vec3& point : {Vec3(32, 0, 0), Vec3(208, 0, 0), Vec3(128, 144, 0), Vec3(128, -144, 0)}) {
        EXPECT_GT(world.direct(point), 0.6) << describe(point);
    }
    EXPECT_THAT(world.direct({192, 0, 0}), IsAbout(world.direct({0, 192, 0}) / 2, 0.05));
}

/// The brightest that is found on the floor, or in the air, from that x eastward.
double brightest_east_of(const BakedWorld& world, double x) {
    double brightest = 0;
    for (const double away : {0.3, 3.0, 9.0, 30.0, 100.0}) {
        for (int y = -500; y < 512; y += 37) {
            for (const double z : {0.0, 20.0, 130.0}) {
                brightest = std::max({brightest, world.total({x + away, 1.0 * y, z}),
                                      world.total({x + away, 1.0 * y, z + 20}, -Vec3::UnitX())});
            }
        }
    }
    return brightest;
}

TEST(BakedLight, NoLightEntersASealedRoomHoweverThinTheWall) {
    const std::string entities =
        quake_lamp({{"origin", "-40 0 64"}}) + entity("info_player_start", "\"origin\" \"200 0 24\"\n");
    for (const auto& [west, east] : {std::pair{0.0, 16.0}, {3.0, 4.0}, {-1.0, 1.0}}) {
        for (const char* material : {kWall, "skip"}) {
            const BakedWorld world =
                bake_quake(hall().add(box({west, -512, 0}, {east, 512, 256}, material)), {}, entities);
            EXPECT_EQ(brightest_east_of(world, east), 0) << west << material;
            EXPECT_GT(world.direct({west - 0.5, 0, 0}), 0.7) << west << material;
        }
    }
}

TEST(BakedLight, NoLightPassesUnderADetailWall) {
    for (const auto& [west, east] : {std::pair{0.0, 16.0}, {4.0, 12.0}, {-4.0, 4.0}, {-8.0, 24.0}}) {
        const BakedWorld world =
            bake_quake(hall(), {},
                       quake_lamp({{"origin", "-60 0 64"}}) +
                           entity("func_detail", brush_text(box({west, -512, 0}, {east, 512, 256}))));
        EXPECT_LT(brightest_east_of(world, east), 0.02) << west;
        if (east - west >= 16) {
            EXPECT_GT(world.direct({west - 0.5, 0, 0}), 0.6) << west;
        }
    }
}

TEST(BakedLight, AThinWallStopsLightWhereTheFloorRunsRoundItsEnd) {
    const BakedWorld world =
        bake_quake(hall().add(box({3, -512, 0}, {5, 400, 256})), {}, quake_lamp({{"origin", "-40 0 64"}}));
    EXPECT_EQ(world.direct({5.5, 0, 0}), 0);
    EXPECT_GT(world.direct({2.5, 0, 0}), 0.7);
}

TEST(BakedLight, ACupboardThatTheGridMissesHasAProbeOfItsOwn) {
    TestMap map;
    map.add_solid_around({Box(Vec3(-512, -512, 0), Vec3(0, 512, 256)), Box(Vec3(16, 4, 4), Vec3(40, 28, 28))});
    const BakedWorld world = bake_quake(map, {},
                                        quake_lamp({{"origin", "-30 0 30"}, {"_color", "1 0 0"}}) +
                                            quake_lamp({{"origin", "28 16 26"}, {"_color", "0 1 0"}}));
    const bmap::Rgb light = bmap::sample_probes(world.map(), {28, 16, 14}).value().direct[4];
    EXPECT_EQ(light[0], 0);
    EXPECT_GT(light[1], 0.5);
}

TEST(BakedLight, NoSeamShowsAcrossAnAreaportalOrBetweenMaterialsOrCharts) {
    TestMap map;
    map.add_solid_around({Box(Vec3(-256, -128, 0), Vec3(3, 128, 128)), Box(Vec3(7, -128, 0), Vec3(256, 128, 128)),
                          Box(Vec3(3, -37, 0), Vec3(7, 29, 96))});
    map.add(portal({4, -37, 0}, {6, 29, 96})).add(doom_lamp({-70, 20, 50})).add(doom_lamp({90, -60, 40}));
    map.brushes().front().back().material = "grey";
    const BakedWorld world(map);
    ASSERT_EQ(world.map().areas.size(), 2);
    int cuts = 0;
    EXPECT_LT(worst_seam(world.map(), cuts), 0.002);
    EXPECT_GT(cuts, 0);
}

TEST(BakedLight, NoSeamShowsRoundACurvedPatch) {
    const auto arch = [](int column, int row) {
        constexpr std::array<std::array<double, 2>, 5> kRing{{{-100, 0}, {-100, 100}, {0, 100}, {100, 100}, {100, 0}}};
        return Vec3(kRing[column][0], 100.0 * row - 100, kRing[column][1]);
    };
    TestMap map = hall("heaven", "grey").set_world_key("_sunlight", "200").set_world_key("_sun_mangle", "30 -50 0");
    const BakedWorld world(map.add(TestPatch{5, 3, arch, "grey"}).add(doom_lamp({0, 0, 50})));
    int cuts = 0;
    EXPECT_LT(worst_seam(world.map(), cuts), 0.02);
    EXPECT_GT(cuts, 0);
}

TEST(BakedLight, TerrainIsLitWithoutSeamsAndEachLevelOfDetailHasItsLight) {
    const PropGame game(
        std::string("terrain land { extent 4096 4096 cell 48 material wall noise plain 1500 height 0 to 500 }") +
        kBakingMaterials);
    TestMap map = outdoors(2048, {}, "heaven").set_world_key("_sunlight", "255").set_world_key("lightmap_texel", "64");
    const BakedWorld world(game.compile(map.add_light({0, 0, 900}), {.light = Baking::fast}).map);
    const bmap::Map& baked = world.map();
    int coarser = 0;
    for (const bmap::Cluster& cluster : baked.clusters) {
        coarser += cluster.coarser >= 0 && bmap::has_lightmap(baked, baked.surfaces[cluster.surface]) ? 1 : 0;
    }
    EXPECT_GT(coarser, 0);
    int cuts = 0;
    EXPECT_LT(worst_seam(baked, cuts), 0.002);
    EXPECT_GT(cuts, 0);
    const auto [height, normal] = bmap::ground_at(baked.terrains[0], baked.heights, 1500, 900).value();
    EXPECT_GT(world.direct({1500, 900, height + 2}, to_vector(normal)), 0.9);
}

TEST(BakedLight, AModelCastsAShadowAndAFenceOnlyWhereItIsNotCutOut) {
    formats::Image half{8, 8, std::vector<formats::Rgba>(64, {255, 255, 255, 255})};
    std::fill_n(half.pixels.begin(), 32, formats::Rgba{255, 255, 255, 0});
    const PropGame game(
        std::string("material fence { { blend diffusemap map half alphaTest 0.5 } }") + kBakingMaterials,
        {{"half.png", formats::write_png(half)}, {"slab.obj", box_model({-48, -48, 0}, {48, 48, 8}, "wall")}});
    TestBrush fence = box({-400, -256, 100}, {-200, 256, 101}, kNodraw);
    fence[5] = {fence[5].plane, "fence", "( ( 0.00390625 0 0 ) ( 0.00390625 0 0 ) )"};
    TestMap map = hall("heaven").set_world_key("_sunlight", "255").add(fence).add_light({0, 0, 200});
    map.add(prop({200, 0, 100}, {{"model", "slab.obj"}}))
        .add(prop({200, 300, 100}, {{"model", "slab.obj"}, {"noshadows", "1"}}));
    const BakedWorld world(game.compile(map, {.light = Baking::fast}).map);
    EXPECT_LT(world.direct({200, 0, 0}), 0.6 * world.direct({200, 300, 0}));
    const auto [dark, bright] = std::minmax({world.direct({-300, 64, 0}), world.direct({-300, -64, 0})});
    EXPECT_THAT(bright - dark, IsAbout(1, 0.1));
}

TEST(BakedLight, TheDirectionGivesWhatATiltedSurfaceWouldGet) {
    const BakedWorld world(hall("heaven", "black")
                               .set_world_key("_sunlight", "255")
                               .set_world_key("_anglescale", "1")
                               .set_world_key("_sun_mangle", "180 -45 0")
                               .add(doom_lamp({0, 0, 64}, {{"_color", "0 0 0"}})));
    const bmap::BakedLight& light = world.map().baked_light;
    // The floor and the west wall are lit alike, so any texel in full sun will do.
    const auto brightest =
        std::ranges::max_element(light.direct, {}, [](auto each) { return bmap::unpack_light(each)[0]; });
    const bmap::Vector direction = bmap::unpack_direction(light.directions[brightest - light.direct.begin()]);
    constexpr float kHalfRoot = std::numbers::sqrt2_v<float> / 2;
    EXPECT_NEAR(bmap::bumped_share(direction, {0, 0, 1}, {kHalfRoot, 0, kHalfRoot}), 2 * kHalfRoot, 0.05);
    EXPECT_NEAR(bmap::bumped_share(direction, {0, 0, 1}, {-kHalfRoot, 0, kHalfRoot}), 0, 0.05);
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "bspc/support/compiled.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"
#include "loader/collision.hpp"
#include "loader/culler.hpp"
#include "surfaces/terrain/height_field.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// 200 x 140 cells, so that the last tiles are not whole.
constexpr const char* kRough = R"(terrain land {
    material floor  extent 3200 2240  cell 16  noise ridged 1500  seed 3  height 0 to 400  maxError 1.5 })";

/// 6 x 6 tiles.
constexpr const char* kHilly = R"(terrain land {
    material floor  extent 6144 6144  cell 16  noise plain 2500  octaves 2  height 0 to 3000  maxError 4 })";

std::vector<Polygon> triangles_of(const bmap::Map& map, const bmap::Cluster& cluster) {
    const bmap::Surface& surface = map.surfaces[cluster.surface];
    std::vector<Polygon> triangles;
    if (map.text(map.materials[surface.material].name) == kFloor) {
        triangles.resize(cluster.indices.count / 3);
        for (std::size_t i = 0; i < cluster.indices.count; ++i) {
            const bmap::Vertex& vertex = map.vertices[surface.vertices.first + map.indices[cluster.indices.first + i]];
            triangles[i / 3].emplace_back(to_vector(surface.origin) + from_floats(vertex.position));
        }
    }
    return triangles;
}

/// The terrain, with each tile made coarser as many times as `steps` says.
std::vector<Polygon> mesh_of(const bmap::Map& map, const std::function<std::size_t()>& steps) {
    std::vector<Polygon> mesh;
    for (std::uint32_t index : std::set(map.chunk_clusters.begin(), map.chunk_clusters.end())) {
        for (std::size_t left = steps(); left > 0 && map.clusters[index].coarser >= 0; --left) {
            index = map.clusters[index].coarser;
        }
        std::ranges::move(triangles_of(map, map.clusters[index]), std::back_inserter(mesh));
    }
    return mesh;
}

/// The middles of the edges that no other triangle runs back along.
std::vector<Vec3> open_edges(const std::vector<Polygon>& mesh) {
    std::set<std::pair<bmap::Point, bmap::Point>> edges;
    for (const Polygon& triangle : mesh) {
        for (std::size_t i = 0; i < 3; ++i) {
            const bmap::Point from = to_array(triangle[i]);
            const bmap::Point to = to_array(triangle[(i + 1) % 3]);
            if (edges.erase({to, from}) == 0) {
                edges.emplace(from, to);
            }
        }
    }
    std::vector<Vec3> middles;
    middles.reserve(edges.size());
    for (const auto& [from, to] : edges) {
        middles.emplace_back((to_vector(from) + to_vector(to)) / 2);
    }
    return middles;
}

double height_at(const loader::World& world, double x, double y) {
    return world.ground_at(x, y).value().height;
}

TEST(Terrain, KeepsToItsErrorAndIsTheGroundThatTheLoaderGives) {
    const loader::World world(PropGame(kRough).compile(outdoors(2000)).map);
    const HeightField exact =
        make_heights({.declaration = test_library(decl::DialectId::native, kRough).terrain("land").value,
                      .pattern = {.noise = decl::Noise{decl::Noise::Kind::ridged, 1500}, .seed = 3}},
                     {});
    const std::vector<Polygon> mesh = mesh_of(world.map(), [] { return 0; });

    double worst = 0;
    for (int i = 0; i < 201 * 141; ++i) {
        const Vec3 point = exact.position_of({i % 201, i / 201});
        worst = std::max(worst, std::abs(height_at(world, point.x(), point.y()) - point.z()));
    }
    EXPECT_THAT(worst, ::testing::AllOf(::testing::Gt(1.4), ::testing::Le(1.501)));
    EXPECT_LT(mesh.size(), 2 * 200 * 140 * 4 / 5);
    for (const Polygon& triangle : mesh) {
        const Vec3 point = 0.6 * triangle[0] + 0.3 * triangle[1] + 0.1 * triangle[2];
        ASSERT_NEAR(height_at(world, point.x(), point.y()), point.z(), 0.002);
    }
    EXPECT_FALSE(world.ground_at(1601, 0));
}

TEST(Terrain, HasNoCracksAtAnyMixOfLevelsOrWhereAPortalCutsIt) {
    TestMap map = outdoors(2000);
    // The hut stands across the corner of four tiles.
    const bmap::Map compiled = PropGame(kRough).compile(add_hut(map, -677, -199, 600)).map;
    ASSERT_EQ(compiled.areas.size(), 2);
    ASSERT_GT(std::ranges::count_if(compiled.clusters, [](const bmap::Cluster& c) { return c.coarser >= 0; }), 8);

    const Box hut(Vec3(-677, -215, 0), Vec3(-461, 17, 600));
    const Box within_walls(Vec3(-700, -198.9, 0), Vec3(-477.1, 0.9, 600));
    std::mt19937 random(1);
    for (int mix = 0; mix < 3; ++mix) {
        for (const Vec3& middle : open_edges(mesh_of(compiled, [&] { return random() % 4; }))) {
            const bool is_at_wall = padded(hut, 0.1).contains(middle) && !within_walls.contains(middle);
            ASSERT_TRUE(std::abs(middle.x()) == 1600 || std::abs(middle.y()) == 1120 || is_at_wall)
                << middle.transpose();
        }
    }
}

TEST(Terrain, HasNoCracksRoundItsHolesWhichAreTheSameAtEveryLevel) {
    // The first lies across the corner of four tiles, and the second is turned.
    const loader::World world(
        PropGame(kRough)
            .compile(outdoors(2000).add(hole({-570, -90, 0}, "200 120")).add(hole({800, 400, 0}, "500 90", "30")))
            .map);
    const auto is_at_rim = [&](const Vec3& point) {
        const auto has_ground = [&](double x, double y) {
            return world.ground_at(point.x() + x, point.y() + y).has_value();
        };
        return has_ground(1, 0) != has_ground(-1, 0) || has_ground(0, 1) != has_ground(0, -1);
    };
    std::mt19937 random(1);
    for (int mix = 0; mix < 4; ++mix) {
        const std::vector<Polygon> mesh = mesh_of(world.map(), [&] { return mix == 0 ? 3 : random() % 4; });
        double covered = 0;
        for (const Polygon& triangle : mesh) {
            covered += (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).z() / 2;
        }
        int cells = 0;
        for (int cell = 0; cell < 200 * 140; ++cell) {
            const int row = cell / 200;
            cells += world.ground_at(cell % 200 * 16 - 1592, row * 16 - 1112) ? 1 : 0;
        }
        EXPECT_NEAR(cells * 256, 3200 * 2240 - 200 * 120 - 500 * 90, 3000);
        EXPECT_EQ(covered, cells * 256);
        for (const Vec3& middle : open_edges(mesh)) {
            ASSERT_TRUE(is_at_rim(middle)) << middle.transpose();
        }
    }
}

TEST(Terrain, LetsTracesThroughTheHolesOfEntitiesAndOfAnImage) {
    const formats::Rgba white{255, 255, 255, 255};
    const PropGame game("terrain land { material floor extent 640 640 cell 32 height 100 holeMap h.png }",
                        {{"h.png", formats::write_png({2, 2, {{0, 0, 0, 255}, white, white, white}})}});
    const loader::World world(game.compile(outdoors(400).add(hole({128, -128, 0}, "128 64"))).map);
    const auto lands_at = [&](double x, double y, const loader::Shape& shape = {}) {
        return world.collision()->trace({x, y, 300}, {x, y, -200}, shape).end[2];
    };

    EXPECT_NEAR(lands_at(191, -97), -64, 0.1);
    EXPECT_NEAR(lands_at(193, -97), 100, 0.1);
    EXPECT_NEAR(lands_at(128, -128, loader::Shape::box({31, 31, 10})), -54, 0.1);
    EXPECT_NEAR(lands_at(128, -128, loader::Shape::box({33, 33, 10})), 110, 0.1);
    EXPECT_NEAR(lands_at(-300, 300), -64, 0.1);
    EXPECT_NEAR(lands_at(300, 300), 100, 0.1);
    EXPECT_FALSE(world.ground_at(191, -97));
    EXPECT_FALSE(world.ground_at(-300, 300));
    EXPECT_TRUE(world.ground_at(193, -97));
}

TEST(Terrain, IsCarvedAtPortalsAndPassesVerify) {
    TestMap map = outdoors(2000);
    add_hut(map, -677, -199, 600).add(foundation({-577, -99, 100}, "300 300"));
    const Compiled compiled = compile(map, test_library(decl::DialectId::native, kRough));
    support::GameFolder game({{"a.bmap", PropGame(kRough).compile(map).result.bmap}});

    std::vector<Surface> inside = compiled.surfaces(kFloor);
    std::erase_if(inside, [&](const Surface& surface) { return surface.area != compiled.area_at({-577, -99, 200}); });
    EXPECT_GE(surface_area(inside), 196 * 200 - 1e-6);
    EXPECT_EQ(count_triangles_spanning_areas(compiled.world()), 0);
    EXPECT_EQ(count_bad_vertices(compiled.surfaces(kFloor)), 0);
    EXPECT_EQ(game.run({"verify", "a.bmap"}).status, 0) << game.run({"verify", "a.bmap"}).err;
}

TEST(Terrain, IsLevelUnderAFoundationAndUnchangedFarFromIt) {
    const PropGame game(kRough);
    const loader::World bare(game.compile(outdoors(2000)).map);
    const loader::World built(game.compile(outdoors(2000).add(foundation({100, 50, 700}, "600 100", "90"))).map);

    for (const auto& [x, y] : {std::pair{100, 50}, {51, -249}, {149, 349}}) {
        EXPECT_NEAR(height_at(built, x, y), 700, 1e-3);
    }
    EXPECT_LT(height_at(built, 350, 50), 600);
    EXPECT_NEAR(height_at(built, 500, 50), height_at(bare, 500, 50), 3);
}

TEST(Terrain, TakesItsHeightsFromAnImageWithNorthAtTheTop) {
    const formats::Image image{2, 2, {{255, 0, 0, 255}, {51, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}}};
    const PropGame game(
        "terrain land { material floor extent 64 64 cell 8 heightMap h.png height 10 to 60 maxError 0 }",
        {{"h.png", formats::write_png(image)}});
    const loader::World world(game.compile(outdoors(200)).map);

    EXPECT_NEAR(height_at(world, -32, 32), 60, 1e-4);
    EXPECT_NEAR(height_at(world, 32, 32), 20, 1e-4);
    EXPECT_NEAR(height_at(world, 0, 0), 25, 1e-4);
}

TEST(Terrain, IsTheSameOnAnyNumberOfThreadsAndIsInTheProc) {
    const PropGame game(std::string(kRough) +
                        " object o { model crate.obj } scatter s { object o density 50 spacing 90 }");
    const TestMap map = outdoors(2000, {{"scatter", "s"}});
    const CompileResult one = game.compile(map, {.emit_proc = true, .threads = 1}).result;

    EXPECT_TRUE(one.bmap == game.compile(map, {.threads = 5}).result.bmap);
    EXPECT_THAT(one.proc, HasSubstr("\"floor\""));
}

TEST(Terrain, HillsHideChunksButNoSightLineIsMissed) {
    const loader::World world(PropGame(kHilly).compile(outdoors(3072)).map);
    std::mt19937 random(1);
    const auto anywhere = [&] {
        const auto coordinate = [&] { return static_cast<double>(random() % 6000) - 3000; };
        const double x = coordinate();
        const double y = coordinate();
        const double ground = height_at(world, x, y);
        // The top of a chunk is where it sees the most.
        const double top = world.map().chunks[world.locate({x, y, ground + 1}).chunk].bounds[1][2];
        return Vec3(x, y, random() % 2 == 0 ? ground + 1 : top - 0.01);
    };
    int hidden = 0;
    for (int line = 0; line < 20'000; ++line) {
        const Vec3 from = anywhere();
        const Vec3 to = anywhere();
        if (!world.may_see(world.locate(to_array(from)).chunk, world.locate(to_array(to)).chunk)) {
            ++hidden;
            ASSERT_TRUE(std::ranges::any_of(std::views::iota(0, 1000), [&](int step) {
                const Vec3 point = from + (to - from) * step / 1000;
                return point.z() < height_at(world, point.x(), point.y());
            }));
        }
    }
    EXPECT_GT(hidden, 200);
}

TEST(Terrain, NoSightLineThroughAHoleIsMissed) {
    const PropGame game(kHilly);
    const std::array<Vec2, 3> mouths{{{-1500, 900}, {400, -1700}, {1800, 1500}}};
    TestMap map = outdoors(3072);
    const loader::World closed(game.compile(map).map);
    for (const Vec2& mouth : mouths) {
        map.add(hole({mouth.x(), mouth.y(), 0}, "128 128"));
    }
    const PropResult opened = game.compile(map);
    const loader::World world(opened.map);
    const auto sees = [](const loader::World& own, const Vec3& eye, const Vec3& point) {
        return own.may_see(own.locate(to_array(eye)).chunk, own.locate(to_array(point)).chunk);
    };
    std::mt19937 random(1);
    const auto near_to = [&](const Vec2& middle, unsigned reach) {
        const auto offset = [&] { return static_cast<double>(random() % (std::uint64_t{2} * reach)) - reach; };
        const bmap::Point place{middle.x() + offset(), middle.y() + offset(), 0};
        return Vec3(place[0], place[1], height_at(closed, place[0], place[1]));
    };
    int hidden_if_closed = 0;
    int still_hidden = 0;
    for (int line = 0; line < 6000; ++line) {
        const Vec3 eye = near_to({0, 0}, 3000) + Vec3(0, 0, 1 + static_cast<double>(random() % 120));
        const Vec3 way = (near_to(mouths[line % 3], 60) - eye).normalized();
        const Vec3 end = to_vector(world.collision()->trace(to_array(eye), to_array(Vec3(eye + 9000 * way))).end);
        for (int step = 1; step < 16; ++step) {
            const Vec3 point = eye + (end - eye) * step / 16;
            ASSERT_TRUE(sees(world, eye, point)) << eye.transpose() << " to " << point.transpose();
            hidden_if_closed += sees(closed, eye, point) ? 0 : 1;
        }
        still_hidden += sees(world, eye, near_to({0, 0}, 3000)) ? 0 : 1;
    }
    EXPECT_GT(hidden_if_closed, 20);
    EXPECT_GT(still_hidden, 20);
    const support::GameFolder folder({{"a.bmap", opened.result.bmap}});
    EXPECT_EQ(folder.run({"verify", "a.bmap", "--rays=2000"}).status, 0);
}

TEST(Terrain, HillsHideNothingFromAnEyeUnderTheGround) {
    const PropResult compiled = PropGame(kHilly).compile(outdoors(3072));
    const loader::World world(compiled.map);
    std::string questions;
    for (const bmap::Chunk& from : compiled.map.chunks) {
        for (const bmap::Chunk& to : compiled.map.chunks) {
            const auto under = [&](const bmap::Chunk& chunk) {
                return bmap::Point{chunk.point[0], chunk.point[1],
                                   height_at(world, chunk.point[0], chunk.point[1]) - 2};
            };
            if (!world.may_see(world.locate(under(from)).chunk, world.locate(under(to)).chunk)) {
                EXPECT_FALSE(world.has_visibility_at(under(from)));
                for (const bmap::Point& point : {under(from), under(to)}) {
                    questions += std::to_string(point[0]) + ' ' + std::to_string(point[1]) + ' ' +
                                 std::to_string(point[2]) + ' ';
                }
                questions += '\n';
            }
        }
    }
    const support::GameFolder folder({{"a.bmap", compiled.result.bmap}});
    const std::string answers = folder.run({"query", "a.bmap"}, questions).out;

    EXPECT_THAT(answers, ::testing::HasSubstr("true"));
    EXPECT_THAT(answers, ::testing::Not(::testing::HasSubstr("false")));
}

TEST(Terrain, FarTilesAreCoarserAndThoseBeyondTheFarDistanceAreLeftOutButForTheSky) {
    const PropGame game(
        "terrain land { material floor extent 6144 6144 cell 16 noise plain 2500 height 0 to 300 maxError 1 }"
        "material sky { { map _white texGen skybox } }");
    const loader::World world(game.compile(outdoors(3072, {}, "sky").set_world_key("far_distance", "4000")).map);
    const bmap::Map& map = world.map();
    const Vec3 eye(-3000, 0, 300);
    loader::Culler culler(world);

    std::size_t sky = 0;
    std::size_t coarse = 0;
    for (const std::uint32_t index : culler.cull(loader::View::looking(to_array(eye), 0, 0, 90, 1)).clusters) {
        const bmap::Cluster& cluster = map.clusters[index];
        const Vec3 origin = to_vector(map.surfaces[cluster.surface].origin);
        const double distance =
            Box(from_floats(cluster.bounds[0]), from_floats(cluster.bounds[1])).exteriorDistance(Vec3(eye - origin));
        sky += triangles_of(map, cluster).empty() ? cluster.indices.count / 3 : 0;
        coarse += cluster.distance > 0 ? 1 : 0;
        EXPECT_LT(distance, 4020);
        EXPECT_GE(distance, cluster.distance);
    }
    EXPECT_EQ(sky, 12);
    EXPECT_GT(coarse, 0);
    EXPECT_FALSE(world.may_see(world.locate(to_array(eye)).chunk, world.locate({3000, 0, 300}).chunk));
}

TEST(Terrain, TheSkyOfAnAreaBeyondTheFarDistanceStillShows) {
    const PropGame game(
        "terrain land { material floor extent 6144 6144 cell 16 } material sky { { map _white texGen skybox } }");
    TestMap map = outdoors(3072, {}, "sky").add(portal({2048, -3072, -64}, {2056, 3072, 3072}));
    const loader::World world(game.compile(map.set_world_key("far_distance", "1000")).map);
    const bmap::Range far = world.map().areas[world.locate({3000, 0, 9}).area].surfaces;
    loader::Culler culler(world);

    EXPECT_EQ(std::ranges::count_if(
                  culler.cull(loader::View::looking({-3000, 0, 64}, 0, 0, 90, 1)).clusters,
                  [&](std::uint32_t cluster) { return world.map().clusters[cluster].surface - far.first < far.count; }),
              1);
}

TEST(Terrain, ASecondOneOutdoorsAddsNoChunks) {
    const PropGame game(kRough);
    TestMap map = outdoors(6000);
    const std::size_t alone = game.compile(map).map.chunks.size();
    const bmap::Map both =
        game.compile(map.add(TestEntity{{{"classname", "misc_terrain"}, {"terrain", "land"}}, Vec3(3200, 0, 0)})).map;

    EXPECT_EQ(both.chunks.size(), alone);
    EXPECT_GT(loader::World(both).ground_at(4000, 0).value_or(bmap::GroundPoint{}).height, 0);
}

TEST(Terrain, WhatHasNoEffectIsAWarning) {
    const PropGame game(
        "terrain land { material floor extent 90 90 } object o { model crate.obj }"
        "scatter s { object o density 9000 height 50 to 60 }");

    EXPECT_THAT(game.compile(outdoors(100, {{"scatter", "s"}})).rules(), ElementsAre("suspicious-value"));
    EXPECT_THAT(game.compile(outdoors(100, {{"angle", "45"}})).rules(), ElementsAre("invalid-key"));
    EXPECT_THAT(game.compile(outdoors(100).add(foundation({80, 80, 0}, "8 8"))).rules(),
                ElementsAre("suspicious-value"));
    EXPECT_THAT(game.compile(outdoors(100).add(hole({30, 30, 0}, "8 8"))).rules(), ElementsAre("suspicious-value"));
    EXPECT_THAT(game.compile(outdoors(100).add(hole({0, 0, 0}, "8"))).rules(), ::testing::Contains("invalid-key"));
    EXPECT_THAT(game.compile(outdoors(100).add(hole({0, 0, 0}, "90 90"))).rules(), ElementsAre());
    EXPECT_THAT(game.compile(outdoors(100, {{"scatter", "s t"}}), {.emit_bmap = false}).rules(),
                ElementsAre("bad-terrain"));
}

TEST(Terrain, WhatCannotBeBuiltIsAnErrorAtItsEntity) {
    const std::vector<std::pair<std::string, std::string>> faults = {
        {"terrain lands { material floor extent 9 9 }", "did you mean 'lands'"},
        {"terrain land { material floor extent 500000 9 cell 1 }", "has an error"},
        {"terrain land { material floor extent 9 9 height 0 to 1 heightMap none.png }", "not in the game folders"},
        {"terrain land { material floor extent 9 9 } ", "the scatter 's' is not declared"},
        {"terrain land { material floor extent 9000 9000 } scatter s { object o density 1e12 }", "lower a density"},
    };
    for (const auto& [declarations, message] : faults) {
        const PropResult result = PropGame(declarations).compile(outdoors(100, {{"scatter", "s"}}));

        EXPECT_FALSE(result.result.succeeded);
        EXPECT_EQ(result.diagnostics.at(0).rule, "bad-terrain");
        EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr(message));
    }
    EXPECT_THAT(PropGame("terrain land { material floor extent 9 9 height 500 }").compile(outdoors(100)).rules(),
                ElementsAre("terrain-buried"));
}

}  // namespace
}  // namespace bspc::testing

#include <DetourNavMeshQuery.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "bspc/support/outdoors.hpp"
#include "formats/bmap_navigation.hpp"
#include "loader/collision.hpp"
#include "runtime_loader/navigation/walk.hpp"
#include "support/allocations.hpp"

namespace bspc::testing {
namespace {

using enum navigation::Path::Outcome;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Optional;

/// Solid, but it does not seal.
constexpr const char* kInvisibleWall = "textures/common/nodrawsolid";

TestMap with_in_doorway(const std::string& material, double bottom = 0, double top = 96) {
    return two_rooms().add(box({0, -32, bottom}, {16, 32, top}, material));
}

TEST(Paths, GoThroughTheDoorwayARadiusFromItsFrame) {
    Walk walk(two_rooms());

    EXPECT_THAT(walk.finder.find_path(kWestRoom, kEastRoom).points,
                ElementsAre(ElementsAre(-128, 96, 0), ElementsAre(DoubleNear(-6, 6), DoubleNear(17, 3), 0),
                            ElementsAre(DoubleNear(22, 6), DoubleNear(17, 3), 0), ElementsAre(128, 96, 0)));
}

TEST(Paths, AreStraightAcrossOpenGroundAndItsTiles) {
    Walk walk(TestMap().add_room({-1500, -1500, 0}, {1500, 1500, 128}).add_light({0, 0, 64}));

    EXPECT_GE(walk.mesh.record().tiles.count, 36);
    EXPECT_THAT(walk.finder.find_path({-1400, -900, 0}, {1300, 555, 0}).points,
                ElementsAre(ElementsAre(-1400, -900, 0), ElementsAre(1300, 555, 0)));
    EXPECT_EQ(walk.finder.find_path({5, 5, 0}, {5, 5, 0}).points.size(), 2);
}

TEST(Paths, FitTheAgent) {
    const std::string agents = R"(
        agent wide { radius 36 height 56 }  agent snug { radius 24 height 56 }
        agent tall { radius 16 height 100 }  agent nimble { radius 16 height 56 step 32 })";

    EXPECT_FALSE(Walk(two_rooms(), "wide", agents).reaches());
    EXPECT_TRUE(Walk(two_rooms(), "snug", agents).reaches());
    EXPECT_FALSE(Walk(two_rooms(), "tall", agents).reaches());
    EXPECT_TRUE(Walk(with_in_doorway(kWall, 60)).reaches());
    EXPECT_FALSE(Walk(with_in_doorway(kWall, 54)).reaches());
    EXPECT_TRUE(Walk(with_in_doorway(kWall, 0, 18)).reaches());
    EXPECT_FALSE(Walk(with_in_doorway(kWall, 0, 20)).reaches());
    EXPECT_TRUE(Walk(with_in_doorway(kWall, 0, 30), "nimble", agents).reaches());
}

TEST(Paths, ClimbRampsUpToTheAgentsSlope) {
    const auto climbs = [](double run, const std::string& agent) {
        TestBrush ramp = box({-run, -128, 0}, {256, 128, 128});
        const Vec3 normal = Vec3(-128, 0, run).normalized();
        ramp[0].plane = {normal, -normal.dot(Vec3(-run, 0, 0))};
        const TestMap map = TestMap().add_room({-512, -128, 0}, {256, 128, 256}).add(ramp).add_light({0, 0, 200});
        return Walk(map, agent, "agent cart { radius 48 height 56 slope 30 }").reaches({-440, 0, 0}, {128, 0, 128});
    };

    EXPECT_TRUE(climbs(128, "player"));
    EXPECT_FALSE(climbs(112, "player"));
    EXPECT_TRUE(climbs(230, "cart"));
    EXPECT_FALSE(climbs(200, "cart"));
}

TEST(Paths, StopAtTheAgentsOwnClipAndAtLava) {
    const std::string ogre = "agent ogre { radius 16 height 56 }";

    EXPECT_FALSE(Walk(with_in_doorway("textures/common/player_clip")).reaches());
    EXPECT_TRUE(Walk(with_in_doorway("textures/common/player_clip"), "ogre", ogre).reaches());
    EXPECT_TRUE(Walk(with_in_doorway("textures/common/monster_clip")).reaches());
    EXPECT_FALSE(Walk(with_in_doorway("textures/common/monster_clip"), "ogre", ogre).reaches());
    EXPECT_TRUE(Walk(with_in_doorway("textures/common/watercaulk", 0, 8)).reaches());
    EXPECT_FALSE(Walk(with_in_doorway("textures/common/lavacaulk", 0, 8)).reaches());
}

TEST(Paths, SayWhyThereIsNone) {
    Walk walk(with_in_doorway(kInvisibleWall));
    const navigation::Path path = walk.finder.find_path(kWestRoom, kEastRoom);

    ASSERT_EQ(path.outcome, cut_off);
    EXPECT_THAT(path.points.back(), ElementsAre(-16, DoubleNear(96, 1), 0));
    EXPECT_EQ(walk.finder.find_path({-128, 0, -64}, kEastRoom).outcome, no_floor_at_start);
    for (const double far : {1e4, 1e14, 1e300, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_EQ(walk.finder.find_path(kWestRoom, {far, 0, 0}).outcome, no_floor_at_goal);
    }
}

TEST(Floors, AreNeitherInsideSolidsNorOnTheRoof) {
    TestMap map =
        TestMap().add_solid_around({{Vec3(0, 0, 0), Vec3(256, 256, 128)}, {Vec3(300, 0, 0), Vec3(400, 256, 512)}});
    map.add(box({64, 64, -8}, {192, 192, 136}, kInvisibleWall)).add_light({32, 32, 64}).add_light({350, 32, 64});
    const Walk walk(map);

    EXPECT_THAT(walk.finder.nearest({128, 100, 0}, 100), Optional(ElementsAre(128, 48, 0)));
    EXPECT_EQ(walk.finder.nearest({128, 100, 0}, 50), std::nullopt);
    EXPECT_THAT(walk.finder.nearest({32, 128, 1e6}, 1e9), Optional(ElementsAre(::testing::_, ::testing::_, 0)));
}

TEST(Floors, AnEyeUnderABalconyIsOnTheFloorBelow) {
    const Walk walk(
        TestMap().add_room({0, 0, 0}, {256, 256, 256}).add(box({0, 0, 72}, {128, 256, 80})).add_light({200, 9, 9}));

    EXPECT_THAT(walk.finder.floor_at({64, 128, 52}), Optional(ElementsAre(64, 128, 0)));
    EXPECT_THAT(walk.finder.floor_at({64, 128, 104}), Optional(ElementsAre(64, 128, 80)));
    EXPECT_THAT(walk.finder.floor_at({1, 128, 24}), Optional(ElementsAre(16, 128, 0)));
}

TEST(Doors, CloseAndOpenAtRunTime) {
    Walk walk(two_rooms().add(door("inner")).add(door("outer")));

    EXPECT_THAT(walk.mesh.doors(), ElementsAre(2, 3));
    EXPECT_TRUE(walk.reaches());
    for (const std::uint32_t entity : {2, 2, 3, 99}) {
        walk.mesh.set_open(entity, false);
    }
    EXPECT_FALSE(walk.reaches());
    EXPECT_FALSE(walk.reaches({-200, 0, 0}, {200, 0, 0}));
    EXPECT_TRUE(walk.reaches({-4, 0, 0}, kWestRoom)) << "one who stands at a closed door can walk away";
    walk.mesh.set_open(2, true);
    EXPECT_FALSE(walk.reaches());
    walk.mesh.set_open(3, true);
    EXPECT_TRUE(walk.reaches());
}

TEST(Doors, AreKnownByClassOrByKey) {
    const auto doors_and_way = [](const Keys& keys) {
        Walk walk(two_rooms().add(door("it", keys)), "player", R"(entityDef gate { "spawnclass" "idDoor" })");
        return std::pair(static_cast<int>(walk.mesh.doors().size()), walk.reaches());
    };

    EXPECT_EQ(doors_and_way({{"classname", "func_door_secret"}}), std::pair(1, true));
    EXPECT_EQ(doors_and_way({{"classname", "gate"}}), std::pair(1, true));
    EXPECT_EQ(doors_and_way({{"classname", "func_wall"}}), std::pair(0, false));
    EXPECT_EQ(doors_and_way({{"classname", "func_breakable"}, {"obstacle", "door"}}), std::pair(1, true));
    EXPECT_EQ(doors_and_way({{"classname", "func_wall"}, {"obstacle", "none"}}), std::pair(0, true));
    EXPECT_EQ(doors_and_way({{"classname", "func_door"}, {"obstacle", "fixed"}}), std::pair(0, false));
}

TEST(Doors, OneThatLiesFlatIsAFloor) {
    TestMap map = TestMap().add_room({-256, -64, -128}, {256, 64, 128}).add_light({0, 0, 64});
    map.add(box({-256, -64, -128}, {-64, 64, 0})).add(box({64, -64, -128}, {256, 64, 0}));
    EXPECT_FALSE(Walk(map).reaches({-128, 0, 0}, {128, 0, 0}));

    TestEntity bridge = door();
    bridge.brushes = {box({-64, -64, -8}, {64, 64, 0})};
    Walk walk(map.add(bridge));
    EXPECT_TRUE(walk.reaches({-128, 0, 0}, {128, 0, 0}));
    EXPECT_THAT(walk.mesh.doors(), IsEmpty());
}

TEST(Paths, GoRoundObjectsThatStandStill) {
    const auto reaches = [](const std::string& statements) {
        return Walk(two_rooms().add(prop({8, 0, 0}, {{"object", "crate"}, {"angle", "90"}, {"modelscale", "3"}})),
                    "player", "object crate { model crate.obj " + statements + " }")
            .reaches();
    };

    EXPECT_FALSE(reaches("collision box"));
    EXPECT_FALSE(reaches("collision mesh"));
    EXPECT_TRUE(reaches("collision none"));
    EXPECT_TRUE(reaches("collision box mobile"));
}

TEST(Paths, AreTheSameFarFromTheOrigin) {
    const Vec3 shift(200'192, -200'192, 100'000);
    Walk near(two_rooms());
    Walk far(two_rooms().move(Eigen::Isometry3d(Eigen::Translation3d(shift))));
    const navigation::Path expected = near.finder.find_path(kWestRoom, kEastRoom);
    const navigation::Path path =
        far.finder.find_path(to_array(to_vector(kWestRoom) + shift), to_array(to_vector(kEastRoom) + shift));

    ASSERT_EQ(path.points.size(), expected.points.size());
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        EXPECT_EQ(to_vector(path.points[i]) - shift, to_vector(expected.points[i]));
    }
}

TEST(Paths, FollowTerrainAndNotTheFloorUnderIt) {
    TestMap map = outdoors(1024).add_light({0, 0, 900});
    map.add(box({600, -900, 32}, {900, -600, 48}));
    Walk walk(map, "player",
              "terrain land { extent 2048 2048\n cell 16\n material wall\n noise plain 1024\n octaves 2\n height 100 "
              "to 300 }");
    const loader::World world(walk.map);
    const auto ground = [&](double x, double y) { return bmap::Point{x, y, world.ground_at(x, y).value().height}; };
    const navigation::Path path = walk.finder.find_path(ground(-900, -800), ground(900, 700));

    ASSERT_TRUE(path);
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Vec3 middle = (to_vector(path.points[i - 1]) + to_vector(path.points[i])) / 2;
        EXPECT_NEAR(middle.z(), ground(middle.x(), middle.y())[2], 18);
    }
    EXPECT_EQ(walk.finder.nearest({-256, 256, -64}, 100), std::nullopt);
    EXPECT_THAT(walk.finder.floor_at({750, -750, -40}), Optional(ElementsAre(750, -750, -64))) << "a cellar";
}

TEST(Paths, GoRoundAHoleInTerrainAndDownARampInIt) {
    const std::string land = "terrain land { extent 2048 2048\n cell 16\n material wall\n height 100 }";
    TestMap map = outdoors(1024).add_light({0, 0, 900}).add(hole({0, 0, 0}, "512 256"));
    Walk open(map, "player", land);
    const navigation::Path round = open.finder.find_path({-400, 0, 100}, {400, 0, 100});

    ASSERT_TRUE(round);
    EXPECT_GE(std::abs(round.points[1][1]), 128);
    EXPECT_FALSE(open.reaches({-400, 0, 100}, {200, 0, -64}));

    TestBrush ramp = box({-256, -128, -64}, {128, 128, 100});
    const Vec3 normal = Vec3(164, 0, 384).normalized();
    ramp[1].plane = {normal, -normal.dot(Vec3(128, 0, -64))};
    ramp.erase(ramp.begin() + 5);
    EXPECT_TRUE(Walk(map.add(ramp), "player", land).reaches({-400, 0, 100}, {200, 0, -64}));
}

/// The promise, on the demo levels: all along a path there is floor within a step, and room for the agent less a cell
/// and a half above that step.
TEST(Paths, KeepToTheFloorAndClearOfWalls) {
    const support::GameFolder folder;
    for (const std::string name : {"cloister", "two_rooms"}) {
        const std::string source = BSPC_DEMO_FOLDER "/maps/" + name + ".map";
        ASSERT_EQ(folder.run({source, "-o", "a.bmap", "--agents=player", "--vis=none", "--no-cache"}).status, 0);
        EXPECT_EQ(folder.run({"verify", "a.bmap", "--rays=0"}).status, 0);
        Walk walk(bmap::read(folder.read("a.bmap")).map.value());
        loader::World world(walk.map);
        for (std::uint32_t instance = walk.map.pools.back().instances.first; instance < walk.map.instances.size();
             ++instance) {
            world.remove({instance});
        }
        std::mt19937 random(1);
        const auto anywhere = [&] {
            return walk.finder.nearest(walk.map.chunks[random() % walk.map.chunks.size()].point, 1e4).value();
        };
        int legs = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const bmap::Point start = anywhere();
            const std::span<const bmap::Point> points = walk.finder.find_path(start, anywhere()).points;
            for (std::size_t i = 1; i < points.size(); ++i, ++legs) {
                const auto above = [&](const Vec3& point, double z) { return to_array(point + Vec3(0, 0, z)); };
                const Vec3 from = to_vector(points[i - 1]);
                const Vec3 to = to_vector(points[i]);
                const loader::Filter filter{loader::kStopsPlayers};
                EXPECT_FALSE(world.collision()
                                 ->trace(above(from, 37), above(to, 37), loader::Shape::capsule(10, 10), filter)
                                 .hit())
                    << name << ": " << from.transpose() << " to " << to.transpose();
                EXPECT_TRUE(
                    world.collision()->trace(above((from + to) / 2, 18), above((from + to) / 2, -18), {}, filter).hit())
                    << name << ": " << from.transpose() << " to " << to.transpose();
            }
        }
        EXPECT_GE(legs, 100) << name;
    }
}

TEST(Paths, ASecondSearchAllocatesNothing) {
    Walk walk(two_rooms());
    ASSERT_TRUE(walk.reaches());
    const std::size_t before = support::allocations();
    const bool reached = walk.reaches();

    EXPECT_EQ(support::allocations(), before);
    EXPECT_TRUE(reached);
}

TEST(RawTiles, MakeAGamesOwnDetourMesh) {
    const Walk walk(two_rooms());
    const bmap::NavigationMesh& record = walk.mesh.record();
    const auto size = static_cast<float>(bmap::tile_size(record));
    const dtNavMeshParams parameters{{}, size, size, 16, 256};
    std::vector<std::vector<unsigned char>> tiles;
    dtNavMesh own;
    ASSERT_TRUE(dtStatusSucceed(own.init(&parameters)));
    for (const bmap::NavigationTile& tile : record.tiles.of(walk.map.navigation.tiles)) {
        std::vector<unsigned char>& bytes = tiles.emplace_back(navigation::detour_tile(walk.map, record, tile));
        ASSERT_TRUE(dtStatusSucceed(own.addTile(bytes.data(), static_cast<int>(bytes.size()), 0, 0, nullptr)));
    }
    dtNavMeshQuery query;
    query.init(&own, 64);
    const dtQueryFilter filter;
    const navigation::DetourPoint reach{32, 32, 32};
    dtPolyRef polygon = 0;
    navigation::DetourPoint nearest{};
    query.findNearestPoly(walk.mesh.to_detour(kEastRoom).data(), reach.data(), &filter, &polygon, nearest.data());

    EXPECT_THAT(walk.mesh.from_detour(nearest), ElementsAre(128, 96, 0));
}

}  // namespace
}  // namespace bspc::testing

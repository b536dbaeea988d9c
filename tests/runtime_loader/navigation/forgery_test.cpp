// Navigation sections that no compile wrote.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "formats/bmap_navigation.hpp"
#include "runtime_loader/navigation/walk.hpp"

namespace bspc::testing {
namespace {

using Forgery = std::pair<void (*)(bmap::Navigation&), const char*>;

bmap::Map forged(void (*forge)(bmap::Navigation&)) {
    static const bmap::Map sound = Walk(two_rooms().add(door())).map;
    bmap::Map map = sound;
    forge(map.navigation);
    return map;
}

TEST(ForgedMeshes, AreRefusedIfDetourCouldNotTrustThem) {
    const std::vector<Forgery> forgeries = {
        {[](auto& n) { n.meshes.resize(17); }, "more navigation meshes than the limit"},
        {[](auto& n) { n.meshes[0].cell_size = 0; }, "agent, cell or origin"},
        {[](auto& n) { n.meshes[0].radius = 4096; }, "agent, cell or origin"},
        {[](auto& n) { n.meshes[0].origin[1] = 1e30; }, "agent, cell or origin"},
        {[](auto& n) { n.meshes.push_back(n.meshes[0]); }, "tiles are out of place"},
        {[](auto& n) { n.tiles[1].place = n.tiles[0].place; }, "out of order"},
        {[](auto& n) { n.tiles.back().place[0] = 4096; }, "place or cell"},
        {[](auto& n) { n.tiles[0].polygons.count = 4097; }, "than the limit"},
        {[](auto& n) { n.tiles[0].polygons.count = 0; }, "corners or polygons are out of place"},
        {[](auto& n) { n.corners[0][1] = 129; }, "beyond its tile"},
        {[](auto& n) { n.polygons[0].corners[2] = 0xffff; }, "corners are out of range"},
        {[](auto& n) { n.polygons[0].corners[1] = 999; }, "corners are out of range"},
        {[](auto& n) { n.polygons[0].neighbours[0] = 999; }, "neighbour does not exist"},
        {[](auto& n) { n.polygons[0].neighbours[0] = 0x8004; }, "neighbour does not exist"},
        {[](auto& n) { n.polygons[0].points.count = 2; }, "points are out of range"},
        {[](auto& n) { n.polygons[0].triangles.count = 0; }, "no triangle on its outline"},
        {[](auto& n) { n.doors.clear(); }, "doors are out of place"},
        {[](auto& n) { n.points[0][2] = 1e30F; }, "points are out of range"},
        {[](auto& n) { n.triangles[0].points[0] = 255; }, "points or edges are out of range"},
    };
    for (const auto& [forge, message] : forgeries) {
        EXPECT_THAT(bmap::read(bmap::write(forged(forge))).error, ::testing::HasSubstr(message));
    }
    EXPECT_TRUE(bmap::has_few_enough_polygons(16'384, 256));
    EXPECT_FALSE(bmap::has_few_enough_polygons(16'384, 257));
}

TEST(ForgedMeshes, FailToVerifyIfTheyContradictThemselves) {
    const std::vector<Forgery> forgeries = {
        {[](auto& n) { std::swap(n.polygons[0].corners[0], n.polygons[0].corners[1]); }, "counter-clockwise"},
        {[](auto& n) { n.polygons[0].neighbours[0] = 0; }, "does not share an edge"},
        {[](auto& n) { n.points[0][2] += 8; }, "a corner that its triangles do not"},
        {[](auto& n) { n.doors[0] = 77; }, "a door that is not in the map"},
    };
    for (const auto& [forge, message] : forgeries) {
        const support::GameFolder folder{{"a.bmap", bmap::write(forged(forge))}};

        EXPECT_THAT(folder.run({"verify", "a.bmap", "--rays=0"}).err, ::testing::HasSubstr(message));
    }
}

TEST(ForgedMeshes, ThatAreTangledButInRangeCanBeSearched) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        bmap::Map map = forged([](auto&) {});
        const auto below = [&](std::size_t limit) { return static_cast<std::uint16_t>(random() % limit); };
        for (const bmap::NavigationTile& tile : map.navigation.tiles) {
            bmap::NavigationPolygon& polygon =
                map.navigation.polygons[tile.polygons.first + below(tile.polygons.count)];
            polygon.neighbours[below(3)] = below(tile.polygons.count);
            polygon.neighbours[below(6)] = static_cast<std::uint16_t>(0x8000 + below(4));
            polygon.corners[below(3)] = below(tile.corners.count);
            map.navigation.corners[tile.corners.first + below(tile.corners.count)] = {below(129), below(129), below(9)};
        }
        Walk walk(bmap::read(bmap::write(map)).map.value());
        for (const bmap::Point& point : walk.finder.find_path(kWestRoom, {200, -100, 0}).points) {
            ASSERT_TRUE(to_vector(point).allFinite()) << trial;
        }
    }
}

}  // namespace
}  // namespace bspc::testing

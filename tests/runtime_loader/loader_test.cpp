#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "bspc/support/compiled.hpp"
#include "bspc/support/sight.hpp"
#include "loader/culler.hpp"
#include "runtime_loader/views.hpp"
#include "support/allocations.hpp"
#include "support/game_folder.hpp"

namespace loader {
namespace {

using namespace bspc::testing;
using bspc::Box;
using bspc::to_array;
using bspc::to_vector;
using bspc::Vec3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(World, OpensAFileOrSaysWhyNot) {
    const support::GameFolder game{{"a.bmap", compile_files(two_rooms()).bmap}, {"b.bmap", "Version 2"}};

    EXPECT_EQ(open(game.path() / "a.bmap").world.value().locate({-128, 0, 64}).area, 0);
    EXPECT_THAT(open(game.path() / "b.bmap").error, HasSubstr("not a .bmap"));
    EXPECT_THAT(open(game.path() / "c.bmap").error, HasSubstr("cannot be read"));
    EXPECT_THAT(open(game.path()).error, HasSubstr("cannot be read"));
}

TEST(World, AChunkThatDoesNotExistSeesNothingAndIsNotSeen) {
    const World world(compile_bmap(one_room()));

    EXPECT_TRUE(world.may_see(0, 0));
    for (const int chunk : {-1, 1}) {
        EXPECT_THAT(world.visible_from(chunk), IsEmpty());
        EXPECT_FALSE(world.may_see(0, chunk));
    }
}

TEST(View, YawTurnsLeftAndPitchLooksDown) {
    const View view = View::looking({}, 90, 45, 90, 2);

    EXPECT_TRUE(to_vector(view.forward).isApprox(Vec3(0, 1, -1).normalized()));
    EXPECT_TRUE(to_vector(view.right).isApprox(Vec3::UnitX()));
    EXPECT_TRUE(to_vector(view.up).isApprox(Vec3(0, 1, 1).normalized()));
    EXPECT_DOUBLE_EQ(view.half_width, 2);
}

class TwoRooms : public ::testing::Test {
protected:
    World world{compile_bmap(two_rooms().add(doorway_portal()))};
    Culler culler{world};

    std::size_t chunks_in(const View& view) { return culler.cull(view).chunks.size(); }
};

TEST_F(TwoRooms, AClosedDoorHidesTheRoomBeyond) {
    ASSERT_THAT(world.portals_in({0, -32, 0}, {16, 32, 96}), ElementsAre(0));
    EXPECT_THAT(world.portals_in({0, 33, 0}, {16, 64, 96}), IsEmpty());
    const View view = looking({-128, 0, 64}, 0);

    EXPECT_EQ(chunks_in(view), 2);
    world.set_open(0, false);
    EXPECT_EQ(chunks_in(view), 1);
    world.set_open(0, true);
    EXPECT_EQ(chunks_in(view), 2);
    EXPECT_THROW(world.set_open(1, false), std::out_of_range);
}

TEST_F(TwoRooms, TheRoomBeyondShowsOnlyWhileItsDoorwayIsInThePicture) {
    EXPECT_EQ(chunks_in(looking({-128, 0, 64}, 180)), 1);
    EXPECT_EQ(chunks_in(looking({-20, 100, 64}, 0)), 1);

    View short_sighted = looking({-128, 0, 64}, 0);
    short_sighted.far_distance = 100;
    EXPECT_EQ(chunks_in(short_sighted), 1);
}

TEST_F(TwoRooms, AnEyeInThePortalSeesBothRooms) {
    for (const double x : {8 - 1e-9, 8.0, 8 + 1e-9}) {
        EXPECT_EQ(chunks_in(looking({x, 0, 64}, 90)), 2);
    }
}

TEST_F(TwoRooms, FromOutsideOnlyTheFrustumCulls) {
    world.set_open(0, false);

    EXPECT_EQ(chunks_in(looking({0, 0, 2000}, 0, 90)), 2);
    EXPECT_EQ(chunks_in(looking({0, 0, 2000}, 0, -90)), 0);
}

/// A point just before each triangle, and the triangle's cluster.
std::vector<std::pair<Vec3, std::uint32_t>> spots_on_triangles(const bmap::Map& map) {
    std::vector<std::pair<Vec3, std::uint32_t>> spots;
    for (std::uint32_t index = 0; index < map.clusters.size(); ++index) {
        const bmap::Surface& surface = map.surfaces[map.clusters[index].surface];
        const auto indices = map.clusters[index].indices.of(map.indices);
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            Vec3 sum = Vec3::Zero();
            for (const std::uint16_t corner : indices.subspan(first, 3)) {
                const bmap::Vertex& vertex = map.vertices[surface.vertices.first + corner];
                sum += (Eigen::Vector3f(vertex.position.data()) + Eigen::Vector3f(vertex.normal.data()) / 64)
                           .cast<double>();
            }
            spots.emplace_back(to_vector(surface.origin) + sum / 3, index);
        }
    }
    return spots;
}

TEST(Culler, KeepsEveryTriangleThatShowsOnceAndDropsMost) {
    for (const TestMap& map : {room_grid(6, 6), cluttered_room(1)}) {
        const World world(compile_bmap(map, {.chunk_size = 256}));
        const auto spots = spots_on_triangles(world.map());
        Culler culler(world);
        std::size_t kept = 0;
        std::size_t showing = 0;
        double angle = 0;
        const std::vector<Vec3> eyes = open_points(map, {Vec3::Zero(), Vec3(1536, 1536, 128)}, 30, 1);
        for (const Vec3& eye : eyes) {
            angle += 47;
            const View view = looking(to_array(eye), angle, std::fmod(angle, 60) - 30);
            const Visible visible = culler.cull(view);
            const std::set<std::uint32_t> clusters(visible.clusters.begin(), visible.clusters.end());

            ASSERT_EQ(clusters.size(), visible.clusters.size());
            for (const auto& [spot, cluster] : spots) {
                if (is_in_picture(view, spot) && is_clear(map, eye, spot)) {
                    ASSERT_TRUE(clusters.contains(cluster));
                    ++showing;
                }
            }
            kept += clusters.size();
        }
        EXPECT_GT(showing, 100);
        EXPECT_LT(kept, eyes.size() * world.map().clusters.size() / 2);
    }
}

TEST(Culler, AllocatesNothingEvenForItsFirstFrame) {
    World world(compile_bmap(room_grid(6, 6)));
    const std::size_t at_start = support::allocations();
    Culler culler(world);
    const std::size_t before = support::allocations();
    std::size_t most = 0;
    for (int frame = 0; frame < 100; ++frame) {
        world.set_open(frame % 60, frame % 2 == 0);
        const bmap::Point eye{frame * 15.0, 700, frame % 10 == 0 ? 5000.0 : 64};
        most = std::max(most, culler.cull(looking(eye, frame * 31, frame % 10 == 0 ? 90 : 0)).chunks.size());
    }

    EXPECT_EQ(support::allocations(), before);
    EXPECT_GT(before, at_start);
    EXPECT_EQ(most, 36);
}

}  // namespace
}  // namespace loader

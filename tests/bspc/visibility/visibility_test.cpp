#include "visibility/visibility.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/lists.hpp"
#include "bspc/support/compiled.hpp"
#include "bspc/support/sight.hpp"
#include "loader/world.hpp"

namespace bspc::testing {
namespace {

struct Tally {
    int clear = 0;
    int missed = 0;
    int blocked = 0;
    int culled = 0;
};

Tally tally(const TestMap& map, std::span<const Vec3> points, const CompileOptions& options) {
    const loader::World world(compile_bmap(map, options));
    std::vector<std::int32_t> chunks(points.size());
    std::ranges::transform(points, chunks.begin(),
                           [&](const Vec3& point) { return world.locate(to_array(point)).chunk; });
    Tally result;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            // A pocket with no entity in it is filled.
            if (chunks[i] >= 0 && chunks[j] >= 0) {
                const bool clear = is_clear(map, points[i], points[j]);
                const bool seen = world.may_see(chunks[i], chunks[j]) && world.may_see(chunks[j], chunks[i]);
                ++(clear ? result.clear : result.blocked);
                (clear ? result.missed : result.culled) += seen ? 0 : 1;
            }
        }
    }
    return result;
}

Box grid_space(int side) {
    return {Vec3::Zero(), Vec3(side * 256, side * 256, 128)};
}

TEST(Visibility, MissesNoSightLineAmongWallsAtAnyAngle) {
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        const TestMap map = cluttered_room(seed);
        const Tally result = tally(map, open_points(map, cluttered_space(), 500, seed), {.chunk_size = 256});

        EXPECT_EQ(result.missed, 0) << seed;
        EXPECT_GT(result.clear, 2000) << seed;
        EXPECT_GT(result.culled, result.blocked / 5) << seed;
    }
}

TEST(Visibility, MissesNoSightLineHoweverTheMapIsTurnedOrMoved) {
    const std::vector<Eigen::Isometry3d> motions = {
        Eigen::Isometry3d::Identity(),
        Eigen::Translation3d(-250'000, 120'000, 250'000) * Eigen::AngleAxisd(0.6, Vec3::UnitZ()),
        Eigen::Isometry3d(Eigen::AngleAxisd(2.1, Vec3(1, 2, 3).normalized()))};
    for (const Doorways doorways : {Doorways::with_portals, Doorways::bare}) {
        for (const Eigen::Isometry3d& motion : motions) {
            std::vector<Vec3> points = open_points(room_grid(5, 5), grid_space(5), 400, 1);
            std::ranges::transform(points, points.begin(), [&](const Vec3& point) { return motion * point; });
            const Tally result = tally(room_grid(5, 5, doorways).move(motion), points, {.chunk_size = 256});

            EXPECT_EQ(result.missed, 0);
            EXPECT_GT(result.culled, 0);
        }
    }
}

TEST(Visibility, WallsAloneHideRooms) {
    const TestMap map = room_grid(16, 16, Doorways::bare);
    const Tally result = tally(map, open_points(map, grid_space(16), 150, 1), {});

    EXPECT_EQ(result.missed, 0);
    EXPECT_GT(result.culled, result.blocked * 4 / 10);
}

/// Four rooms in a row, with a peephole 1 unit wide in each wall. The middle one is off the line of the others.
TestMap peepholes(double offset) {
    std::vector<Box> spaces;
    spaces.reserve(7);
    for (int room = 0; room < 4; ++room) {
        spaces.emplace_back(Vec3(room * 1024, -256, -256), Vec3(room * 1024 + 1020, 256, 256));
    }
    TestMap map;
    for (const Vec3& hole : {Vec3(1020, 0, 0), Vec3(2044, 40, 20 + offset), Vec3(3068, 80, 40)}) {
        spaces.emplace_back(hole, hole + Vec3(4, 1, 1));
        map.add(portal(hole + Vec3(2, 0, 0), hole + Vec3(3, 1, 1)));
    }
    return map.add_solid_around(spaces).add_light({100, 0, 0});
}

TEST(Visibility, FindsALineThatNoSamplingWouldAndNoneWhereItIsJustBlocked) {
    for (const auto& [offset, expected] : {std::pair{0.9, true}, {1.5, false}}) {
        const loader::World world(compile_bmap(peepholes(offset)));

        EXPECT_EQ(world.may_see(world.locate({100, 0, 0}).chunk, world.locate({4000, 0, 0}).chunk), expected);
    }
}

TEST(Visibility, MoreEffortOnlyRulesOutMore) {
    const TestMap map = cluttered_room(5);
    const std::vector<Vec3> points = open_points(map, cluttered_space(), 300, 1);
    const auto at = [&](Visibility level) { return tally(map, points, {.visibility = level, .chunk_size = 384}); };
    const Tally fast = at(Visibility::fast);
    const Tally full = at(Visibility::full);

    EXPECT_EQ(at(Visibility::none).culled, 0);
    EXPECT_GT(fast.culled, 0);
    EXPECT_GT(full.culled, fast.culled);
    EXPECT_EQ(full.missed, 0);
}

TEST(Visibility, CutsEachShareWhereMostChunksWouldUseTheirsUp) {
    const Compiled compiled = compile(room_grid(8, 8));
    const AreaTree& tree = compiled.world().tree;
    const Chunks chunks = build_chunks(tree, std::vector<AreaDetail>(tree.area_count), {1024, {3}});
    std::size_t steps = 64;
    while (!compute_visibility(chunks, {.steps = steps, .usual_steps = steps}).cut_short.empty()) {
        steps *= 2;
    }

    EXPECT_TRUE(compute_visibility(chunks, {.steps = 2 * steps, .usual_steps = steps}).cut_short.empty());
    EXPECT_FALSE(compute_visibility(chunks, {.steps = 2 * steps, .usual_steps = steps / 8}).cut_short.empty());
}

TEST(Visibility, RunningOutOfStepsGivesALooserTableThatIsStillSafe) {
    const Compiled compiled = compile(room_grid(8, 8));
    const AreaTree& tree = compiled.world().tree;
    const Chunks chunks = build_chunks(tree, std::vector<AreaDetail>(tree.area_count), {1024, {3}});
    const VisibilityTable tight = compute_visibility(chunks, effort_of(Visibility::fast));
    ASSERT_TRUE(tight.cut_short.empty());

    for (const std::size_t steps : {0, 20, 100}) {
        const VisibilityTable loose = compute_visibility(chunks, {.least_steps_each = steps});

        EXPECT_FALSE(loose.cut_short.empty());
        // With more steps, the chunks that finish may make up for the others.
        EXPECT_TRUE(steps > 20 || loose.rows != tight.rows);
        for (std::size_t chunk = 0; chunk < tight.rows.size(); ++chunk) {
            EXPECT_EQ(intersection_of(loose.rows[chunk], tight.rows[chunk]), tight.rows[chunk]);
        }
    }
}

TEST(Visibility, AChunkThatRunsOutOfStepsIsStillHiddenFromThoseThatDoNot) {
    const Compiled compiled = compile(room_grid(8, 8));
    const AreaTree& tree = compiled.world().tree;
    const Chunks chunks = build_chunks(tree, std::vector<AreaDetail>(tree.area_count), {1024, {3}});
    const VisibilityTable tight = compute_visibility(chunks, effort_of(Visibility::fast));

    // The most steps with which some chunk is still cut short.
    VisibilityTable loose = tight;
    for (std::size_t steps = 20'000; loose.cut_short.empty(); steps = steps * 9 / 10) {
        loose = compute_visibility(chunks, {.least_steps_each = steps});
    }

    const auto pairs = [](const Runs& row) { return sum_of(row, std::size_t{0}, &bmap::Range::count); };
    ASSERT_LT(loose.cut_short.size(), chunks.list.size() / 2);
    EXPECT_LT(sum_of(loose.rows, std::size_t{0}, pairs), sum_of(tight.rows, std::size_t{0}, pairs) * 21 / 20);
}

TEST(Visibility, PillarsInTheOpenMakeNoSectors) {
    TestMap map;
    map.add_room(Vec3::Zero(), {1000, 1000, 256}).add_light({10, 10, 10});
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            const Vec3 corner(150 + 220 * column, 130 + 15 * column + 230 * row, 0);
            map.add(box(corner, corner + Vec3(24, 24, 256)));
        }
    }
    const Compiled compiled = compile(map);
    const Chunks chunks = build_chunks(compiled.world().tree, std::vector<AreaDetail>(1), {1024, {3}});

    EXPECT_EQ(chunks.sectors[0].group_of.size(), 1);
}

TEST(Visibility, AHallTakesOneRunForEachChunk) {
    const bmap::Map map = compile_bmap(tiled_hall(48, 256));

    ASSERT_GT(map.chunks.size(), 30);
    EXPECT_EQ(map.visible_runs, Runs(map.chunks.size(), {0, static_cast<std::uint32_t>(map.chunks.size())}));
}

TEST(Visibility, CountsEachVisibleTriangleOnce) {
    const loader::World world(compile_bmap(cluttered_room(6), {.chunk_size = 256}));
    const bmap::Map& map = world.map();

    for (const bmap::Chunk& chunk : map.chunks) {
        std::set<std::uint32_t> clusters;
        for (const bmap::Range run : chunk.visible.of(map.visible_runs)) {
            for (const bmap::Chunk& other : run.of(map.chunks)) {
                std::ranges::copy(other.clusters.of(map.chunk_clusters), std::inserter(clusters, clusters.end()));
            }
        }
        std::uint32_t triangles = 0;
        for (const std::uint32_t cluster : clusters) {
            triangles += map.clusters[cluster].indices.count / 3;
        }
        ASSERT_EQ(chunk.visible_triangles, triangles);
    }
}

TEST(Visibility, TheBytesDoNotDependOnTheThreads) {
    const TestMap map = cluttered_room(7);

    EXPECT_TRUE(compile_files(map, {.chunk_size = 256, .threads = 1}).bmap ==
                compile_files(map, {.chunk_size = 256, .threads = 5}).bmap);
}

TEST(Runs, BehaveAsSets) {
    const Runs a = to_runs(std::vector<std::uint32_t>{3, 1, 2, 2, 70, 200});
    const Runs b = {{0, 2}, {4, 67}};

    EXPECT_EQ(a, (Runs{{1, 3}, {70, 1}, {200, 1}}));
    EXPECT_EQ(union_of(a, b), (Runs{{0, 71}, {200, 1}}));
    EXPECT_EQ(intersection_of(a, b), (Runs{{1, 1}, {70, 1}}));
    EXPECT_EQ(transposed(std::vector<Runs>{{{1, 2}}, {{2, 1}}, {}}), (std::vector<Runs>{{}, {{0, 1}}, {{0, 2}}}));
}

}  // namespace
}  // namespace bspc::testing

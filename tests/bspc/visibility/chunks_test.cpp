#include <gtest/gtest.h>

#include <set>

#include "bspc/support/compiled.hpp"
#include "bspc/support/sight.hpp"
#include "loader/world.hpp"

namespace bspc::testing {
namespace {

Box bounds_of(const bmap::Chunk& chunk) {
    return {to_vector(chunk.bounds[0]), to_vector(chunk.bounds[1])};
}

std::size_t count_chunks(const TestMap& map, const CompileOptions& options = {}) {
    return compile_files(map, options).chunks;
}

TEST(Chunks, EveryOpenPointIsInOneChunkOfItsOwnArea) {
    for (const TestMap& map : {cluttered_room(1), room_grid(6, 6)}) {
        const Compiled compiled = compile(map);
        const loader::World world(compile_bmap(map, {.chunk_size = 256}));

        for (const Vec3& point : open_points(map, {Vec3::Constant(16), Vec3(1500, 1500, 128)}, 1000, 1)) {
            const auto [area, chunk] = world.locate(to_array(point));
            ASSERT_EQ(area, compiled.area_at(point));
            ASSERT_TRUE(area < 0 ? chunk < 0 : bounds_of(world.map().chunks.at(chunk)).contains(point));
        }
        EXPECT_EQ(world.locate({-8, 100, 50}).chunk, -1);
    }
}

TEST(Chunks, AreCutInTheWallsAndAreNoWiderThanAsked) {
    const bmap::Map map = compile_bmap(room_grid(4, 4, Doorways::bare), {.chunk_size = 300});

    ASSERT_EQ(map.chunks.size(), 16);
    for (const bmap::Chunk& chunk : map.chunks) {
        const Vec3 room = (to_vector(chunk.point) / 256).array().floor() * 256;
        EXPECT_TRUE(padded({room, room + Vec3(256, 256, 128)}, 8).contains(bounds_of(chunk)));
    }
}

TEST(Chunks, AreLargerWhereThereIsLittleToDraw) {
    EXPECT_EQ(count_chunks(TestMap().add_room(Vec3::Constant(-200'000), Vec3::Constant(200'000)).add_light({0, 0, 0})),
              1);
    EXPECT_EQ(count_chunks(tiled_hall(32, 128)), 16);
}

TEST(Chunks, AreNotCutAlongRowsOfPillars) {
    TestMap hall = TestMap().add_room({0, 0, 0}, {4096, 4096, 512}).add_light({20, 20, 400});
    for (int x = 128; x < 4096; x += 256) {
        for (int y = 128; y < 4096; y += 256) {
            hall.add(box(Vec3(x - 16, y - 16, 0), Vec3(x + 16, y + 16, 512)));
        }
    }
    EXPECT_LE(count_chunks(hall, {.chunk_size = 1024}), 32);
}

TEST(Chunks, TheOptionBeatsTheKeyAndTheKeyBeatsTheDefault) {
    const TestMap keyed = tiled_hall(32, 128).set_world_key("chunk_size", "2048");

    EXPECT_EQ(count_chunks(keyed), 4);
    EXPECT_EQ(count_chunks(keyed, {.default_chunk_size = 4096}), 4);
    EXPECT_EQ(count_chunks(keyed, {.chunk_size = 4096}), 1);
}

TEST(Chunks, ASizeThatCannotBeUsedIsReportedAndIgnored) {
    for (const char* size : {"0", "-5", "1e99", "large"}) {
        decl::Diagnostics diagnostics;
        const formats::Map map = parse(tiled_hall(32, 128).set_world_key("chunk_size", size).text());

        EXPECT_EQ(bspc::compile(map, test_library(), {}, diagnostics).chunks, 16);
        ASSERT_EQ(diagnostics.list().size(), 1);
        EXPECT_EQ(diagnostics.list()[0].rule, "invalid-key");
        EXPECT_EQ(diagnostics.list()[0].line, 4);
    }
}

TEST(Chunks, CutNoTrianglesAndLeaveTheProcAlone) {
    const TestMap map = cluttered_room(2);
    const CompileResult coarse = compile_files(map, {.emit_bmap = false});

    EXPECT_EQ(compile_files(map, {.chunk_size = 128}).proc, coarse.proc);
    EXPECT_EQ(compile_bmap(map, {.chunk_size = 128}).indices.size(), 3 * coarse.triangles);
}

TEST(Clusters, ATriangleAcrossManyChunksIsStoredOnceAndDrawnByEach) {
    const bmap::Map map = compile_bmap(tiled_hall(32, 128));
    const auto is_ceiling = [&](std::uint32_t index) {
        const bmap::Cluster& cluster = map.clusters[index];
        return map.surfaces[cluster.surface].origin[2] + cluster.bounds[0][2] == 1024;
    };

    std::set<std::uint32_t> ceiling;
    for (const bmap::Chunk& chunk : map.chunks) {
        const auto clusters = chunk.clusters.of(map.chunk_clusters);
        EXPECT_TRUE(std::ranges::any_of(clusters, is_ceiling));
        std::ranges::copy_if(clusters, std::inserter(ceiling, ceiling.end()), is_ceiling);
    }
    ASSERT_EQ(ceiling.size(), 2);
    EXPECT_EQ(map.clusters[*ceiling.begin()].indices.count, 3);
}

TEST(Cell, KnowsItsVolume) {
    PlaneTable planes;
    const BoxPlanes cube = add_box(planes, {Vec3::Zero(), Vec3::Constant(6)});
    const std::array corner = {planes.add(Plane::through({6, 0, 0}, Vec3::Ones().normalized()))};

    EXPECT_DOUBLE_EQ(volume_of(make_cell(planes, cube)), 216);
    EXPECT_NEAR(volume_of(make_cell(planes, cube, corner)), 36, 1e-6);
    EXPECT_EQ(volume_of({}), 0);
}

}  // namespace
}  // namespace bspc::testing

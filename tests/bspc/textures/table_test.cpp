#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "bspc/support/textured.hpp"
#include "formats/bmap_space.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using ::testing::Each;
using ::testing::Field;
using ::testing::Ge;

/// Points of the chunk's open space. Many are on its edge, from where its neighbours are nearest.
std::vector<Vec3> eyes_in(const bmap::Map& map, std::int32_t chunk, std::size_t count, std::mt19937& random) {
    const auto& [low, high] = map.chunks[chunk].bounds;
    std::uniform_real_distribution<double> share(-0.2, 1.2);
    std::vector<Vec3> eyes;
    for (std::size_t tries = 0; eyes.size() < count && tries < 100 * count; ++tries) {
        bmap::Point eye;
        for (std::size_t i = 0; i < 3; ++i) {
            eye[i] = low[i] + std::clamp(share(random), 0.001, 0.999) * (high[i] - low[i]);
        }
        if (bmap::locate(map, eye).chunk == chunk) {
            eyes.push_back(to_vector(eye));
        }
    }
    return eyes;
}

/// Counts pairs of a chunk and a texture, of which the table or a pixel asks a streamed level.
struct Comparison {
    int pairs = 0;
    int too_coarse = 0;
    /// The table's level is neither the finest nor the resident one.
    int in_between = 0;
    int over_two_finer = 0;
};

Comparison compare_with_views(bmap::Map compiled, const CompileOptions& options) {
    const loader::World world(std::move(compiled));
    const bmap::Map& map = world.map();
    std::mt19937 random(1);
    std::uniform_real_distribution<double> angle(-180, 180);
    Comparison result;
    for (std::int32_t chunk = 0; chunk < std::ssize(map.chunks); ++chunk) {
        std::vector<double> finest(map.textures.size(), 99);
        for (const Vec3& eye : eyes_in(map, chunk, 40, random)) {
            const Panorama panorama(world, eye, static_cast<float>(angle(random)));
            for (int view = 0; view < 12; ++view) {
                const double pitch = angle(random) / 6;
                panorama.sample(
                    loader::View::looking(to_array(eye), angle(random), pitch, options.field_of_view, 16.0 / 9),
                    options.screen_height, finest);
            }
        }
        // The whole parts alone would hide a small error.
        for (const bmap::TextureNeed& need : map.chunks[chunk].texture_needs.of(map.texture_needs)) {
            EXPECT_LE(need.level, std::max(finest[need.texture], 0.0)) << chunk << " " << need.texture;
        }
        const std::vector<std::uint32_t> held = levels_in_row(map, chunk);
        for (std::size_t texture = 0; texture < held.size(); ++texture) {
            const std::uint32_t resident = map.textures[texture].streamed_levels;
            const auto called_for = static_cast<std::uint32_t>(std::clamp<double>(finest[texture], 0, resident));
            result.pairs += std::min(held[texture], called_for) < resident ? 1 : 0;
            result.too_coarse += held[texture] > called_for ? 1 : 0;
            result.in_between += held[texture] > 0 && held[texture] < resident ? 1 : 0;
            result.over_two_finer += held[texture] + 2 < called_for ? 1 : 0;
        }
    }
    return result;
}

/// 4,096 long, in chunks of 256.
TestMap long_hall() {
    TestMap map;
    map.add_room({0, 0, 0}, {4096, 256, 128}).add_light({8, 8, 8});
    for (int x = 256; x < 4096; x += 256) {
        map.add(portal(Vec3(x, 0, 0), Vec3(x + 4, 256, 128)));
    }
    return map;
}

std::uint32_t level_at(const bmap::Map& map, double x, const std::string& texture) {
    return levels_in_row(map, bmap::locate(map, {x, 128, 100}).chunk)[texture_named(map, texture)];
}

TEST(TextureTable, IsNeverCoarserThanAPixelCallsForAndSeldomOverTwoLevelsFiner) {
    const PropGame game(
        "object far { model t6.obj  scale 1 to 3  lod 600 model t7.obj  cullDistance 2500 }\n"
        "object bumpy { model t8.obj  scale 2  normalMapDistance 700 }",
        textured_files(10, 1024, R"(t1 { { map t1  scale 0.25, 0.5  translate time, 0 } }
                                                    t2 { { map t2  scale 0.5, 1  rotate time  centerScale 1, 0.5 } }
                                                    t3 { { map t3  shear 0.5, 0.25 } }
                                                    t8 { bumpmap t9  diffusemap t8 })"));
    TestMap map = long_hall();
    // A wall, so that some of what is near is hidden.
    map.add(box({2100, 0, 0}, {2116, 160, 128}));
    for (int index = 0; index < 5; ++index) {
        TestBrush block = box(Vec3(100 + 900 * index, index % 2 * 176, 0),
                              Vec3(200 + 900 * index, 80 + index % 2 * 176, 128), "t" + std::to_string(index));
        for (TestSide& side : block) {
            side.texture = index == 4 ? "( ( 0.002 0.001 0 ) ( 0 0.02 0 ) )" : side.texture;
        }
        map.add(block);
    }
    map.add(prop({700, 128, 0}, {{"model", "t5.obj"}, {"rotation", "3 1 0 0 2 0 0 1 2"}}))
        .add(prop({1400, 128, 0}, {{"object", "far"}}))
        .add(prop({1460, 60, 0}, {{"object", "far"}, {"angle", "30"}}))
        .add(prop({3200, 100, 0}, {{"object", "bumpy"}}));

    for (const auto& [height, field] : {std::pair{1080, 60.0}, {480, 90.0}}) {
        const CompileOptions options{.compress_textures = false, .screen_height = height, .field_of_view = field};
        const Comparison found = compare_with_views(game.compile(map, options).map, options);

        EXPECT_EQ(found.too_coarse, 0);
        EXPECT_GT(found.in_between, 30);
        EXPECT_LT(found.over_two_finer * 10, found.pairs);
        RecordProperty("over_two_finer_at_" + std::to_string(height),
                       std::to_string(found.over_two_finer) + " of " + std::to_string(found.pairs));
    }
}

TEST(TextureTable, GoesByDistanceAndTheReferenceScreen) {
    const PropGame game("", textured_files(1, 512));
    const TestMap hall = long_hall().add(box({0, 0, 0}, {8, 256, 128}, "t0"));
    const bmap::Map map = game.compile(hall).map;

    // At 8 texels to a unit, a pixel in the corner of the screen spans 2 of them from 558 units away.
    EXPECT_EQ(level_at(map, 600, "t0"), 0);
    EXPECT_EQ(level_at(map, 800, "t0"), 1);
    EXPECT_EQ(level_at(map, 1300, "t0"), 2);
    EXPECT_EQ(level_at(map, 4000, "t0"), 3);
    EXPECT_EQ(map.chunks[bmap::locate(map, {4000, 128, 100}).chunk].texture_needs.count, 0);
    EXPECT_EQ(level_at(game.compile(hall, {.screen_height = 2160}).map, 1300, "t0"), 1);
    EXPECT_EQ(level_at(game.compile(hall, {.field_of_view = 10}).map, 1300, "t0"), 0);
}

TEST(TextureTable, FollowsAnObjectsDistances) {
    const PropGame game(
        "object o { model t0.obj  scale 7  lod 2000 model t2.obj  normalMapDistance 1000  cullDistance 3000 }",
        textured_files(3, 256, "t0 { bumpmap t1  diffusemap t0 }"));
    const bmap::Map map = game.compile(long_hall().add(prop({128, 128, 1}, {{"object", "o"}}))).map;
    const auto levels_at = [&](double x) {
        return std::vector{level_at(map, x, "t0"), level_at(map, x, "t1"), level_at(map, x, "t2")};
    };

    EXPECT_EQ(levels_at(1100), (std::vector{0U, 0U, 2U}));
    EXPECT_EQ(levels_at(1300), (std::vector{0U, 2U, 2U}));
    EXPECT_EQ(levels_at(2400), (std::vector{2U, 2U, 0U}));
    EXPECT_EQ(levels_at(3400), (std::vector{2U, 2U, 2U}));
}

TEST(TextureTable, HoldsAllOfATextureWhoseFootprintIsUnknown) {
    for (const std::string body : {"{ map t0  scale time, 1 }", "{ map t0  screen }", "{ nearest  map t0 }",
                                   "deform expand 8 { map t0 }", "{ map t0  scale 0, 0 }"}) {
        const PropGame game("", textured_files(1, 256, "t0 { " + body + " }"));
        const PropResult compiled = game.compile(long_hall().add(box({0, 0, 0}, {8, 256, 128}, "t0")));

        EXPECT_EQ(level_at(compiled.map, 4000, "t0"), 0) << body;
    }
}

TEST(TextureTable, ListsOnlyWhatAChunkSeesWhateverTheThreads) {
    const PropGame game("", textured_files(36, 128));
    const PropResult compiled = game.compile(gallery(6, 6, 36), {.threads = 1});
    const bmap::Map& map = compiled.map;

    for (const bmap::Chunk& chunk : map.chunks) {
        std::uint32_t seen = 0;
        for (const bmap::Range run : chunk.visible.of(map.visible_runs)) {
            seen += run.count;
        }
        EXPECT_LE(chunk.texture_needs.count, seen);
    }
    EXPECT_THAT(map.chunks, Each(Field(&bmap::Chunk::texture_needs, Field(&bmap::Range::count, Ge(1)))));
    EXPECT_TRUE(compiled.result.bmap == game.compile(gallery(6, 6, 36), {.threads = 4}).result.bmap);
}

TEST(TextureTable, KeepsUnderAQuarterOfALargeMapsTexturesResident) {
    const support::GameFolder game(textured_files(400, 256));
    game.write("maps/a.map", gallery(20, 20, 400).text());
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    const std::string info = game.run({"info", "--json", "maps/a.bmap"}).out;

    EXPECT_LT(4 * std::stol(support::json_at(info, "/texture_memory/mean")),
              std::stol(support::json_at(info, "/texture_memory/whole")));
}

}  // namespace
}  // namespace bspc::testing

// The commands that read a .bmap: query, verify, and what info says of chunks.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/sight.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using support::json_at;
using support::json_column;
using support::Outcome;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Outcome query(const std::string& questions) {
    return GameFolder{{"a.bmap", compile_files(room_grid(8, 1)).bmap}}.run({"query", "a.bmap"}, questions);
}

TEST(Query, AnswersEachLine) {
    const Outcome outcome = query(
        "\xEF\xBB\xBF"
        "128 128 -8\r\n\n\t+128 1.28e2 64 384 128 64\n128 128 64 1900 128 64\n128 128 64 128 128 -8\n128 128 64");
    std::vector<std::string> lines;
    std::istringstream stream(outcome.out);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }

    EXPECT_EQ(outcome.status, 0);
    ASSERT_EQ(lines.size(), 6);
    EXPECT_EQ(lines[0], R"({"area":-1,"chunk":-1})");
    EXPECT_EQ(lines[1], "{}");
    EXPECT_EQ(json_at(lines[2], "/visible"), "true");
    EXPECT_EQ(json_at(lines[3], "/visible"), "false");
    EXPECT_EQ(json_at(lines[4], "/visible"), "false");
    EXPECT_EQ(json_at(lines[5], "/area"), std::to_string(compile(room_grid(8, 1)).area_at({128, 128, 64}).value()));
}

TEST(Query, ABadLineGetsAnAnswerAndALocatedError) {
    for (const std::string line : {"1 2", "1 2 x", "1 2 nan", "1,5 2 3", "1 2 3 4 5 6 7 8 9", "1 2 1e999", "1 2 +"}) {
        const Outcome outcome = query("0 0 -8\n" + line + "\n0 0 -8\n");

        EXPECT_EQ(outcome.status, 1) << line;
        EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 3);
        EXPECT_THAT(outcome.out, HasSubstr("\n{\"error\":"));
        EXPECT_THAT(outcome.err, HasSubstr("<stdin>:2:1: error: expected three numbers"));
    }
}

Outcome verify(const std::string& bytes) {
    return GameFolder{{"a.bmap", bytes}}.run({"verify", "a.bmap", "--format=json", "--rays=3000"});
}

TEST(Verify, PassesWhatTheCompilerWrites) {
    const Eigen::Isometry3d far = Eigen::Translation3d(Vec3::Constant(-250'000)) * Eigen::AngleAxisd(1, Vec3::UnitX());
    for (const TestMap& map : {cluttered_room(1), room_grid(4, 4).move(far), two_rooms().add(doorway_portal(0.1))}) {
        const Outcome outcome = verify(compile_files(map, {.debug_portals = true, .chunk_size = 256}).bmap);

        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(json_at(outcome.out, "/diagnostics"), "[]");
    }
}

struct Planted {
    const char* rule;
    const char* message;
    void (*plant)(bmap::Map&);
};

void see_only_themselves(bmap::Map& map) {
    map.visible_runs.clear();
    for (std::uint32_t chunk = 0; chunk < map.chunks.size(); ++chunk) {
        map.chunks[chunk].visible = {chunk, 1};
        map.visible_runs.push_back({chunk, 1});
    }
}

void stretch_a_triangle(bmap::Map& map) {
    for (bmap::Vertex& vertex : map.vertices) {
        vertex.position[0] *= vertex.normal[2] == 1 ? 2.0F : 1.0F;
    }
}

void list_a_portal_twice(bmap::Map& map) {
    for (const bmap::Area& area : map.areas) {
        map.area_portals[area.portals.end() - 1] = map.area_portals[area.portals.first];
    }
}

TEST(Verify, CatchesEachKindOfFault) {
    const std::vector<Planted> faults = {
        {"missed-sight-line", "the visibility table rules it out", see_only_themselves},
        {"missed-sight-line", "the portals or the chunk's bounds",
         [](bmap::Map& map) { std::ranges::for_each(map.portal_points, [](bmap::Point& point) { point[2] /= 2; }); }},
        {"triangle-spans-areas", "reaches out of its area", stretch_a_triangle},
        {"bmap-structure", "does not see itself", [](bmap::Map& map) { map.visible_runs[0] = {1, 1}; }},
        {"bmap-structure", "which does not see it", [](bmap::Map& map) { map.visible_runs[0] = {0, 1}; }},
        {"bmap-structure", "its own point", [](bmap::Map& map) { map.chunks[0].point = map.chunks[1].point; }},
        {"bmap-structure", "surface 0 has a vertex", [](bmap::Map& map) { map.surfaces[0].bounds = {}; }},
        {"bmap-structure", "cluster 0 has a vertex", [](bmap::Map& map) { map.clusters[0].bounds = {}; }},
        {"bmap-structure", "no chunk draws", [](bmap::Map& map) { map.chunk_clusters[0] = map.chunk_clusters[1]; }},
        {"bmap-structure", "not that area's",
         [](bmap::Map& map) { map.chunk_clusters[0] = map.chunk_clusters.back(); }},
        {"bmap-structure", "off its plane", [](bmap::Map& map) { map.portals[0].plane[3] += 1; }},
        {"bmap-structure", "does not list portal", list_a_portal_twice},
        {"bad-bmap", "leaf's chunk", [](bmap::Map& map) { map.leaves[1].chunk = 1; }},
    };
    const bmap::Map sound = compile_bmap(room_grid(3, 1));
    for (const auto& [rule, message, plant] : faults) {
        bmap::Map map = sound;
        plant(map);
        const Outcome outcome = verify(bmap::write(map));

        EXPECT_EQ(outcome.status, 1) << message;
        EXPECT_THAT(json_column(outcome.out, "/diagnostics", "rule"), Contains(rule));
        EXPECT_THAT(outcome.out, HasSubstr(message));
    }
}

TEST(Verify, CatchesATriangleThatOneOfItsChunksDoesNotDraw) {
    bmap::Map map = compile_bmap(tiled_hall(16, 128));
    const std::span clusters(map.chunk_clusters.data(), map.chunks[0].clusters.count);
    const auto ceiling = std::ranges::max_element(clusters, {}, [&](std::uint32_t index) {
        return map.surfaces[map.clusters[index].surface].origin[2] + map.clusters[index].bounds[0][2];
    });
    const std::uint32_t other = clusters.front();
    std::ranges::replace_if(
        clusters,
        [&, lost = *ceiling](std::uint32_t index) { return map.clusters[index].surface == map.clusters[lost].surface; },
        other);

    EXPECT_THAT(json_column(verify(bmap::write(map)).out, "/diagnostics", "rule"), Contains("triangle-not-listed"));
}

TEST(Verify, CatchesAChangedByte) {
    std::string bytes = compile_files(one_room()).bmap;
    bytes[bytes.size() / 2] ^= 1;

    EXPECT_THAT(json_column(verify(bytes).out, "/diagnostics", "rule"), ElementsAre("bad-bmap"));
}

TEST(BusiestChunks, AreNamedByInfoAndTheReportWithAPlaceInside) {
    const GameFolder game{{"a.map", room_grid(9, 1).text()}};
    ASSERT_EQ(game.run({"a.map", "--report", "a.json"}).status, 0);
    const std::string info = game.run({"info", "--json", "a.bmap"}).out;
    const bmap::Map map = bmap::read(game.read("a.bmap")).map.value();
    const auto most = std::ranges::max_element(map.chunks, {}, &bmap::Chunk::visible_triangles);

    EXPECT_EQ(json_at(info, "/chunks"), "9");
    EXPECT_EQ(json_at(info, "/busiest_chunks"), json_at(game.read("a.json"), "/busiest_chunks"));
    EXPECT_EQ(json_at(info, "/busiest_chunks/0/visible_triangles"), std::to_string(most->visible_triangles));
    EXPECT_NEAR(std::stod(json_at(info, "/busiest_chunks/0/position/0")), most->point[0], 0.1);
    EXPECT_THAT(game.run({"info", "a.bmap"}).out, HasSubstr(std::to_string(most->visible_triangles) + " from chunk "));
}

TEST(ChunkOptions, TheCommandLineBeatsTheKeyAndTheKeyBeatsTheConfiguration) {
    const GameFolder game{{"bspc.cfg", "chunk-size = 4096\n"},
                          {"plain.map", tiled_hall(32, 128).text()},
                          {"keyed.map", tiled_hall(32, 128).set_world_key("chunk_size", "2048").text()}};
    const auto chunks = [&](const std::string& map, const std::string& option) {
        EXPECT_EQ(game.run({map, option, "--report=r.json"}).status, 0);
        return json_at(game.read("r.json"), "/chunks");
    };

    EXPECT_EQ(chunks("plain.map", "--vis=none"), "1");
    EXPECT_EQ(chunks("keyed.map", "--vis=full"), "4");
    EXPECT_EQ(chunks("keyed.map", "--chunk-size=1024"), "16");
    EXPECT_EQ(game.run({"plain.map", "--chunk-size=8"}).status, 2);
    EXPECT_EQ(game.run({"plain.map", "--vis=best"}).status, 2);
}

}  // namespace
}  // namespace bspc::testing

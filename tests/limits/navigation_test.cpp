#include <map>
#include <set>

#include "base/limits.hpp"
#include "bspc/support/aas_game.hpp"
#include "limits/limits.hpp"
#include "navigation/tile.hpp"
#include "runtime_loader/navigation/walk.hpp"

namespace bspc::testing {
namespace {

TEST(NavigationLimits, AMapHasAtMost16Agents) {
    const PropGame game(numbered("agent a# { radius 16 height 56 cell 16 }\n", 17));
    const auto compiled_with = [&](std::size_t agents) {
        return game.compile(one_room().set_world_key("agents", numbered("a# ", agents)));
    };
    EXPECT_EQ(compiled_with(16).map.navigation.meshes.size(), 16);
    EXPECT_THAT(fault_lines(compiled_with(17).diagnostics),
                ElementsAre(is_fault("bad-agent", "the limit is 16 agents")));
}

TEST(NavigationLimits, AMeshHasAtMost65536TilesAnd4096AlongAnAxis) {
    // The agent's tiles are 32 units wide.
    const PropGame game("agent ant { radius 1 height 2 step 1 cell 0.25 }");
    for (const Vec3& tiles : {Vec3(257, 256, 1), Vec3(4097, 1, 1), Vec3(1, 4097, 1)}) {
        const TestMap map = TestMap().add_room({0, 0, 0}, 32 * tiles).add_light({16, 16, 16});
        const PropResult compiled = game.compile(map, {.visibility = Visibility::none, .agents = "ant"});

        EXPECT_THAT(fault_lines(compiled.diagnostics), Contains(is_fault("beyond-limit", "a 'cell' larger than 0.25")));
    }
}

TEST(NavigationLimits, ATileHasAtMost4096Polygons) {
    // Each platform is one polygon, and 16 x 16 of them are a storey.
    const auto polygons_of = [](int platforms) {
        TileShapes shapes{.top = 256};
        for (int i = 0; i < platforms; ++i) {
            const auto x = static_cast<float>(i % 16 * 8);
            const auto y = static_cast<float>(i / 16 % 16 * 8);
            const int storey = i / 256;
            const auto z = static_cast<float>(8 + storey * 8);
            shapes.triangles.push_back({{{x + 0.5F, y + 0.5F, z}, {x + 6.5F, y + 0.5F, z}, {x + 6.5F, y + 6.5F, z}}});
            shapes.triangles.push_back({{{x + 0.5F, y + 0.5F, z}, {x + 6.5F, y + 6.5F, z}, {x + 0.5F, y + 6.5F, z}}});
        }
        const WalkGrid grid{.cell_size = 1, .cell_height = 1, .height = 3, .step = 1, .least_normal_z = 0.7F};
        return build_tile(shapes, grid).polygons.size();
    };
    EXPECT_EQ(polygons_of(4096), 4096);
    EXPECT_THAT([&] { return polygons_of(4097); },
                ::testing::ThrowsMessage<BeyondLimit>(HasSubstr("a smaller 'cell'")));
}

TEST(NavigationLimits, ATileThatSpansMoreThanAbout16000UnitsHasCoarserHeights) {
    const decl::Agent player = test_library().agent("player").value;
    const float finest = grid_for(player).cell_height;

    EXPECT_EQ(grid_for(player, 16'000).cell_height, finest);
    EXPECT_EQ(grid_for(player, 16'500).cell_height, 2 * finest);
}

TEST(NavigationLimits, TheDoorsOfATileBeyond62SetsCloseTogether) {
    // For each different set of doors, its size. The room lies within one tile.
    const auto sets_with = [](int doors) {
        TestMap map = TestMap().add_room({0, 0, 0}, {500, 500, 128}).add_light({250, 250, 120});
        for (int i = 0; i < doors; ++i) {
            const int row = i / 8;
            const Vec3 corner(48 + 56 * (i % 8), 48 + 56 * row, 0);
            TestEntity placed = door(fmt::format("door{}", i));
            placed.brushes = {box(corner, corner + Vec3(8, 8, 96))};
            map.add(std::move(placed));
        }
        const bmap::Navigation all = PropGame().compile(map, {.agents = "player"}).map.navigation;
        std::set<std::vector<std::uint32_t>> sets;
        for (const bmap::NavigationPolygon& polygon : all.polygons) {
            const auto own = polygon.doors.of(all.doors);
            sets.emplace(own.begin(), own.end());
        }
        std::map<std::size_t, int> counts;
        for (const std::vector<std::uint32_t>& set : sets) {
            ++counts[set.size()];
        }
        return counts;
    };
    using ::testing::Pair;
    EXPECT_THAT(sets_with(62), ElementsAre(Pair(0, 1), Pair(1, 62)));
    EXPECT_THAT(sets_with(63), ElementsAre(Pair(0, 1), Pair(1, 61), Pair(2, 1)));
}

/// Adds a level tile of 64 x 64 squares to the first mesh. Each square has so many points, of which it uses four.
void add_tile_of_squares(bmap::Navigation& all, std::array<std::uint32_t, 2> place, std::uint32_t points = 4) {
    constexpr int kAcross = 64;
    constexpr int kSide = bmap::NavigationPolygon::kTileSide;
    constexpr std::uint16_t kNone = bmap::NavigationPolygon::kNone;
    const auto next = [](const auto& list, std::uint32_t count) {
        return bmap::Range{static_cast<std::uint32_t>(list.size()), count};
    };
    const auto number = [](int value) { return static_cast<std::uint16_t>(value); };
    ++all.meshes[0].tiles.count;
    const bmap::Range corners = next(all.corners, (kAcross + 1) * (kAcross + 1));
    all.tiles.push_back({.place = place, .corners = corners, .polygons = next(all.polygons, kAcross * kAcross)});
    for (int i = 0; i < (kAcross + 1) * (kAcross + 1); ++i) {
        all.corners.push_back({number(i % (kAcross + 1) * 2), number(i / (kAcross + 1) * 2), 0});
    }
    for (int i = 0; i < kAcross * kAcross; ++i) {
        const int column = i % kAcross;
        const int row = i / kAcross;
        const int low = i + row;
        const int high = low + kAcross + 1;
        all.polygons.push_back(
            {.corners = {number(low), number(low + 1), number(high + 1), number(high), kNone, kNone},
             .neighbours = {number(row > 0 ? i - kAcross : kSide), number(column < kAcross - 1 ? i + 1 : kSide + 1),
                            number(row < kAcross - 1 ? i + kAcross : kSide + 2), number(column > 0 ? i - 1 : kSide + 3),
                            kNone, kNone},
             .points = next(all.points, points),
             .triangles = next(all.triangles, 2)});
        for (std::size_t point = 0; point < points; ++point) {
            const bmap::NavigationCorner& corner = all.corners[corners.first + all.polygons.back().corners[point % 4]];
            all.points.push_back({static_cast<float>(corner[0]), static_cast<float>(corner[1]), 0});
        }
        all.triangles.insert(all.triangles.end(), {{{0, 1, 2}, 3}, {{0, 2, 3}, 6}});
    }
}

/// Its one mesh has cells of one unit, and no tile yet.
bmap::Map map_with_bare_mesh() {
    bmap::Map map = compile_bmap(one_room());
    map.navigation.meshes = {{.radius = 1, .height = 4, .step = 1, .slope = 45}};
    return map;
}

TEST(NavigationLimits, TheReaderRefusesATileOfMoreThan65534Points) {
    const auto error_with = [](std::uint32_t points) {
        bmap::Map map = map_with_bare_mesh();
        add_tile_of_squares(map.navigation, {0, 0}, 16);
        map.navigation.polygons.back().points.count -= 65'536 - points;
        map.navigation.points.resize(points);
        return bmap::read(bmap::write(map)).error;
    };
    EXPECT_EQ(error_with(65'534), "");
    EXPECT_THAT(error_with(65'535), HasSubstr("more points than the limit"));
}

TEST(NavigationLimits, ASearchOfMoreThan65535StepsLeadsTowardItsGoal) {
    // The goal is on an island beyond a row of tiles, so the search takes a step for each of their polygons.
    using Outcome = navigation::Path::Outcome;
    for (const auto& [tiles, outcome] : {std::pair(15U, Outcome::cut_off), std::pair(17U, Outcome::too_far)}) {
        bmap::Map map = map_with_bare_mesh();
        for (std::uint32_t x = 0; x < tiles; ++x) {
            add_tile_of_squares(map.navigation, {x, 0});
        }
        add_tile_of_squares(map.navigation, {20, 0});
        Walk walk(std::move(map));
        const navigation::Path path = walk.finder.find_path({1, 65, 0}, {20 * 128 + 1, 65, 0});

        EXPECT_EQ(path.outcome, outcome) << tiles;
        ASSERT_FALSE(path.points.empty());
        EXPECT_GT(path.points.back()[0], 14 * 128);
    }
}

/// Those of a file that has so many areas and planes, and nothing else.
std::vector<std::string> faults_of_aas(decl::DialectId dialect, std::size_t areas, std::size_t planes) {
    StageInputs inputs(one_room(), test_library(dialect));
    const MapSource source = read_source(inputs.input, inputs.context).value();
    BuiltAas built{.size = {.settings = {.extension = "aas32"}, .seeds = {{1, Vec3::Zero()}}}};
    // The first area and the first node are never used.
    built.file.areas.resize(areas + 1);
    built.file.nodes.resize(2);
    built.file.planes.resize(planes);
    Plan plan;
    const bool is_playable = check_aas({&built, 1}, source, Brushes(), plan, inputs.context);
    EXPECT_EQ(is_playable, inputs.diagnostics.empty());
    return fault_lines(inputs.diagnostics.list());
}

TEST(AasLimits, OnlyTheDarkModTakesMoreThan32767AreasOr65536Planes) {
    using enum decl::DialectId;
    EXPECT_THAT(faults_of_aas(doom3, 32'767, 65'536), IsEmpty());
    EXPECT_THAT(faults_of_aas(doom3, 32'768, 65'537),
                ElementsAre(is_fault("aas-limit", "32768 areas, and the engine takes at most 32767"),
                            is_fault("aas-limit", "65537 planes, and the engine takes at most 65536")));
    EXPECT_THAT(faults_of_aas(darkmod, 32'768, 65'537), IsEmpty());
}

TEST(AasLimits, AnExtensionHasAtMost29CharactersAfterAas) {
    const auto faults_with = [](std::size_t characters) {
        const std::string size = fmt::format(
            R"(entityDef aas32 {{ "inherit" "aas_chosen" "fileExtension" "aas{}" "mins" "-8 -8 0" "maxs" "8 8 8" }})",
            std::string(characters, 'x'));
        const TestMap map = one_room().add(actor("info_player_start", "start", {0, 0, 0}));
        return fault_lines(compile_aas(map, aas_library(R"("playerFlood" "1")", size)).diagnostics);
    };
    EXPECT_THAT(faults_with(29), IsEmpty());
    EXPECT_THAT(faults_with(30), ElementsAre(is_fault("bad-aas-size", "'fileExtension'")));
}

}  // namespace
}  // namespace bspc::testing

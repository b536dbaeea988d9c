#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "bspc/towns/settled.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double kRegion = 16'384;
const std::string kLevel = "terrain land { material floor  extent 32768 32768  cell 128 }\n";

std::string hills(int seed = 0, int height = 2400) {
    return fmt::format(
        "terrain land {{ material floor  extent 32768 32768  cell 128  noise plain 14000  gain 0.4  "
        "height 0 to {}  maxError 8  seed {} }}\n",
        height, seed);
}

/// Every plot, and every point of every street, in an order of their own.
std::set<std::vector<double>> layout_of(const Settled& settled, const bmap::Town& town) {
    const bmap::Map& map = settled.compiled.map;
    std::set<std::vector<double>> parts;
    for (const bmap::Plot& plot : town.plots.of(map.settlement.plots)) {
        const auto [x, y, z] = plot.origin;
        parts.insert({x, y, z, plot.facing[0], plot.facing[1], plot.size[0], plot.size[1], settled.ground_at({x, y})});
    }
    for (const bmap::Road& street : town.streets.of(map.settlement.roads)) {
        for (const auto& [x, y, z] : street.points.of(map.settlement.points)) {
            parts.insert({x, y, z});
        }
    }
    return parts;
}

void expect_sound_plot(const Settled& settled, const bmap::Plot& plot) {
    const std::array<Vec2, 4> corners = corners_of(plot);
    for (const Vec2& corner : corners) {
        EXPECT_NEAR(settled.ground_at(corner), plot.origin[2], 0.01);
    }
    const Vec3 to_street = to_vector(plot.frontage) - to_vector(plot.origin);
    EXPECT_GT(to_street.head<2>().normalized().dot(Vec2(plot.facing[0], plot.facing[1])), 0.9999);
    EXPECT_LT(to_street.norm(), plot.size[0] / 2 + 64 + 2 * 182);
    EXPECT_NEAR(to_street.z(), 0, 0.01);
    const loader::RoadPoint street =
        loader::Roads(settled.compiled.map).nearest(plot.frontage[0], plot.frontage[1]).value();
    EXPECT_EQ(street.road, plot.street);
    EXPECT_LT(street.distance, 1e-6);

    const bmap::Placement& placement = settled.world->placement_of({plot.instance});
    const bmap::PlacedBox building(settled.compiled.map.objects[settled.world->object_of({plot.instance})].bounds,
                                   placement);
    EXPECT_NEAR(placement.origin[2], plot.origin[2], 0.01);
    EXPECT_GT(from_floats(placement.axes[0]).normalized().dot(to_street.normalized()), 0.9999);
    for (const Vec2& sign : {Vec2(1, 1), Vec2(-1, -1)}) {
        const Vec3 corner = to_vector(building.centre) + sign.x() * to_vector(building.half_axes[0]) +
                            sign.y() * to_vector(building.half_axes[1]);
        EXPECT_EQ(distance_between(corners, corner.head<2>(), corner.head<2>()), 0);
    }
}

class TownOf : public ::testing::TestWithParam<int> {};

TEST_P(TownOf, HasAllItsHousesOnLevelPlotsThatFaceTheirStreets) {
    const Settled settled(hills(), outdoors(kRegion)
                                       .add(town("t", 100, -200, {{"houses", std::to_string(GetParam())}}))
                                       .add(waypoint("far", 15'500, 15'500)));

    ASSERT_THAT(settled.rules(), IsEmpty()) << settled.messages();
    EXPECT_EQ(settled.town("t").plots.count, GetParam());
    EXPECT_EQ(settled.compiled.map.instances.size(), GetParam());
    EXPECT_EQ(settled.route("t", "far").front().head<2>(), Vec2(100, -200));
    EXPECT_EQ(settled.count_overlaps(), 0);
    EXPECT_EQ(settled.count_unreached(), 0);
    EXPECT_LE(settled.steepest_road(), 12);
    for (const bmap::Plot& plot : settled.records().plots) {
        expect_sound_plot(settled, plot);
    }
}

INSTANTIATE_TEST_SUITE_P(Houses, TownOf, ::testing::Values(1, 5, 500));

TEST(Towns, AreAllReachedWithinTheGradientAndNoPlotOverlaps) {
    for (int seed = 1; seed <= 6; ++seed) {
        SCOPED_TRACE(seed);
        const Settled settled(
            hills(seed, 1000 + 500 * seed) +
                fmt::format("sites s {{ town village  count 6  spacing 8000  seed {} }}", seed),
            outdoors(kRegion, {{"sites", "s"}}).add(waypoint("a", 0, 0)).add(waypoint("b", -9000, 14'000)));

        ASSERT_THAT(settled.rules(), IsEmpty()) << settled.messages();
        EXPECT_EQ(settled.records().towns.size(), 6);
        EXPECT_EQ(settled.records().plots.size(), 72);
        EXPECT_EQ(settled.count_unreached(), 0);
        EXPECT_EQ(settled.count_overlaps(), 0);
        EXPECT_LE(settled.steepest_road(), 12);
    }
}

TEST(Towns, LinkDeadEndsIntoLoopsAndDrawBuildingsByWeight) {
    const auto grow = [](const std::string& loops) {
        return Settled(
            kLevel + "town big { building cottage weight 3  building barn  houses 300  loops " + loops + " }",
            outdoors(kRegion).add(town("t", 0, 0, {{"town", "big"}})));
    };
    const auto loops_in = [](const Settled& settled) {
        return settled.records().roads.size() + 1 - settled.records().junctions.size();
    };
    const Settled looped = grow("1");

    EXPECT_EQ(loops_in(grow("0")), 0);
    EXPECT_GE(loops_in(looped), 5);
    const auto barns = std::ranges::count_if(looped.records().plots, [&](const bmap::Plot& plot) {
        return looped.world->object_of({plot.instance}) == looped.world->find_object("barn");
    });
    EXPECT_NEAR(static_cast<double>(barns), 75, 22);
}

TEST(Towns, ChangingOneMovesNoOther) {
    const auto settle = [](const std::optional<TestEntity>& changing) {
        TestMap map = outdoors(kRegion, {{"sites", "s"}});
        if (changing) {
            map.add(*changing);
        }
        return Settled(hills() + "sites s { town village  count 2  spacing 7000  resourceMap east.png }",
                       map.add(town("still", -2000, 0, {{"houses", "30"}})),
                       {{"east.png", painted(kRegion, [](double x, double) { return x > 6000 ? 1 : 0; })}});
    };
    const Settled before = settle(town("changing", -10'000, 9000));
    ASSERT_EQ(before.records().towns.size(), 4);

    for (const std::optional<TestEntity>& changed : {std::optional(town("changing", -10'000, 9000, {{"seed", "1"}})),
                                                     {town("changing", -10'000, 9000, {{"houses", "60"}})},
                                                     {town("changing", -8000, -11'000)},
                                                     {}}) {
        const Settled after = settle(changed);
        ASSERT_THAT(after.rules(), IsEmpty()) << after.messages();
        for (const bmap::Town& town : before.records().towns) {
            const std::string_view name = before.compiled.map.text(town.name);
            if (name != "changing" || changed) {
                EXPECT_EQ(layout_of(before, town) == layout_of(after, after.town(name)), name != "changing") << name;
            }
        }
    }
}

TEST(Towns, AreTheSameOnAnyThreadsAndInEveryOutput) {
    const std::string declarations =
        hills() + "sites s { town village  count 3  spacing 9000  noise plain 9000  threshold 0.4 }";
    const TestMap map =
        outdoors(kRegion, {{"sites", "s"}}).add(town("t", 0, 0)).add(prop({300, 0, 1200}, {{"modelscale", "30"}}));
    const CompileResult one = Settled(declarations, map, {}, {.emit_proc = true, .threads = 1}).compiled.result;

    ASSERT_TRUE(one.succeeded);
    EXPECT_TRUE(one.bmap == Settled(declarations, map, {}, {.threads = 4}).compiled.result.bmap);
    EXPECT_TRUE(one.proc ==
                Settled(declarations, map, {}, {.emit_bmap = false, .emit_proc = true}).compiled.result.proc);
}

TEST(Towns, KeepTheirPlotsOffWhatTheBuilderPlaced) {
    const Settled bare(kLevel, outdoors(kRegion).add(town("t", 0, 0)));
    const Vec3 first = to_vector(bare.records().plots[0].origin) + Vec3(0, 0, 1);
    const Vec3 second = to_vector(bare.records().plots[5].origin) + Vec3(0, 0, 24);
    const Settled settled(kLevel, outdoors(kRegion)
                                      .add(town("t", 0, 0))
                                      .add(prop(first))
                                      .add(prop({0, 0, 1}))
                                      .add(TestEntity{{{"classname", "info_player_start"}}, second})
                                      .add(waypoint("within", 700, 500)));

    ASSERT_THAT(settled.rules(), IsEmpty()) << settled.messages();
    EXPECT_EQ(settled.count_overlaps(), 0);
    EXPECT_EQ(settled.count_unreached(), 0);
    for (const bmap::Plot& plot : settled.records().plots) {
        for (const Vec2& place : {Vec2(first.head<2>()), Vec2(second.head<2>()), Vec2(0, 0)}) {
            EXPECT_GT(distance_between(corners_of(plot), place, place), 16);
        }
    }
}

TEST(Towns, HaveNoScatteredObjectsOnTheirRoadsOrPlots) {
    const Settled settled(kLevel + "object crate { model crate.obj }  scatter s { object crate  density 20 }",
                          outdoors(kRegion, {{"scatter", "s"}}).add(town("t", 0, 0)).add(waypoint("w", 9000, 0)));
    const loader::Roads roads(settled.compiled.map);

    ASSERT_GT(settled.compiled.map.instances.size(), 20'000);
    for (std::uint32_t index = 0; index < settled.compiled.map.instances.size(); ++index) {
        const Vec2 place = to_vector(settled.world->placement_of({index}).origin).head<2>();
        const auto is_under = [&](const bmap::Plot& plot) {
            return plot.instance != index && distance_between(corners_of(plot), place, place) == 0;
        };
        ASSERT_GT(roads.nearest(place.x(), place.y())->distance, 64);
        ASSERT_TRUE(place.norm() > 4000 || std::ranges::none_of(settled.records().plots, is_under));
    }
}

TEST(Sites, AreWhereTheMeanOfTheResourcesPassesAndTheGroundAllows) {
    const support::Files files{{"east.png", painted(kRegion, [](double x, double) { return x > 0 ? 1 : 0; })},
                               {"north.png", painted(kRegion, [](double, double y) { return y > 0 ? 1 : 0; })},
                               {"heights.png", painted(kRegion, [](double x, double) { return (x - 9000) / 7384; })}};
    const Settled settled(
        R"(terrain land { material floor  extent 32768 32768  cell 128  heightMap heights.png  height 0 to 2400 }
                             town hamlet { building cottage  houses 2 to 4 }
                             sites s { town hamlet  count 99  spacing 5000  threshold 0.6  slope 0 to 5
                                       resourceMap east.png  resourceMap north.png })",
        outdoors(kRegion, {{"sites", "s"}}), files);

    EXPECT_THAT(settled.rules(), ElementsAre("too-few-sites")) << settled.messages();
    ASSERT_GE(settled.records().towns.size(), 4);
    for (const bmap::Town& town : settled.records().towns) {
        const Vec3 centre = to_vector(settled.records().junctions[town.junction].position);
        EXPECT_TRUE(Box(Vec3(0, 0, -99), Vec3(9000, kRegion, 99)).contains(centre)) << centre.transpose();
        EXPECT_EQ(settled.compiled.map.text(town.kind), "hamlet");
        EXPECT_NEAR(town.plots.count, 3, 1);
        for (const bmap::Town& other : settled.records().towns) {
            const Vec3 apart = to_vector(settled.records().junctions[other.junction].position) - centre;
            EXPECT_TRUE(&other == &town || apart.norm() >= 5000);
        }
    }
}

TEST(Towns, ReportEachFaultAtItsEntity) {
    const auto with = [](const TestEntity& entity, Keys keys = {}) {
        return outdoors(kRegion, std::move(keys)).add(entity);
    };
    TestMap crowded = outdoors(kRegion);
    for (int i = 0; i <= 1024; ++i) {
        crowded.add(waypoint(fmt::format("w{}", i), i, 0));
    }
    const std::vector<std::tuple<TestMap, std::string, int, std::string>> cases = {
        {with(town("t", 0, 0, {{"town", "vilage"}})), "bad-settlement", 2, "did you mean 'village'"},
        {with(town("t", 0, 0, {{"town", ""}})), "bad-settlement", 2, "give it a 'town' key"},
        {with(town("t", 0, 0), {{"road", "x"}}), "bad-settlement", 1, "the road 'x' is not declared"},
        {with(town("t", 0, 0), {{"road", "blind"}}), "bad-settlement", 1, "'none.png' cannot be used"},
        {with(town("t", 0, 0), {{"sites", "many"}}), "bad-settlement", 2, "257 towns"},
        {with(town("t", 0, 0), {{"sites2", "cities"}}), "bad-settlement", 1, "105000 houses"},
        {crowded, "bad-settlement", 1026, "more than 1024 waypoints"},
        {with(town("t", 0, 0), {{"sites", "barren"}}), "too-few-sites", 1, "lower 'threshold'"},
        {with(town("t", 0, 0, {{"houses", "2.5"}})), "invalid-key", 2, "whole number"},
        {with(town("t", 0, 0, {{"town", "cramped"}})), "too-few-plots", 2, "of its 50 houses"},
        {with(town("t", 0, 0, {{"town", "giants"}})), "too-few-plots", 2, "only 0 of its 1 houses"},
        {with(town("a", 0, 0)).add(town("b", 200, 0)), "towns-overlap", 3, "'a' and 'b' grow into each other"},
        {with({{{"classname", "misc_bridge"}}, Vec3(0, 0, 9)}), "invalid-key", 2, "a bridge needs a 'size'"},
    };
    for (const auto& [map, rule, entity, message] : cases) {
        const Settled settled(kLevel + R"(
            road blind { costMap none.png }
            town cramped { building barn  houses 50  radius 900 }
            object giant { model crate.obj  size 40000 40000 9 }  town giants { building giant  houses 1 }
            town city { building barn  houses 5000 }
            sites many { town village  count 256  spacing 9000 }
            sites cities { town city  count 21  spacing 9000 }
            sites barren { town village  count 1  spacing 9000  noise plain 9000  threshold 0.99 })",
                              map);

        ASSERT_THAT(settled.rules(), ElementsAre(rule)) << message << "\n" << settled.messages();
        EXPECT_EQ(settled.compiled.diagnostics[0].entity, entity) << message;
        EXPECT_THAT(settled.messages(), HasSubstr(message));
    }
}

TEST(Towns, NeedATerrainUnderThemThatTheirRoadsCellSuits) {
    EXPECT_THAT(Settled("", one_room().add(town("t", 0, 0))).messages(), HasSubstr("is on no terrain"));
    EXPECT_THAT(Settled("terrain land { material floor  extent 40000 100 }  road r { width 16  cell 16 }",
                        outdoors(20'000, {{"road", "r"}}))
                    .messages(),
                HasSubstr("make its 'cell' 20 or more"));
}

TEST(Towns, AreRefusedByTheReaderWhenAnIndexIsOutOfRange) {
    const Settled settled(kLevel, outdoors(kRegion).add(town("t", 0, 0)).add(waypoint("w", 9000, 0)));
    using Damage = void (*)(bmap::Settlement&);
    for (const Damage damage : std::initializer_list<Damage>{
             [](auto& all) { all.roads[0].ends[1] = 9999; }, [](auto& all) { all.roads[0].town = 1; },
             [](auto& all) { all.roads.back().points.count = 1; }, [](auto& all) { all.points.pop_back(); },
             [](auto& all) { all.roads[0].width = 0; }, [](auto& all) { all.crossings = {{9999, {0, 2}}}; },
             [](auto& all) { all.crossings = {{1, {0, 2}}}; }, [](auto& all) { all.towns[0].junction = 9999; },
             [](auto& all) { all.towns[0].streets.count = 9999; }, [](auto& all) { all.plots.pop_back(); },
             [](auto& all) { all.towns[0].name.first = 1U << 30U; }, [](auto& all) { all.plots[0].street = 9999; },
             [](auto& all) { all.plots[0].instance = 12; }, [](auto& all) { all.waypoints[0].junction = 9999; }}) {
        bmap::Map map = settled.compiled.map;
        damage(map.settlement);
        EXPECT_FALSE(bmap::read(bmap::write(map)).map);
    }
}

TEST(Towns, AreKnownToAssetsAndDump) {
    const support::GameFolder folder({
        {"bspc.cfg", "dialect = native\n"},
        {"def/a.terrain", R"(road lanes { costMap cost.png }
                             town village { building cottage  houses 5 to 9 }
                             town hamlet { building barn  houses 2 }
                             sites farms { town hamlet  count 1  spacing 9000  resourceMap soil.png })"},
        {"def/a.object", "cottage { model cottage.obj }  barn { model barn.obj }"},
        {"cost.png", ""},
        {"soil.png", ""},
        {"cottage.obj", box_model({0, 0, 0}, {9, 9, 9}, "crate")},
        {"barn.obj", box_model({0, 0, 0}, {9, 9, 9}, "crate")},
        {"maps/a.map", outdoors(kRegion, {{"road", "lanes"}, {"sites2", "farms"}}).add(town("t", 0, 0)).text()},
    });
    const std::string assets = folder.run({"assets", "list"}).out;
    const std::string dump = folder.run({"dump", "def/a.terrain"}).out;

    for (const char* file : {"cost.png", "soil.png", "cottage.obj", "barn.obj"}) {
        EXPECT_THAT(assets, HasSubstr(file));
    }
    for (const char* part : {R"("gradient":12)", R"("houses":[5,9])", R"("resources":[{"image":"soil.png")"}) {
        EXPECT_THAT(dump, HasSubstr(part));
    }
}

/// A game in which every declaration and image of a landscape shows in the compiled map.
support::Files small_country() {
    constexpr double kHalfWidth = 4096;
    const std::string ramp = painted(kHalfWidth, [](double x, double) { return 0.5 + x / 9000; });
    return {
        {"bspc.cfg", "dialect = native\n"},
        {"materials/a.mtr",
         "wall { diffusemap _white }  floor { diffusemap _white }  moss { diffusemap _white }  "
         "crate { diffusemap _white }"},
        {"def/land.terrain",
         "terrain land { material floor  extent 8192 8192  cell 128  holeMap holes.png  "
         "layer moss { coverMap moss.png } }"},
        {"def/road.terrain", "road lanes { costMap cost.png }"},
        {"def/town.terrain", "town village { building cottage  houses 3 }"},
        {"def/sites.terrain", "sites farms { town village  count 1  spacing 4000  resourceMap soil.png }"},
        {"def/a.object", "cottage { model cottage.obj }"},
        {"cottage.obj", box_model({0, 0, 0}, {90, 90, 90}, "crate")},
        {"holes.png", painted(kHalfWidth, [](double, double) { return 1; })},
        {"moss.png", ramp},
        {"cost.png", ramp},
        {"soil.png", ramp},
        {"maps/a.map",
         outdoors(kHalfWidth, {{"road", "lanes"}, {"sites", "farms"}}).add(waypoint("w", -3000, 0)).text()},
    };
}

TEST(Towns, AreCompiledAgainWhenAnyOfTheirFilesChanges) {
    const support::GameFolder folder(small_country());
    const auto compiled = [&](std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.begin(), {"maps/a.map", "--light=none"});
        const support::Outcome outcome = folder.run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return folder.read("maps/a.bmap");
    };
    const auto plain = [&](const std::string& bytes) { return bmap::write(bmap::read(bytes).map.value()); };
    const std::string spotted = painted(4096, [](double x, double y) { return Vec2(x, y).norm() < 2000 ? 0.9 : 0.1; });
    const support::Files changes{
        {"moss.png", spotted},
        {"cost.png", spotted},
        {"holes.png", painted(4096, [](double x, double y) { return x < -3500 && y > 3500 ? 0 : 1; })},
        {"soil.png", painted(4096, [](double, double y) { return 0.5 - y / 9000; })},
        {"def/road.terrain", "road lanes { costMap cost.png  width 128 }"},
        {"def/town.terrain", "town village { building cottage  houses 4 }"},
        {"def/sites.terrain", "sites farms { town village  count 1  spacing 4000  resourceMap soil.png  seed 1 }"},
        {"cottage.obj", box_model({0, 0, 0}, {120, 90, 90}, "crate")}};
    std::string before = compiled();
    for (const auto& [name, bytes] : changes) {
        folder.write(name, bytes);
        const std::string after = compiled();
        EXPECT_TRUE(plain(after) != plain(before)) << name;
        before = after;
    }
    EXPECT_TRUE(before == compiled({"--no-cache"}));
}

TEST(Towns, AreTheSameFromTheirPack) {
    const support::GameFolder folder(small_country());
    const support::GameFolder elsewhere;
    const std::string pack = (elsewhere.path() / "a.pk4").string();

    ASSERT_EQ(folder.run({"assets", "pack", "-o", pack}).status, 0);
    ASSERT_EQ(folder.run({"maps/a.map", "--light=none", "--no-cache"}).status, 0);
    ASSERT_EQ(elsewhere.run({"maps/a.map", "--game=a.pk4", "--light=none", "--no-cache", "-o", "a.bmap"}).status, 0);
    const bmap::Map packed = bmap::read(elsewhere.read("a.bmap")).map.value();
    EXPECT_EQ(packed.settlement.plots.size(), 3);
    EXPECT_TRUE(bmap::write(packed) == bmap::write(bmap::read(folder.read("maps/a.bmap")).map.value()));
}

TEST(Valley, CanBeWalkedAlongItsRoadsFromOneVillageToTheOther) {
    const support::GameFolder folder;
    const support::Outcome outcome = folder.run({BSPC_DEMO_FOLDER "/maps/valley.map", "-o", "a.bmap", "--no-cache"});
    ASSERT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("warning")));
    const loader::World world(bmap::read(folder.read("a.bmap")).map.value());
    const loader::Roads roads(world.map());

    ASSERT_EQ(world.map().settlement.towns.size(), 2);
    for (const char* goal : {"overton", "hut"}) {
        const std::vector<bmap::Point> points = roads.route(roads.find("netherby").value(), roads.find(goal).value());
        std::vector<Vec3> way(points.size());
        std::ranges::transform(points, way.begin(), to_vector);
        EXPECT_GT(way.size(), 50);
        EXPECT_EQ(count_missed_on_foot(world, way), 0);
    }
    // Among other things, this finds any sight line that the visibility table misses.
    EXPECT_EQ(folder.run({"verify", "a.bmap"}).status, 0);
}

}  // namespace
}  // namespace bspc::testing

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "bspc/towns/settled.hpp"
#include "formats/image.hpp"

namespace bspc::testing {
namespace {

using ::testing::_;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr double kHalf = 6144;
const std::string kPlain = "terrain land { material floor  extent 12288 12288  cell 96 }\n";
/// Its heights are from `heights.png`.
const std::string kShaped =
    "terrain land { material floor  extent 12288 12288  cell 96  heightMap heights.png  height 0 to 1020 }\n";

TestMap west_and_east(Keys keys = {}) {
    return outdoors(kHalf, std::move(keys)).add(waypoint("west", -4010, 30)).add(waypoint("east", 4020, -50));
}

Box bounds_of_way(const Settled& settled) {
    return bounds_of_all(settled.route("west", "east"));
}

/// 600 deep, from south to north as far as `end`.
support::Files ravine_up_to(double end) {
    return {
        {"heights.png", painted(kHalf, [=](double x, double y) { return std::abs(x) < 500 && y < end ? 0.2 : 0.8; })}};
}

TEST(Roads, JoinWaypointsExactlyAndLieOnTheGround) {
    const Settled settled(kPlain, west_and_east());
    const std::vector<Vec3> way = settled.route("West", "east");

    EXPECT_THAT(settled.rules(), IsEmpty());
    EXPECT_EQ(way.front(), Vec3(-4010, 30, 0));
    EXPECT_EQ(way.back(), Vec3(4020, -50, 0));
    EXPECT_NEAR(settled.road_length(), 8040, 40);
    EXPECT_THAT(settled.records().roads, ElementsAre(::testing::Field(&bmap::Road::width, 192)));
}

TEST(Roads, KeepToTheirGradientOnTheFinalGroundAndAreSmooth) {
    for (const auto& [seed, gradient] : {std::pair{1, 12}, {2, 6}, {3, 20}, {4, 3}}) {
        SCOPED_TRACE(seed);
        const Settled settled(
            fmt::format("terrain land {{ material floor  extent 12288 12288  cell 64  noise plain 6000  "
                        "gain 0.4  height 0 to 1800  maxError 16  seed {} }}  road r {{ gradient {} }}",
                        seed, gradient),
            west_and_east({{"road", "r"}}).add(waypoint("north", 0, 5000)));

        EXPECT_THAT(settled.rules(), IsEmpty()) << settled.messages();
        EXPECT_LE(settled.steepest_road(), gradient);
        EXPECT_GT(settled.steepest_road(), gradient / 2.0);
        for (const bmap::Road& road : settled.records().roads) {
            const auto points = road.points.of(settled.records().points);
            const auto heading = [&](std::size_t i) -> Vec2 {
                return (to_vector(points[i]) - to_vector(points[i - 1])).head<2>().normalized();
            };
            for (std::size_t i = 2; i < points.size(); ++i) {
                EXPECT_NEAR(points[i][2], settled.ground_at({points[i][0], points[i][1]}), 0.01);
                EXPECT_GT(heading(i).dot(heading(i - 1)), 0.85) << to_vector(points[i]).transpose();
            }
        }
    }
}

TEST(Roads, WindUpASlopeThatIsSteeperThanTheyAre) {
    const Settled settled(kShaped + "road r { gradient 8 }", west_and_east({{"road", "r"}}),
                          {{"heights.png", painted(kHalf, [](double x, double) { return 0.5 + x / 5000; })}});
    const std::vector<Vec3> way = settled.route("west", "east");

    // The slope rises by 20%. A straight road would have to move both its ends by 190 units.
    EXPECT_LE(settled.steepest_road(), 8);
    EXPECT_GT(settled.road_length(), 1020 / 0.08);
    EXPECT_NEAR(way.front().z(), 0, 40);
    EXPECT_NEAR(way.back().z(), 1020, 40);
}

TEST(Roads, AreCutLevelIntoAHillsideAndLeaveTheRestAlone) {
    const support::Files hillside{{"heights.png", painted(kHalf, [](double, double y) { return 0.5 + y / 3000; })}};
    const Settled settled(kShaped, west_and_east(), hillside);
    const Settled natural(kShaped, outdoors(kHalf), hillside);
    const Vec2 middle = to_vector(loader::Roads(settled.compiled.map).nearest(0, 0)->position).head<2>();
    const Vec2 across(0, 90);

    EXPECT_NEAR(natural.ground_at(middle + across) - natural.ground_at(middle - across), 61, 5);
    EXPECT_NEAR(settled.ground_at(middle + across), settled.ground_at(middle - across), 3);
    EXPECT_NEAR(settled.ground_at(middle + 8 * across), natural.ground_at(middle + 8 * across), 4);
}

TEST(Roads, GoRoundPaintedCostWhereThatIsCheaper) {
    const support::Files marsh{
        {"cost.png", painted(kHalf, [](double x, double y) { return Vec2(x, y).norm() < 1500 ? 0.5 : 0; })}};
    const Settled dear(kPlain + "road r { costMap cost.png }", west_and_east({{"road", "r"}}), marsh);
    const Settled cheap(kPlain + "road r { costMap cost.png  cost 0.1 }", west_and_east({{"road", "r"}}), marsh);

    EXPECT_GT(bounds_of_way(dear).sizes().y(), 1300);
    EXPECT_LT(bounds_of_way(cheap).sizes().y(), 400);
}

TEST(Roads, ReuseEarlierOnes) {
    const TestMap map = outdoors(kHalf, {{"road", "r"}})
                            .add(waypoint("a", -3000, 0))
                            .add(waypoint("b", 3000, 0))
                            .add(waypoint("c", 200, 5500));
    const Settled sharing(kPlain + "road r { reuse 0.1 }", map);
    const Settled apart(kPlain + "road r { reuse 1 }", map);

    EXPECT_EQ(sharing.records().junctions.size(), 4);
    EXPECT_EQ(apart.records().junctions.size(), 3);
    EXPECT_LT(sharing.road_length(), apart.road_length() - 200);
}

TEST(Roads, GoRoundBrushesModelsFoundationsAndHoles) {
    const TestBrush wall = box({-16, -1000, 0}, {16, 1000, 100});
    const std::vector<TestMap> maps = {
        west_and_east().add(wall),
        west_and_east().add(
            TestEntity{{{"classname", "func_static"}, {"name", "w"}, {"model", "w"}}, std::nullopt, {wall}}),
        west_and_east().add(prop({0, 0, 1}, {{"object", "fence"}})),
        west_and_east().add(foundation({0, 0, 0}, "32 2000")),
        west_and_east().add(TestEntity{{{"classname", "misc_hole"}, {"size", "200 2000"}}, Vec3(0, 0, 0)})};
    for (const TestMap& map : maps) {
        const Settled settled(kPlain + "object fence { model crate.obj  size 32 2000 100 }", map);

        EXPECT_THAT(settled.rules(), IsEmpty()) << settled.messages();
        EXPECT_GT(bounds_of_way(settled).sizes().y(), 1000) << &map - maps.data();
    }
    EXPECT_LT(bounds_of_way(Settled(kPlain, west_and_east().add(box({-16, -1000, 300}, {16, 1000, 400})))).sizes().y(),
              400);
}

TEST(Roads, TakeAnyWayRoundImpassableGround) {
    const Settled settled(kShaped, west_and_east(), ravine_up_to(4800));

    EXPECT_THAT(settled.rules(), IsEmpty());
    EXPECT_THAT(settled.records().crossings, IsEmpty());
    EXPECT_GT(bounds_of_way(settled).max().y(), 4800);
}

TEST(Roads, CrossARavineOnceAndSayWhichBridgeWouldSpanIt) {
    TestMap map = west_and_east().add(waypoint("a", -4000, 4000)).add(waypoint("b", 4000, 4100));
    const Settled bare(kShaped, map, ravine_up_to(kInfinity));

    ASSERT_THAT(bare.rules(), ElementsAre("needs-bridge"));
    const decl::Diagnostic& fault = bare.compiled.diagnostics.front();
    EXPECT_THAT(fault.position.value(), ElementsAre(::testing::DoubleNear(0, 200), _, ::testing::DoubleNear(816, 1)));
    ASSERT_EQ(bare.records().crossings.size(), 1);
    EXPECT_EQ(bare.records().crossings[0].entity_number, -1);
    EXPECT_NEAR(bare.ground_at({0, (*fault.position)[1]}), 204, 1) << "the ravine is not filled";
    EXPECT_EQ(bare.count_unreached(), 0);
    EXPECT_LE(bare.steepest_road(), 12);

    std::smatch keys;
    ASSERT_TRUE(
        std::regex_search(fault.message, keys, std::regex(R"x("origin" "(.*)", "size" "(.*)" and "angle" "(.*)")x")));
    map.add(TestEntity{{{"classname", "misc_bridge"}, {"origin", keys[1]}, {"size", keys[2]}, {"angle", keys[3]}}});
    const Settled bridged(kShaped, map, ravine_up_to(kInfinity));

    EXPECT_THAT(bridged.rules(), IsEmpty()) << bridged.messages();
    EXPECT_THAT(bridged.records().crossings, ElementsAre(::testing::Field(&bmap::Crossing::entity_number, 6)));
}

TEST(Roads, LeadAWalkerOverTheBuildersOwnBridge) {
    const Eigen::Isometry3d slant = Eigen::Translation3d(0, -2500, 0) * Eigen::AngleAxisd(0.2618, Vec3::UnitZ());
    TestMap map = west_and_east();
    map.add(transformed(box({-640, -100, 820}, {640, 100, 850}), slant))
        .add(transformed(box({-640, 100, 820}, {640, 116, 900}), slant))
        .add(TestEntity{{{"classname", "misc_bridge"}, {"size", "1280 200"}, {"angle", "15"}}, Vec3(0, -2500, 851)});
    const Settled settled(kShaped, map, ravine_up_to(kInfinity));

    EXPECT_THAT(settled.rules(), IsEmpty()) << settled.messages();
    EXPECT_LE(settled.steepest_road(), 12);
    EXPECT_EQ(count_missed_on_foot(*settled.world, settled.route("west", "east")), 0);
}

TEST(Roads, CountWhitePaintAndGroundOutsideTheirHeightsAsImpassable) {
    const std::string river = painted(kHalf, [](double x, double) { return std::abs(x) < 100 ? 1 : 0; });
    const std::string lake = painted(kHalf, [](double x, double) { return std::abs(x) / 20'000; });

    EXPECT_THAT(
        Settled(kPlain + "road r { costMap a.png }", west_and_east({{"road", "r"}}), {{"a.png", river}}).rules(),
        ElementsAre("needs-bridge"));
    EXPECT_THAT(
        Settled(kShaped + "road r { height 20 to 999 }", west_and_east({{"road", "r"}}), {{"heights.png", lake}})
            .rules(),
        ElementsAre("needs-bridge"));
}

TEST(Roads, NeedABridgeToAWaypointAtTheEdgeOfARavineOnlyFromTheOtherSide) {
    const auto rules_from = [](double x) {
        return Settled(kShaped, outdoors(kHalf).add(waypoint("edge", 610, 0)).add(waypoint("far", x, 0)),
                       ravine_up_to(kInfinity))
            .rules();
    };

    EXPECT_THAT(rules_from(4000), IsEmpty());
    EXPECT_THAT(rules_from(-4000), ElementsAre("needs-bridge"));
}

TEST(Roads, AndTownsKeepOutOfWater) {
    const std::string declarations = kShaped + "material lake { water  translucent }";
    // The water is 100 deep in the middle, and its shore is 2,000 from there.
    const support::Files basin{
        {"heights.png", painted(kHalf, [](double x, double y) { return Vec2(x, y).norm() / 20 / 1020; })}};
    const TestBrush water = box({-3000, -3000, -32}, {3000, 3000, 100}, "lake");
    const TestEntity liquid{{{"classname", "func_liquid"}, {"name", "l"}, {"model", "l"}}, std::nullopt, {water}};
    for (TestMap map : {west_and_east().add(water), west_and_east().add(liquid)}) {
        const Settled settled(declarations, map.add(town("t", 0, 2300)), basin);

        ASSERT_THAT(settled.rules(), IsEmpty()) << settled.messages();
        EXPECT_THAT(settled.records().points, ::testing::Each(ElementsAre(_, _, ::testing::Gt(95))));
        for (const bmap::Plot& plot : settled.records().plots) {
            EXPECT_GT(Vec2(plot.origin[0], plot.origin[1]).norm(), 2000);
        }
    }
    const Settled river(kPlain + "material lake { water  translucent }",
                        west_and_east().add(box({-200, -kHalf, -32}, {200, kHalf, 24}, "lake")));
    EXPECT_THAT(river.rules(), ElementsAre("needs-bridge"));
}

TEST(Roads, ReachAWaypointBetweenTwoCloseTownsOrSayThatThereIsNoRoom) {
    int refused = 0;
    for (int x = 1300; x <= 1700; x += 50) {
        const Settled settled(
            kPlain + "road r { width 400 }",
            outdoors(kHalf, {{"road", "r"}}).add(town("a", -x, 0)).add(town("b", x, 0)).add(waypoint("m", 0, 0)));
        if (settled.world) {
            EXPECT_EQ(settled.count_unreached(), 0) << x;
            EXPECT_EQ(settled.count_overlaps(), 0) << x;
        } else if (settled.rules().at(0) != "towns-overlap") {
            EXPECT_THAT(settled.rules(), ::testing::Each("no-route"));
            EXPECT_EQ(settled.compiled.diagnostics[0].entity, 4);
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(Roads, ReportTwoHeightsThatNoGradientCanJoin) {
    const Settled settled(kPlain, outdoors(kHalf)
                                      .add(waypoint("a", -600, 0))
                                      .add(waypoint("b", 600, 0))
                                      .add(foundation({-600, 0, 0}, "64 64"))
                                      .add(foundation({600, 0, 900}, "64 64")));

    EXPECT_THAT(settled.rules(), ::testing::Contains("road-too-steep"));
    EXPECT_NEAR(settled.ground_at({600, 0}), 900, 1e-3);
}

TEST(Roads, TellAGameTheNearestPlaceOnOne) {
    const Settled settled(kPlain, outdoors(kHalf).add(waypoint("a", -1440, 144)).add(waypoint("b", 1440, 144)));
    const loader::Roads roads(settled.compiled.map);
    const loader::RoadPoint nearest = roads.nearest(100, 644).value();

    EXPECT_NEAR(nearest.distance, 500, 100);
    EXPECT_NEAR(nearest.distance, (to_vector(nearest.position) - Vec3(100, 644, 0)).norm(), 1e-6);
    EXPECT_EQ(roads.nearest(3000, 144)->position, (bmap::Point{1440, 144, 0}));
    EXPECT_EQ(roads.route(0, 0).size(), 1);
    EXPECT_FALSE(roads.find("c"));
    EXPECT_THROW(std::ignore = roads.route(2, 0), std::out_of_range);
    const bmap::Map none;
    EXPECT_FALSE(loader::Roads(none).nearest(0, 0));
}

TEST(Roads, ShowInTheOverviewOverTheRelief) {
    const Settled settled(kShaped, west_and_east().add(town("t", -3000, 3500)), ravine_up_to(kInfinity),
                          {.emit_overview = true});
    const formats::Image image = formats::read_image("a.png", settled.compiled.result.overview).faces.at(0);
    const auto count = [&](const formats::Rgba& colour) { return std::ranges::count(image.pixels, colour); };
    const auto green_at = [&](double x) {
        return image.at(static_cast<std::uint32_t>(740 + x * 700 / kHalf), 1400)[1];
    };

    EXPECT_GT(count({250, 214, 110, 255}), 10'000) << "roads";
    EXPECT_GT(count({240, 236, 226, 255}), 1000) << "streets";
    EXPECT_GT(count({150, 44, 36, 255}), 3000) << "plots";
    EXPECT_GT(count({255, 120, 0, 255}), 500) << "the crossing";
    EXPECT_GT(green_at(3000), green_at(0)) << "high ground is lighter";
    EXPECT_GT(green_at(528), green_at(-528)) << "the light is from the north-west";
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "bspc/cache.hpp"
#include "bspc/support/aas_game.hpp"
#include "support/game_folder.hpp"

namespace bspc::testing {
namespace {

using ::testing::IsEmpty;
using Area = formats::Aas::Area;
using AasLink = formats::Aas::Link;

constexpr int kOnFoot = AasLink::kWalk | AasLink::kBarrier | AasLink::kFall;

Vec3 west() {
    return {-200, 0, 0};
}

Vec3 east(double height = 0) {
    return {200, 0, height};
}

/// 512 x 256 x 256, with a guard at its west end.
TestMap guarded_hall() {
    return TestMap().add_room({-256, -128, 0}, {256, 128, 256}).add(actor("guard", "g", west()));
}

/// That hall with a wall across it from x = 0 to 16.
TestMap hall_with_doorway(double width, double height = 96) {
    return guarded_hall()
        .add(box({0, -128, 0}, {16, -width / 2, 256}))
        .add(box({0, width / 2, 0}, {16, 128, 256}))
        .add(box({0, -128, height}, {16, 128, 256}));
}

LoadedAas sound_aas(const TestMap& map, const std::string& keys = "", const std::string& extension = "aas32") {
    LoadedAas aas = compile_aas(map, aas_library(keys)).load(extension);
    EXPECT_THAT(aas.faults(), IsEmpty());
    return aas;
}

TEST(Aas, MakesOneAreaOfARoomLessTheBox) {
    const LoadedAas aas = sound_aas(guarded_hall());

    ASSERT_EQ(aas.areas.size(), 2);
    EXPECT_EQ(aas.areas[1].flags, Area::kFloor | Area::kWalkable);
    EXPECT_EQ(aas.area_at({239.9, 111.9, 191.9}), 1);
    for (const Vec3& outside : {Vec3(240.1, 0, 1), Vec3(0, -112.1, 1), Vec3(0, 0, 192.1), Vec3(0, 0, -0.1)}) {
        EXPECT_EQ(aas.area_at(outside), 0);
    }
    EXPECT_NEAR(aas.wall_length(), 2 * (480 + 224), 1e-6);
    EXPECT_EQ(aas.checksum, formats::engine_checksum(parse(guarded_hall().text()), decl::DialectId::native));
}

TEST(Aas, PassesOnlyADoorwayThatIsLargerThanTheBox) {
    EXPECT_TRUE(sound_aas(hall_with_doorway(33, 65)).leads(west(), east()));
    EXPECT_EQ(sound_aas(hall_with_doorway(32)).area_at(east(1)), 0);
    EXPECT_EQ(sound_aas(hall_with_doorway(32.05)).area_at(east(1)), 0);
    EXPECT_EQ(sound_aas(hall_with_doorway(64, 64)).area_at(east(1)), 0);
}

TEST(Aas, GivesEachSizeItsOwnFile) {
    const TestMap map = hall_with_doorway(16).add(actor("rat", "r", west()));

    EXPECT_FALSE(sound_aas(map).leads(west(), east()));
    EXPECT_TRUE(sound_aas(map, "", "aas_rat").leads(west(), east()));
}

TEST(Aas, LinksTwoFloorsByTheHeightBetweenThem) {
    struct Row {
        double height;
        int up;
        int down;
    };
    for (const auto [height, up, down] :
         {Row{17.5, AasLink::kWalk, AasLink::kWalk}, Row{18, AasLink::kBarrier, AasLink::kFall},
          Row{47, AasLink::kBarrier, AasLink::kFall}, Row{48, 0, AasLink::kFall}, Row{64, 0, 0}}) {
        const LoadedAas aas = sound_aas(guarded_hall().add(box({0, -128, 0}, {256, 128, height})));
        std::array<int, 2> kinds{};
        for (const Area& area : aas.areas) {
            for (const AasLink& link : area.links) {
                if (link.start[2] != link.end[2]) {
                    kinds[link.start[2] < link.end[2] ? 0 : 1] |= link.kind;
                }
            }
        }
        EXPECT_EQ(kinds, (std::array{up, down})) << height;
    }
}

TEST(Aas, StandsOnASlopeOnlyIfItIsGentle) {
    const auto ramp = [](double run) {
        TestBrush slope = box({0, -128, 0}, {256, 128, 100});
        slope[0].plane = Plane::through(Vec3::Zero(), Vec3(-100, 0, run).normalized());
        return sound_aas(guarded_hall().add(slope));
    };

    EXPECT_TRUE(ramp(100).leads(west(), east(100)));
    EXPECT_TRUE(ramp(100).leads(east(100), west()));
    EXPECT_FALSE(ramp(90).leads(west(), east(100), kOnFoot));
}

TEST(Aas, MarksTheFloorOnWhichTheBoxIsHalfOverADrop) {
    const auto ledge_at = [](double height, double x) {
        const LoadedAas aas = sound_aas(guarded_hall().add(box({0, -128, 0}, {256, 128, height})));
        return (aas.standing_at({x, 0, height}).flags & Area::kLedge) != 0;
    };

    EXPECT_TRUE(ledge_at(40, -15));
    EXPECT_TRUE(ledge_at(40, -1));
    EXPECT_FALSE(ledge_at(40, 1));
    EXPECT_FALSE(ledge_at(16, -15));
}

TEST(Aas, LeavesNoWallWhereAnAiCanWalk) {
    const LoadedAas aas = sound_aas(guarded_hall()
                                        .add(box({-32, -32, 0}, {32, 32, 256}))
                                        .add(box({100, -40, 0}, {140, 10, 8}))
                                        .add(box({-160, 50, 0}, {-100, 128, 12})));

    EXPECT_NEAR(aas.wall_length(), 2 * (480 + 224) + 4 * 96, 1e-3);
}

TEST(Aas, GivesTheFloorRoundThinRugsRoomToStand) {
    TestMap map = guarded_hall();
    for (int i = 0; i < 12; ++i) {
        const Vec3 corner(-150 + 30 * i, -100 + 70 * (i % 3), 0);
        map.add(box(corner, corner + Vec3(10, 10, 0.5)));
    }
    const LoadedAas aas = sound_aas(map);

    for (int x = -235; x < 240; x += 10) {
        for (int y = -107; y < 112; y += 10) {
            ASSERT_NE(aas.standing_at(Vec3(x, y, 0)).flags & Area::kFloor, 0) << x << ' ' << y;
        }
    }
}

TEST(Aas, TakesMonsterClipButNoBrushEntity) {
    const TestBrush wall = box({0, -128, 0}, {16, 128, 256});
    const TestEntity door{{{"classname", "func_door"}, {"name", "d"}, {"model", "d"}}, Vec3(0, 0, 8), {wall}};

    EXPECT_TRUE(sound_aas(guarded_hall().add(door)).leads(west(), east()));
    EXPECT_FALSE(sound_aas(guarded_hall().add(box({0, -128, 0}, {16, 128, 256}, kMonsterClip))).leads(west(), east()));
}

TEST(Aas, WalksOnPatchesWhereTheSizeUsesThem) {
    const auto arch = [](int column, int row) {
        return Vec3(160.0 * (column - 1), 200.0 * (row - 1), column == 1 ? 120 : 0);
    };
    const TestMap map = guarded_hall().add(TestPatch{.point = arch});

    EXPECT_NE(sound_aas(map).area_at({0, 0, 40}), 0);
    const LoadedAas aas = sound_aas(map, R"("usePatches" "1")");
    EXPECT_EQ(aas.area_at({0, 0, 40}), 0);
    EXPECT_TRUE(aas.leads(west(), {0, 0, 61}));
    EXPECT_TRUE(aas.leads(west(), east()));
}

TEST(Aas, PartsClustersAtAnAreaportalSoThatADoorCanCloseIt) {
    const LoadedAas aas = sound_aas(hall_with_doorway(64).add(portal({4, -32, 0}, {12, 32, 96})));

    EXPECT_EQ(aas.portals.size(), 2);
    EXPECT_EQ(aas.standing_at({8, 0, 0}).cluster, -1);
    EXPECT_NE(aas.standing_at(west()).cluster, aas.standing_at(east()).cluster);
    EXPECT_TRUE(aas.leads(west(), east()));
    EXPECT_FALSE(aas.leads(west(), east(), kOnFoot, Area::kPortal));
}

TEST(Aas, KeepsThePortalUnderTheDoorWhereTheFloorStepsThroughIt) {
    const LoadedAas aas = sound_aas(hall_with_doorway(64, 128)
                                        .add(portal({0, -32, 0}, {16, 32, 128}))
                                        .add(box({12, -128, 0}, {256, 128, 8}))
                                        .add(box({36, -128, 0}, {256, 128, 16})));

    EXPECT_EQ(aas.portals.size(), 2);
    EXPECT_EQ(aas.standing_at({8, 0, 8}).cluster, -1);
    EXPECT_FALSE(aas.leads(west(), east(16), kOnFoot, Area::kPortal));
}

TEST(Aas, KeepsBothOfTwoDoorsThatTouch) {
    const LoadedAas aas = sound_aas(hall_with_doorway(64)
                                        .add(box({16, -128, 0}, {64, -32, 256}))
                                        .add(box({16, 32, 0}, {64, 128, 256}))
                                        .add(box({16, -32, 96}, {64, 32, 256}))
                                        .add(portal({4, -32, 0}, {12, 32, 96}))
                                        .add(portal({52, -32, 0}, {60, 32, 96})));

    EXPECT_EQ(aas.portals.size(), 3);
    EXPECT_EQ(aas.clusters.size(), 4);
}

TEST(Aas, DropsAPortalThatThereIsAWayRound) {
    const LoadedAas aas = sound_aas(guarded_hall().add(portal({4, -32, 0}, {12, 32, 96})));

    EXPECT_EQ(aas.portals.size(), 1);
    EXPECT_TRUE(aas.leads(west(), {8, 0, 0}));
}

TEST(Aas, KeepsTheAreasOfATurnedObstacleApart) {
    const TestEntity obstacle{{{"classname", "func_aas_obstacle"}, {"name", "o"}, {"model", "o"}, {"angle", "90"}},
                              Vec3(64, 0, 0),
                              {box({-128, -8, 0}, {128, 8, 32}, kObstacle)}};
    const LoadedAas aas = sound_aas(guarded_hall().add(obstacle));

    EXPECT_EQ(aas.standing_at({41, 100, 0}).contents, Area::kObstacle);
    EXPECT_EQ(aas.standing_at({39, 100, 0}).contents, 0);
    EXPECT_TRUE(aas.leads(west(), east()));
    EXPECT_FALSE(aas.leads(west(), east(), kOnFoot, Area::kObstacle));
}

TEST(Aas, SwimsAcrossAPoolOnlyWhereTheSizeMay) {
    const TestMap map = TestMap()
                            .add_room({-256, -128, -128}, {256, 128, 256})
                            .add(box({-256, -128, -128}, {-100, 128, 0}))
                            .add(box({100, -128, -128}, {256, 128, 0}))
                            .add(box({-100, -128, -128}, {100, 128, -10}, kWater))
                            .add(actor("guard", "g", west()));
    constexpr int kAll = kOnFoot | AasLink::kSwim | AasLink::kWaterJump;

    EXPECT_EQ(sound_aas(map).standing_at({0, 0, -20}).contents, Area::kWater);
    EXPECT_FALSE(sound_aas(map).leads(west(), east(), kAll));
    EXPECT_TRUE(sound_aas(map, R"("allowSwimReachabilities" "1")").leads(west(), east(), kAll));
}

TEST(Aas, FliesOverAWallOnlyWhereTheSizeMay) {
    const TestMap map = guarded_hall().add(box({0, -128, 0}, {16, 128, 100}));
    constexpr int kInFlight = AasLink::kWalk | AasLink::kFly;

    EXPECT_FALSE(sound_aas(map).leads(west(), east(), kInFlight));
    EXPECT_TRUE(sound_aas(map, R"("allowFlyReachabilities" "1")").leads(west(), east(), kInFlight));
}

TEST(Aas, HalvesAnAreaThatWouldHaveTooManyLinks) {
    TestMap map = TestMap().add_room({-256, -64, 0}, {12'256, 64, 128}).add(actor("guard", "g", west()));
    for (int i = 0; i < 300; ++i) {
        map.add(box({40.0 * i, 32, 0}, {40.0 * (i + 1), 64, i % 2 == 0 ? 4.0 : 8.0}));
    }

    EXPECT_TRUE(sound_aas(map).leads(west(), {11'940, 40, 4}));
}

TEST(Aas, KeepsTheTreeShallowInARoundHall) {
    constexpr int kSides = 200;
    std::vector<std::array<double, 2>> outline;
    for (int i = 0; i < kSides; ++i) {
        const double angle = 2 * std::numbers::pi * i / kSides;
        outline.push_back({1000 * std::cos(angle), 1000 * std::sin(angle)});
    }
    const TestMap map = TestMap()
                            .add_room({-1200, -1200, 0}, {1200, 1200, 128})
                            .add(prism(outline, 0, 128))
                            .add(actor("guard", "g", {-1100, 0, 0}));

    EXPECT_TRUE(sound_aas(map).leads({-1100, 0, 0}, {1100, 0, 0}));
}

/// What the guard's origin must keep out of, by the separating axes of a crate and the guard's box.
struct Crate {
    /// A direction, and the stretch along it.
    std::vector<std::array<double, 5>> slabs;

    Crate(const Vec3& half_size, const Eigen::Isometry3d& placement) {
        const Eigen::Matrix3d axes = placement.linear();
        const auto add = [&](const Vec3& direction) {
            if (const Vec3 axis = direction.normalized(); direction.norm() > 1e-3) {
                slabs.push_back(
                    {axis.x(), axis.y(), axis.z(), axis.dot(placement.translation() - Vec3(0, 0, 32)),
                     axis.cwiseAbs().dot(Vec3(16, 16, 32)) + (axes.transpose() * axis).cwiseAbs().dot(half_size)});
            }
        };
        for (int i = 0; i < 3; ++i) {
            add(Vec3::Unit(i));
            add(axes.col(i));
            for (int j = 0; j < 3; ++j) {
                add(Vec3::Unit(i).cross(Vec3(axes.col(j))));
            }
        }
    }

    /// Negative inside.
    [[nodiscard]] double gap_to(const std::array<double, 3>& origin) const {
        double gap = -kInfinity;
        for (const auto& [x, y, z, middle, reach] : slabs) {
            gap = std::max(gap, std::abs(x * origin[0] + y * origin[1] + z * origin[2] - middle) - reach);
        }
        return gap;
    }
};

/// Crates that are square, turned and tumbled, on the floor of the hall's east side.
std::vector<Crate> scatter_crates(std::mt19937& random, TestMap& map) {
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    std::vector<Crate> crates;
    for (int i = 0; i < 9; ++i) {
        const Vec3 half_size{between(4, 40), between(4, 40), between(4, 30)};
        Eigen::Isometry3d placement = Eigen::Isometry3d::Identity();
        placement.translate(Vec3{between(-100, 220), between(-100, 100), between(0, 30)});
        const Vec3 axis =
            i % 3 == 1 ? Vec3::UnitZ() : Vec3{between(-1, 1), between(-1, 1), between(-1, 1)}.normalized();
        placement.rotate(Eigen::AngleAxisd(i % 3 == 0 ? 0 : between(0, 3), axis));
        map.add(transformed(box(-half_size, half_size), placement));
        crates.emplace_back(half_size, placement);
    }
    return crates;
}

TEST(Aas, HasAnAreaJustWhereTheBoxFitsAndAFloorWhereItRests) {
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        TestMap map = guarded_hall();
        const std::vector<Crate> crates = scatter_crates(random, map);
        const LoadedAas aas = sound_aas(map, seed % 2 == 0 ? R"("allowFlyReachabilities" "1")" : "");
        for (int i = 0; i < 1000; ++i) {
            const auto between = [&](double low, double high) {
                return std::uniform_real_distribution(low, high)(random);
            };
            const bool is_on_floor = i % 2 == 0;
            const Vec3 point{between(-239, 239), between(-111, 111), is_on_floor ? 0.2 : between(1, 120)};
            double gap = kInfinity;
            for (const Crate& crate : crates) {
                gap = std::min(gap, crate.gap_to(to_array(point)));
            }
            const int area = aas.area_at(point);
            ASSERT_TRUE(std::abs(gap) < 0.5 || (area != 0) == (gap > 0)) << point.transpose();
            ASSERT_TRUE(!is_on_floor || gap < 0.5 || (aas.areas[area].flags & Area::kFloor) != 0) << point.transpose();
        }
    }
}

TEST(Aas, HasTheSameBytesOnAnyThreadsAndFromTheCache) {
    std::mt19937 random(1);
    TestMap map = guarded_hall().add(actor("rat", "r", west()));
    scatter_crates(random, map);
    const support::GameFolder folder;
    Cache cache(folder.path(), 1U << 30U);
    const auto texts = [&](const CompileOptions& options, const std::string& keys = "") {
        const std::vector<AasFile> files = compile_aas(map, aas_library(keys), options).result.aas;
        return files.at(0).text + files.at(1).text;
    };
    const std::string plain = texts({.threads = 1});

    EXPECT_GT(plain.size(), 10'000);
    EXPECT_TRUE(texts({.threads = 4, .cache = &cache}) == plain);
    const std::uint64_t misses = cache.misses();
    EXPECT_TRUE(texts({.cache = &cache}) == plain);
    EXPECT_EQ(cache.misses(), misses);
    EXPECT_TRUE(texts({.cache = &cache}, R"("maxStepHeight" "4")") == texts({}, R"("maxStepHeight" "4")"));
}

}  // namespace
}  // namespace bspc::testing

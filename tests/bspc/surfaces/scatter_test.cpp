#include <gmock/gmock.h>

#include <numbers>

#include "bspc/support/compiled.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"
#include "loader/world.hpp"
#include "surfaces/terrain/clearing.hpp"

namespace bspc::testing {
namespace {

constexpr const char* kLand = R"(
    terrain land { material floor  extent 4000 4000  cell 32  noise plain 1500  height 0 to 800 }
    object crate { model crate.obj }  object low { model low.obj }
)";

struct Scattered {
    loader::World world;

    Scattered(const std::string& rules, const TestMap& map = outdoors(2100, {{"scatter", "s"}}))
        : world(PropGame(kLand + rules, {{"west.png", formats::write_png({2, 1, {{255, 0, 0, 255}, {0, 0, 0, 255}}})}})
                    .compile(map)
                    .map) {}

    explicit Scattered(bmap::Map map) : world(std::move(map)) {}

    /// In order of position.
    [[nodiscard]] std::vector<bmap::Placement> of(std::string_view name) const {
        const bmap::Map& map = world.map();
        std::vector<bmap::Placement> placements;
        for (std::uint32_t index = 0; index < map.instances.size(); ++index) {
            if (map.variants[map.instances[index].variant].object == world.find_object(name)) {
                placements.push_back(world.placement_of({index}));
            }
        }
        std::ranges::sort(placements, {}, &bmap::Placement::origin);
        return placements;
    }

    [[nodiscard]] double count_in(const Box& box) const {
        return static_cast<double>(std::ranges::count_if(
            of("crate"), [&](const bmap::Placement& placed) { return box.contains(to_vector(placed.origin)); }));
    }
};

Box between_x(double west, double east) {
    return {Vec3(west, -2000, 0), Vec3(east, 2000, 800)};
}

TEST(Scatter, KeepsItsDensityAndWeights) {
    const Scattered scattered("scatter s { object crate weight 3 object low density 100 spacing 70 }");
    const auto crates = static_cast<double>(scattered.of("crate").size());

    EXPECT_NEAR(crates + static_cast<double>(scattered.of("low").size()), 1600, 64);
    EXPECT_NEAR(crates, 1200, 80);
}

TEST(Scatter, StandsOnTheGroundWithinItsLimitsAndApart) {
    const Scattered scattered(
        "scatter s { object crate density 100 spacing 90 slope 10 to 25 height 300 to 500 yaw 0 to 90 scale 2 to 3 }");
    const std::vector<bmap::Placement> crates = scattered.of("crate");

    ASSERT_GT(crates.size(), 100);
    for (const auto& [origin, axes] : crates) {
        const bmap::GroundPoint ground = scattered.world.ground_at(origin[0], origin[1]).value();
        EXPECT_NEAR(origin[2], ground.height, 1e-3);
        EXPECT_NEAR(origin[2], 400, 100);
        EXPECT_NEAR(std::acos(ground.normal[2]) * 180 / std::numbers::pi, 17.5, 7.5);
        EXPECT_NEAR(axes[2][2], 2.5, 0.5);
        EXPECT_GE(std::min(axes[0][0], axes[0][1]), 0);
        const Vec3 own = to_vector(origin);
        EXPECT_EQ(std::ranges::count_if(crates,
                                        [&](const bmap::Placement& other) {
                                            return std::hypot(other.origin[0] - own.x(), other.origin[1] - own.y()) <
                                                   89.99;
                                        }),
                  1);
    }
    EXPECT_NE(crates[0].axes[0], crates[1].axes[0]);
}

TEST(Scatter, FollowsADensityMapOrAThreshold) {
    const Scattered graded("scatter s { object crate density 100 densityMap west.png }");
    const Scattered cut("scatter s { object crate density 100 densityMap west.png threshold 0.5 }");
    const Scattered patchy("scatter s { object crate density 100 noise plain 500 threshold 0.5 }");

    EXPECT_NEAR(graded.count_in(between_x(-2000, 0)), 600, 50);
    EXPECT_NEAR(graded.count_in(between_x(0, 2000)), 200, 50);
    EXPECT_EQ(cut.count_in(between_x(-2000, 0)), 800);
    EXPECT_EQ(cut.count_in(between_x(0, 2000)), 0);
    EXPECT_NEAR(patchy.count_in(between_x(-2000, 2000)), 800, 160);
}

TEST(Scatter, KeepsClearOfSolidsAndFoundations) {
    TestMap map = outdoors(2100, {{"scatter", "s"}});
    map.add(box({-1500, -2000, 0}, {-1400, 2000, 900}))
        .add(box({-500, -2000, 0}, {-400, 2000, 900}, "textures/common/player_clip"))
        .add(TestEntity{{{"classname", "func_static"}, {"name", "w"}, {"model", "w"}},
                        std::nullopt,
                        {box({500, -2000, 0}, {600, 2000, 900})}})
        .add(foundation({1450, 0, 400}, "100 4000"));
    const Scattered scattered(
        "material textures/common/player_clip { translucent } scatter s { object crate density 400 }", map);

    for (const double west : {-1500, -500, 500, 1400}) {
        EXPECT_EQ(scattered.count_in(between_x(west - 3.9, west + 103.9)), 0) << west;
        EXPECT_GT(scattered.count_in(between_x(west - 60, west)), 50) << west;
    }
}

TEST(Scatter, KeepsClearOfModelsPatchesAndHoles) {
    const std::string ring =
        "v -1900 -1900 0\nv 1900 -1900 0\nv 1900 -1900 900\nv -1900 -1900 900\nv 1900 1900 0\n"
        "v 1900 1900 900\nusemtl trim\nf 1 2 3 4\nf 2 5 6 3\n";
    const PropGame game(kLand + std::string("scatter s { object crate density 1600 }"),
                        {{"wall.obj", box_model({-50, -500, 0}, {50, 500, 900}, "trim")}, {"ring.obj", ring}});
    TestMap map = outdoors(2100, {{"scatter", "s"}});
    map.add(prop({-1450, 0, 0}, {{"model", "wall.obj"}}))
        .add(prop({-950, 0, 0}, {{"model", "wall.obj"}, {"inline", "1"}}))
        .add(prop({0, 1200, 0}, {{"model", "wall.obj"}, {"angle", "45"}}))
        .add(prop({0, 0, 0}, {{"model", "ring.obj"}}))
        .add(hole({640, 0, 0}, "128 1024"))
        .add(TestPatch{3, 3, [](int column, int row) { return Vec3(1200, 500 * (column - 1), 450 * row); }});
    const Scattered scattered(game.compile(map).map);
    const auto count_between = [&](double west, double east) {
        return scattered.count_in({Vec3(west, -500, 0), Vec3(east, 500, 800)});
    };

    for (const auto& [west, east] : {std::pair{-1500, -1400}, {-1000, -900}, {592, 688}, {1200, 1200}, {1900, 1900}}) {
        EXPECT_EQ(count_between(west - 3.9, east + 3.9), 0) << west;
        EXPECT_GT(count_between(west - 60, west), 30) << west;
    }
    EXPECT_EQ(scattered.count_in({Vec3(-230, 1370, 0), Vec3(-170, 1430, 800)}), 0);
    EXPECT_GT(scattered.count_in({Vec3(150, 1350, 0), Vec3(300, 1500, 800)}), 20) << "beside the turned model";
}

TEST(Scatter, KeepsClearOfRoadsAndPlots) {
    Compiled compiled = compile(outdoors(2100), test_library(decl::DialectId::native, kLand));
    compiled.level.world.grounds.covers[0].works = {{{{-1000, -1000}, {1000, 1000}, 100}},
                                                    {{{1000, -1000, 0}, Vec2::UnitX(), {200, 100}}}};
    const Clearing clearing({}, compiled.level);
    const auto has_room = [&](double x, double y) {
        return clearing.holds({{{{-6, -8, 0}, {6, 8, 30}}}, {.origin = {x, y, 500}}});
    };

    EXPECT_FALSE(has_room(0, 109 * std::numbers::sqrt2));
    EXPECT_TRUE(has_room(0, 111 * std::numbers::sqrt2));
    EXPECT_FALSE(has_room(1209, -1000));
    EXPECT_TRUE(has_room(1211, -1000));
}

TEST(Scatter, OneRuleMovesNoneOfAnothers) {
    const std::string crates = "scatter s { object crate density 20 spacing 100 }";
    const std::vector<bmap::Placement> alone = Scattered(crates).of("crate");
    const std::vector<bmap::Placement> among = Scattered(crates + "scatter t { object low density 70 }",
                                                         outdoors(2100, {{"scatter1", "t"}, {"scatter2", "s"}}))
                                                   .of("crate");

    ASSERT_EQ(alone.size(), among.size());
    for (std::size_t i = 0; i < alone.size(); ++i) {
        EXPECT_LT((to_vector(alone[i].origin) - to_vector(among[i].origin)).norm(), 1e-3);
        EXPECT_EQ(alone[i].axes, among[i].axes);
    }
    EXPECT_NE(Scattered("scatter s { object crate density 20 spacing 100 seed 1 }").of("crate")[0].origin,
              alone[0].origin);
}

}  // namespace
}  // namespace bspc::testing

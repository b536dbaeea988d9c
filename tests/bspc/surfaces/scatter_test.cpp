#include <gmock/gmock.h>

#include <numbers>

#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"
#include "loader/world.hpp"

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

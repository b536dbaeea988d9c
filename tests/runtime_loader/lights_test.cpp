#include "loader/lights.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "bspc/support/compiled.hpp"
#include "bspc/support/sight.hpp"

namespace bspc::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;
using Keys = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kLightMaterials = R"(
    ambient { ambientLight { map _white } }
    mist { fogLight { map _fog } }
    sky { { cubeMap sky texGen skybox } })";

/// The light is the map's last.
loader::World with_light(TestMap map, const Vec3& origin, Keys keys = {{"light_radius", "600 600 600"}}) {
    keys.emplace_back("classname", "light");
    return loader::World(compile_bmap(map.add(TestEntity{std::move(keys), origin}), {},
                                      test_library(decl::DialectId::native, kLightMaterials)));
}

double height(const bmap::Plane& plane, const Vec3& point) {
    return Vec3(plane[0], plane[1], plane[2]).dot(point) + plane[3];
}

bool is_inside(std::span<const bmap::Plane> planes, const Vec3& point) {
    return std::ranges::all_of(planes, [&](const bmap::Plane& plane) { return height(plane, point) >= 0; });
}

bool is_lit(const loader::World& world, const Vec3& point) {
    std::vector<loader::Beam> beams;
    loader::find_beams(world, static_cast<std::uint32_t>(world.map().lights.size() - 1), beams);
    return is_inside(bmap::volume_of(world.map().lights.back()).sides(), point) &&
           std::ranges::any_of(beams, [&](const loader::Beam& beam) {
               return std::cmp_equal(beam.area, world.locate(to_array(point)).area) && is_inside(beam.planes, point);
           });
}

/// The place in the light's image, and then in its falloff.
std::array<double, 3> coordinates(const bmap::Light& light, const Vec3& point) {
    const bmap::LightVolume volume = bmap::volume_of(light);
    const double q = height(volume.q, point);
    return {height(volume.s, point) / q, height(volume.t, point) / q, height(volume.falloff, point)};
}

auto is_near(double s, double t, double falloff) {
    return Pointwise(DoubleNear(1e-9), std::array{s, t, falloff});
}

TEST(LightVolume, APointLightIsABoxThatTurnsWithIt) {
    const bmap::Light light{
        .placement = {{100, 0, 0}, {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}}}, .radius = {10, 20, 40}, .center = {5, 0, 0}};

    EXPECT_THAT(coordinates(light, {100, 10, -20}), is_near(1, 0.5, 0.25));
    EXPECT_THAT(coordinates(light, {120, 0, 0}), is_near(0.5, 0, 0.5));
    EXPECT_THAT(bmap::volume_of(light).source, ElementsAre(100, 5, 0));
    EXPECT_THAT(bmap::volume_of(light).bounds.half_size(), ElementsAre(20, 10, 40));
}

TEST(LightVolume, AProjectedLightIsAPyramidAboutItsTarget) {
    bmap::Light light{.kind = bmap::Light::Kind::projected,
                      .target = {0, 0, -100},
                      .up = {0, 20, 0},
                      .right = {50, 0, 0},
                      .start = {0, 0, -20},
                      .end = {0, 0, -220}};

    EXPECT_THAT(coordinates(light, {0, 0, -100}), is_near(0.5, 0.5, 0.4));
    EXPECT_THAT(coordinates(light, {100, 40, -200}), is_near(1, 0, 0.9));
    EXPECT_THAT(bmap::volume_of(light).bounds.half_size(), Pointwise(DoubleNear(1e-3), {110.0, 44.0, 110.0}));

    light.up = light.right;
    EXPECT_FALSE(is_inside(bmap::volume_of(light).sides(), {0, 0, -100}));
}

TEST(Beams, LightFallsThroughADoorwayOnlyWhileItIsOpen) {
    // The portal reaches far into the wall.
    loader::World world = with_light(two_rooms().add(portal({8, -100, -8}, {12, 100, 120})), {-120, 0, 48});

    EXPECT_TRUE(is_lit(world, {-200, 120, 1}));
    EXPECT_TRUE(is_lit(world, {136, 63, 1}));
    EXPECT_FALSE(is_lit(world, {136, 65, 1}));
    world.set_open(0, false);
    EXPECT_FALSE(is_lit(world, {136, 0, 1}));
    EXPECT_TRUE(is_lit(world, {-200, 120, 1}));
}

TEST(Beams, APortalMayLieBetweenALightAndItsVolume) {
    const loader::World world = with_light(two_rooms().add(doorway_portal()), {140, 0, 48},
                                           {{"light_radius", "100 100 100"}, {"light_center", "-260 0 0"}});

    EXPECT_TRUE(is_lit(world, {136, 0, 1}));
    EXPECT_FALSE(is_lit(world, {136, 80, 1}));
}

TEST(Beams, APierInAnOpeningCastsItsShadow) {
    const loader::World world =
        with_light(two_rooms().add(doorway_portal()).add(box({0, -8, 0}, {16, 8, 96})), {-120, 0, 48});

    EXPECT_TRUE(is_lit(world, {136, 40, 1}));
    EXPECT_TRUE(is_lit(world, {136, -40, 1}));
    EXPECT_FALSE(is_lit(world, {136, 0, 1}));
}

TEST(Beams, AClosedPortalDarkensAllThatLiesBeyondIt) {
    TestMap hall;
    hall.add_room({0, 0, 0}, {400, 64, 64});
    for (const double x : {100, 200, 300}) {
        hall.add(portal({x, 0, 0}, {x + 4, 64, 64}));
    }
    loader::World world = with_light(hall, {150, 32, 32});
    ASSERT_TRUE(is_lit(world, {350, 32, 1}));
    world.set_open(1, false);

    EXPECT_FALSE(is_lit(world, {350, 32, 1}));
    EXPECT_TRUE(is_lit(world, {50, 32, 1}));
}

TEST(Beams, AmbientFogAndShadowlessLightsPassWalls) {
    for (const auto& key : Keys{{"texture", "ambient"}, {"texture", "mist"}, {"noshadows", "1"}}) {
        loader::World world = with_light(two_rooms().add(doorway_portal()), {-120, 0, 48}, {key});
        world.set_open(0, false);

        EXPECT_TRUE(is_lit(world, {30, 120, 1})) << key.second;
    }
}

TEST(Beams, ALightSunkInAWallLightsTheNearerRoom) {
    const loader::World world = with_light(two_rooms().add(doorway_portal()), {14, 100, 48});

    EXPECT_TRUE(is_lit(world, {100, 100, 1}));
    EXPECT_FALSE(is_lit(world, {-20, 100, 1}));
}

TEST(Beams, ASunShinesThroughADoorwayInParallelRaysAndFillsAreasWithSky) {
    const Keys sun = {{"parallel", "1"}, {"light_center", "-1 0 1"}, {"light_radius", "600 600 600"}};
    TestMap map = two_rooms().add(doorway_portal());
    const loader::World world = with_light(map, {-120, 0, 48}, sun);

    EXPECT_TRUE(is_lit(world, {100, 31, 1}));
    EXPECT_FALSE(is_lit(world, {100, 33, 1}));
    EXPECT_FALSE(is_lit(world, {108, 0, 1}));
    EXPECT_TRUE(
        is_lit(with_light(map.add(box({16, -128, 120}, {272, 128, 128}, "sky")), {-120, 0, 48}, sun), {200, 100, 1}));
}

TEST(Beams, HoldEveryPointThatTheLightSeesAndFewOthers) {
    const TestMap map = room_grid(3, 3);
    const Box space(Vec3::Zero(), Vec3(768, 768, 128));
    int seen = 0;
    int lit = 0;
    for (const Vec3& source : open_points(map, space, 8, 1)) {
        const loader::World world = with_light(map, source, {{"light_radius", "900 900 900"}});
        for (const Vec3& point : open_points(map, space, 400, 2)) {
            const bool is_seen = is_clear(map, source, point);
            ASSERT_TRUE(is_lit(world, point) || !is_seen) << source.transpose() << " to " << point.transpose();
            seen += is_seen ? 1 : 0;
            lit += is_lit(world, point) ? 1 : 0;
        }
    }
    EXPECT_GT(seen, 300);
    EXPECT_LT(lit, seen * 5 / 4);
}

}  // namespace
}  // namespace bspc::testing

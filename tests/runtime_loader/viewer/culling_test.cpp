#include <gtest/gtest.h>

#include <random>

#include "loader/collision.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

/// Caulk stops sight but is not drawn, so without culling one sees through it. The demo has it behind its vaults.
bool is_under_caulk(const loader::World& world, const bmap::Point& point) {
    const loader::Trace up = world.collision()->trace(point, {point[0], point[1], point[2] + 4096});
    return up.hit() && world.map().text(world.map().collision.materials[up.material].name).ends_with("/caulk");
}

Camera random_camera(const loader::World& world, std::mt19937& random) {
    const auto within = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 9973) / 9973;
    };
    while (true) {
        const auto& [low, high] = world.map().chunks[random() % world.map().chunks.size()].bounds;
        const Camera camera{{within(low[0], high[0]), within(low[1], high[1]), within(low[2], high[2])},
                            within(0, 360),
                            within(-40, 40)};
        if (world.locate(camera.position).area >= 0 && !is_under_caulk(world, camera.position)) {
            return camera;
        }
    }
}

void expect_same_pictures_from_fewer_triangles(Studio& studio, int cameras) {
    std::mt19937 random(1);
    std::size_t culled_triangles = 0;
    std::size_t all_triangles = 0;
    int lit_pixels = 0;
    for (int i = 0; i < cameras; ++i) {
        const Camera camera = random_camera(studio.viewer.world(), random);
        studio.viewer.settings.culls = true;
        const Picture culled = studio.shoot(camera);
        studio.viewer.settings.culls = false;
        const Picture all = studio.shoot(camera);

        EXPECT_EQ(culled.differences(all), 0) << to_string(camera);
        EXPECT_EQ(culled.statistics.texture_bytes, all.statistics.texture_bytes);
        culled_triangles += culled.statistics.triangles;
        all_triangles += all.statistics.triangles;
        lit_pixels += culled.count([](const Rgba& pixel) { return pixel[0] + pixel[1] + pixel[2] > 24; });
    }
    EXPECT_LT(culled_triangles, all_triangles / 2);
    EXPECT_GT(lit_pixels, cameras * kSize.width * kSize.height / 2);
}

TEST(Culling, ChangesNoPixelAmongRoomsPropsGlassAndLights) {
    TestMap map = room_grid(4, 4);
    for (int room = 0; room < 16; ++room) {
        const Vec3 corner = 256 * Eigen::Vector3i(room % 4, room / 4, 0).cast<double>();
        map.add(
               light(corner + Vec3(64 + 8 * room, 128, 100), {{"light_radius", "400 400 200"},
                                                              {"_color", room % 2 == 0 ? "0.5 0.3 0.2" : "0.2 0.3 0.5"},
                                                              {"noshadows", room % 5 == 0 ? "1" : "0"}}))
            .add(prop(corner + Vec3(100, 100, 0), {{"angle", std::to_string(20 * room)}, {"modelscale", "3"}}))
            .add(prop(corner + Vec3(250, 64, 0), {{"modelscale", "2"}}))
            .add(box(corner + Vec3(160, 40, 0), corner + Vec3(164, 200, 96),
                     room % 2 == 0 ? "green_glass" : "lit_glass"));
    }
    map.add(light({512, 512, 20}, {{"texture", "fog"}, {"light_radius", "300 300 30"}}));
    Studio studio(compile(map, R"(green_glass { { blend blend map _white color 0, 1, 0, 0.3 } }
                                  lit_glass { translucent diffuseMap _white })"));

    expect_same_pictures_from_fewer_triangles(studio, 40);
}

TEST(Culling, ChangesNoPixelInTheDemoWhichCompilesCleanly) {
    const support::GameFolder folder;
    const support::Outcome outcome = folder.run({BSPC_SOURCE_FOLDER "/maps/maps/cloister.map", "-o", "demo.bmap"});
    ASSERT_EQ(outcome.err, "");
    Studio studio(folder.read("demo.bmap"), {"--time", "3"});

    expect_same_pictures_from_fewer_triangles(studio, 24);
}

TEST(Culling, LeavesOutWhatIsBehindAClosedPortal) {
    Studio studio(compile(two_rooms().add(doorway_portal()).add(prop({128, 0, 0}))));
    const Camera camera{{-200, 0, 48}};
    const renderer::Statistics open = studio.shoot(camera).statistics;
    studio.viewer.world().set_open(0, false);
    const renderer::Statistics closed = studio.shoot(camera).statistics;

    EXPECT_EQ(open.instances, 1);
    EXPECT_EQ(closed.instances, 0);
    EXPECT_LT(closed.triangles, open.triangles - 12);
}

TEST(Drawing, TakesNoMoreCallsForMoreInstancesAndCountsTrianglesOnce) {
    const auto statistics = [](int props, int lights) {
        TestMap map = one_room();
        for (int i = 0; i < props; ++i) {
            map.add(prop({64, 2.0 * i - 50, 0}, {{"_color", std::to_string(i / 50.0) + " 1 1"}}));
        }
        for (int i = 0; i < lights; ++i) {
            map.add(light({0, 0, 100}));
        }
        return Studio(compile(map)).shoot({{-100, 0, 32}}).statistics;
    };
    const renderer::Statistics one = statistics(1, 0);
    const renderer::Statistics many = statistics(50, 3);

    EXPECT_EQ(many.instances, 50);
    EXPECT_EQ(many.draw_calls, one.draw_calls + 3);
    EXPECT_EQ(many.triangles, one.triangles + std::size_t{49} * 12);
}

TEST(Drawing, IsTheSameFarFromTheOrigin) {
    const Vec3 far(250'000, -250'000, 100'000);
    const auto picture = [](const Vec3& shift) {
        TestMap map =
            unlit(two_rooms(), {-128, 0, 8}).add(doorway_portal()).add(light({-128, 0, 64})).add(prop({64, 0, 0}));
        map.move(Eigen::Isometry3d(Eigen::Translation3d(shift)));
        return Studio(compile(map)).shoot({bspc::to_array(shift + Vec3(240.3, 50.7, 80.1)), 195, 15});
    };
    const Picture near = picture(Vec3::Zero());

    EXPECT_GT(near.count([](const Rgba& pixel) { return pixel[0] > 50; }), 500);
    EXPECT_LT(picture(far).differences(near), 10);
}

}  // namespace
}  // namespace bspview::testing

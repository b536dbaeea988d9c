#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

bool is_deformed_red(const Rgba& pixel) {
    return pixel[0] > 200 && pixel[1] < 50;
}

TestMap dark_hall() {
    return unlit(TestMap().add_room({-512, -512, -256}, {512, 512, 256}), {0, 0, 200});
}

/// It is 16 wide along y and 64 high, about the origin, and faces -x.
TestMap with_plank(const Keys& keys = {}) {
    Keys all{{"model", "plank.obj"}};
    all.insert(all.end(), keys.begin(), keys.end());
    return dark_hall().add(prop({0, 0, 0}, all));
}

Picture shoot_deformed(const std::string& deform, const TestMap& map, const Camera& camera, double time = 0) {
    const support::Files files{{"plank.obj",
                                "v 0 8 -32\nv 0 -8 -32\nv 0 -8 32\nv 0 8 32\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                "usemtl moving\nf 1/1 2/2 3/3 4/4\n"}};
    return Studio(compile(map, "moving { nonSolid\n" + deform + "\n{ map _white color 1, 0, 0, 1 } }", files),
                  {"--time", std::to_string(time), "--without", "smoothing"})
        .shoot(camera);
}

constexpr Camera kBeforePlank{{-128, 0, 0}};

TEST(Deforms, ASpriteIsTheSameSquareFromEverySide) {
    TestBrush face = box({0, -8, -32}, {1, 8, 32}, kNodraw);
    face[0].material = "moving";
    for (const char* deform : {"deform sprite", "deformVertexes autosprite"}) {
        for (const TestMap& map : {with_plank(), with_plank({{"modelscale_vec", "1 -1 1"}}), dark_hall().add(face)}) {
            for (const Camera& camera : {kBeforePlank, {{0, 128, 0}, -90}, {{0, 0, 128}, 0, 89}}) {
                // Its diagonal is the plank's, 66 units, so it is 46.6 units or 20.6 pixels wide.
                EXPECT_NEAR(shoot_deformed(deform, map, camera).count(is_deformed_red), 424, 30) << deform;
            }
        }
    }
}

TEST(Deforms, ATubeTurnsOnlyAboutItsLength) {
    const int plain = shoot_deformed("", with_plank(), kBeforePlank).count(is_deformed_red);
    ASSERT_GT(plain, 150);
    for (const char* deform : {"deform tube", "deformVertexes autosprite2"}) {
        EXPECT_EQ(shoot_deformed(deform, with_plank(), {{0, 128, 0}, -90}).count(is_deformed_red), plain) << deform;
        EXPECT_LT(shoot_deformed(deform, with_plank(), {{1, 0, 128}, 0, 89}).count(is_deformed_red), 10) << deform;
    }
}

TEST(Deforms, MoveWithTheirWaves) {
    const std::string move = "deformVertexes move 0 1 0 triangle 10 30 0 1";

    EXPECT_TRUE(is_deformed_red(shoot_deformed(move, with_plank(), kBeforePlank, 0.25).at({0, 40, 0})));
    EXPECT_TRUE(is_deformed_red(shoot_deformed(move, with_plank(), kBeforePlank, 0.75).at({0, -20, 0})));
    EXPECT_FALSE(is_deformed_red(shoot_deformed(move, with_plank(), kBeforePlank, 0.75).middle()));
    for (const char* toward_eye : {"deform expand 40", "deform move 0 - 40", "deformVertexes wave 1 sin 40 0 0 0",
                                   "deformVertexes bulge 0 40 1.5708"}) {
        EXPECT_EQ(shoot_deformed(toward_eye, with_plank(), kBeforePlank, 1).count(is_deformed_red),
                  shoot_deformed("", with_plank(), {{-88, 0, 0}}).count(is_deformed_red))
            << toward_eye;
    }
}

TEST(Deforms, AWaveHasVerticesEveryTessSize) {
    TestBrush sea = box({-128, -128, -16}, {128, 128, 0}, kNodraw);
    sea[5].material = "moving";
    const auto crests = [&](const std::string& size) {
        // The corners of the sea do not move.
        return shoot_deformed(size + "\ncull none\ndeformVertexes wave 256 sin 0 32 0 1", dark_hall().add(sea),
                              {{-400, 0, 0}})
            .count(is_deformed_red);
    };

    EXPECT_EQ(crests(""), 0);
    EXPECT_GT(crests("tessSize 32"), 300);
}

TEST(Deforms, ShowWhereTheirVerticesAreOutOfSight) {
    TestBrush face = box({0, -8, -32}, {1, 8, 32}, kNodraw);
    face[0].material = "moving";
    for (TestMap map : {with_plank(), dark_hall().add(face)}) {
        // A wall hides the plank's own place from the camera.
        map.add(box({-512, 100, -256}, {400, 116, 256}));

        EXPECT_TRUE(
            is_deformed_red(shoot_deformed("deformVertexes move 0 1 0 sin 400 0 0 0", map, {{-128, 400, 0}}).middle()));
    }
}

}  // namespace
}  // namespace bspview::testing

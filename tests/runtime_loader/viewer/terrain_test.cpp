#include <gmock/gmock.h>

#include "bspc/support/outdoors.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using bspc::testing::foundation;
using bspc::testing::hole;
using bspc::testing::outdoors;

constexpr const char* kGroundMaterials = R"(
    lawn { { blend diffusemap map _white color 0, 0.6, 0, 1 } }
    clay { { blend diffusemap map _white color 0.6, 0, 0, 1 } }
    lava { { map _white color 0.6, 0, 0, 1 } }
    bands { diffusemap bands.png }
)";

std::string compile_ground(const std::string& terrain, const TestMap& map) {
    const auto black_then_white = [](std::uint32_t at) {
        return at == 0 ? Rgba{0, 0, 0, 255} : Rgba{255, 255, 255, 255};
    };
    return compile(map, kGroundMaterials,
                   {{"def/a.terrain", "terrain land { " + terrain + " }"},
                    {"east.png", png(2, 1, [&](auto x, auto) { return black_then_white(x); })},
                    {"bands.png", png(16, 16, [&](auto, auto y) { return black_then_white(y / 8); })}});
}

TEST(DrawnTerrain, BlendsItsLayersWhetherTheyAreLitOrNot) {
    for (const std::string layer : {"clay", "lava"}) {
        Studio studio(compile_ground("material lawn extent 512 512 cell 16 layer " + layer + " { coverMap east.png }",
                                     outdoors(600)),
                      {"--view", "fullbright"});
        const Picture picture = studio.shoot({{0, 0, 500}, 90, 89});

        EXPECT_THAT(picture.at({-250, 0, 0}), ::testing::ElementsAre(::testing::Lt(30), ::testing::Gt(145), 0, 255));
        EXPECT_THAT(picture.at({250, 0, 0}), ::testing::ElementsAre(::testing::Gt(145), ::testing::Lt(30), 0, 255));
        // Half of each, in linear light.
        EXPECT_NEAR(picture.at({0, 0, 0})[0], 111, 4) << layer;
        EXPECT_NEAR(picture.at({0, 0, 0})[1], 111, 4) << layer;
    }
}

TEST(DrawnTerrain, ShowsANarrowLayerOnAFarTileOfFewTriangles) {
    Studio studio(compile_ground("material lawn extent 16384 4096 cell 64 layer clay { on plots }",
                                 outdoors(9000).add(foundation({0, 0, 0}, "16000 256"))),
                  {"--view", "fullbright"});
    const Picture picture = studio.shoot({{-8000, 0, 1500}, 0, 10});

    EXPECT_LT(picture.statistics.triangles, 100);
    EXPECT_GT(picture.at({0, 0, 0})[0], picture.at({0, 0, 0})[1]);
    EXPECT_LT(picture.at({0, 1200, 0})[0], 30);
}

TEST(DrawnTerrain, IsNotSmearedOnACliff) {
    // Projected from above, the bands would run straight down this face, and its middle would be of one colour.
    Studio studio(
        compile_ground("material bands textureSize 128 extent 64 1024 cell 16 heightMap east.png height 0 to 900",
                       outdoors(1000)),
        {"--view", "fullbright"});
    const Picture picture = studio.shoot({{-300, 32, 448}, 0, 0});
    const auto on_cliff = [&](double z) { return picture.brightness({z / 900 * 64 - 32, 32, z}); };

    EXPECT_LT(on_cliff(480), 30);
    EXPECT_GT(on_cliff(416), 200);
    EXPECT_LT(on_cliff(352), 30);
}

TEST(DrawnTerrain, ShowsWhatIsUnderAHole) {
    Studio studio(compile_ground("material lawn extent 512 512 cell 16",
                                 outdoors(600, {}, "clay").add(hole({0, 0, 0}, "128 128"))),
                  {"--view", "fullbright"});
    const Picture picture = studio.shoot({{0, 0, 500}, 90, 89});

    EXPECT_GT(picture.at({0, 0, 0})[0], 145);
    EXPECT_GT(picture.at({100, 0, 0})[1], 145);
}

}  // namespace
}  // namespace bspview::testing

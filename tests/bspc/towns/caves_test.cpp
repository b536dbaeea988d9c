// What comes to the mouth of a cave, which is a hole in the terrain.

#include <gmock/gmock.h>

#include "bspc/lighting/baking/baked_world.hpp"
#include "bspc/towns/settled.hpp"

namespace bspc::testing {
namespace {

TEST(Caves, AreReachedByARoadWithoutABridge) {
    for (const Vec2& mouth : {Vec2(-200, 0), Vec2(200, 30), Vec2(40, 200), Vec2(-300, -300)}) {
        SCOPED_TRACE(mouth.x());
        const Settled settled("terrain land { material floor  extent 12288 12288  cell 96 }",
                              outdoors(6144)
                                  .add(hole({0, 0, 0}, "384 384"))
                                  .add(waypoint("cave", mouth.x(), mouth.y()))
                                  .add(waypoint("east", 4020, -50)));
        const std::vector<Vec3> way = settled.route("east", "cave");

        EXPECT_THAT(settled.rules(), ::testing::IsEmpty()) << settled.messages();
        EXPECT_TRUE(settled.records().crossings.empty());
        EXPECT_EQ(way.back(), Vec3(mouth.x(), mouth.y(), 0));
        EXPECT_EQ(count_missed_on_foot(*settled.world, way), 0);
    }
}

TEST(Caves, GetBakedLightThroughTheHoleAndNowhereElse) {
    const decl::Library library = test_library(decl::DialectId::native, std::string(kBakingMaterials) + R"(
        terrain land { material grey  extent 2048 2048  cell 64  height 256 to 256 })");
    TestMap map = outdoors(1024, {}, "grey").set_world_key("lightmap_texel", "64");
    map.add(hole({0, 0, 256}, "256 256"))
        .add(TestEntity{{{"classname", "light"}, {"light_radius", "2000 2000 2000"}}, Vec3(0, 0, 500)});
    const BakedWorld world(map.text(), library, {.light = Baking::fast});

    EXPECT_GT(world.direct({0, 0, -64}), 0.1);
    EXPECT_EQ(world.direct({600, 0, -64}), 0);
}

}  // namespace
}  // namespace bspc::testing

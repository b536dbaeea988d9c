// Materials whose instances have different parameters. The GPU works those out; the CPU does it for a lone instance.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

// From above, the camera sees a tile that hangs over the floor, and beside it the tile's shadow.
constexpr Camera kOverTile{{0, -20, 120}, 0, 90};

constexpr const char* kFlicker = "table flicker { { 0.2, 1, 0.5, 0.9, 0.1 } } table steps { snap { 0, 1 } }\n";

std::string tile_model(const std::string& material, double half) {
    return fmt::format(
        "v -{0} -{0} 0\nv {0} -{0} 0\nv {0} {0} 0\nv -{0} {0} 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl {1}\n"
        "f 1/1 2/2 3/3 4/4\n",
        half, material);
}

support::Files tile_files(double half = 14) {
    return {{"tile.obj", tile_model("tile", half)},
            {"tilted.png", png(4, 4, [](auto, auto) { return Rgba{200, 128, 230, 255}; })},
            {"ramp.png", png(16, 16, [](auto x, auto y) {
                 return Rgba{static_cast<std::uint8_t>(16 * x), static_cast<std::uint8_t>(16 * y), 90,
                             static_cast<std::uint8_t>(16 * x + 8)};
             })}};
}

TestMap lit_room() {
    return unlit(one_room(), {0, 0, 8}).add(light({0, -96, 96}));
}

TestEntity tile(Keys keys, const Vec3& origin = {0, -52, 48}) {
    keys.emplace_back("model", "tile.obj");
    return prop(origin, keys);
}

/// Behind the light and out of sight. No parameter of it is the other tile's.
TestEntity other_tile() {
    Keys keys{{"_color", "0.11 0.12 0.13"}};
    for (int parameter = 3; parameter < 12; ++parameter) {
        keys.emplace_back("shaderParm" + std::to_string(parameter), "0.77");
    }
    return tile(keys, {-100, -112, 120});
}

/// Each value of parm4 must give another picture.
void expect_same_on_both_processors(const std::string& body, bool is_on_gpu = true) {
    SCOPED_TRACE(body);
    std::vector<Picture> pictures;
    for (const char* parm4 : {"0", "0.6"}) {
        const TestMap alone = lit_room().add(tile({{"_color", "0.9 0.5 0.3"}, {"shaderParm4", parm4}}));
        const auto shoot = [&](const TestMap& map) {
            return Studio(compile(map, kFlicker + ("tile { " + body + " }"), tile_files()), {"--time", "360000.3"})
                .shoot(kOverTile);
        };
        const Picture on_cpu = shoot(alone);
        pictures.push_back(shoot(TestMap(alone).add(other_tile())));

        EXPECT_EQ(on_cpu.statistics.expression_programs, 0);
        EXPECT_EQ(pictures.back().statistics.expression_programs > 0, is_on_gpu);
        EXPECT_EQ(on_cpu.pixels_apart(pictures.back()), 0) << "parm4 is " << parm4;
    }
    EXPECT_GT(pictures[0].pixels_apart(pictures[1]), 50);
}

TEST(InstanceStages, HaveTheColoursAndTransformsThatTheCpuGives) {
    expect_same_on_both_processors("{ map ramp colored green flicker[ time * 3 + parm4 ] }");
    expect_same_on_both_processors(
        "{ blend diffuseMap map ramp scale 1.5, parm0 scroll time * parm1, 0.25 rotate parm4 / 3 shear parm4, 0.1 }"
        "{ blend bumpMap map tilted centerScale 1, 0.3 - parm4 } { blend specularMap map ramp rgb parm4 }");
    expect_same_on_both_processors(
        "translucent { blend diffuseMap map ramp clamp translate parm4, 0 alphaTest parm2 }");
}

TEST(InstanceStages, HaveTheHolesAndShadowsThatTheCpuGives) {
    expect_same_on_both_processors("{ blend diffuseMap map ramp alphaTest 0.2 + parm4 alpha parm0 }");
    expect_same_on_both_processors("diffuseMap ramp { if parm4 blend gl_zero, gl_one map ramp alphaTest parm1 }");
}

TEST(InstanceStages, AreSwitchedAsTheCpuSwitchesThem) {
    expect_same_on_both_processors("diffuseMap ramp { if parm4 > 0 blend filter map ramp }");
    expect_same_on_both_processors(
        "{ if parm4 == 0 blend diffuseMap map ramp } { if parm4 > 0 blend diffuseMap map _white rgb 0.3 }");
    expect_same_on_both_processors("{ if parm4 > 0 map ramp }");
}

TEST(InstanceStages, SplitTheDrawForWhatOnlyTheCpuWorksOut) {
    expect_same_on_both_processors("deform expand parm4 * 30 { map ramp }", false);
    expect_same_on_both_processors("{ if parm4 blend bumpMap map tilted } { blend diffuseMap map _white colored }");
    std::string long_sum = "parm4";
    for (int term = 0; term < 512; ++term) {
        long_sum += " + sound";
    }
    expect_same_on_both_processors("{ map ramp red " + long_sum + " }", false);
}

/// So many tiles, in a grid under the camera, each with its own parameters.
TestMap tiled_room(int count) {
    TestMap map = lit_room();
    for (int index = 0; index < count; ++index) {
        map.add(tile({{"_color", fmt::format("{} 0.5 {}", index / 1000.0, 1 - index / 1000.0)},
                      {"shaderParm4", std::to_string(index * 0.37)}},
                     Eigen::Vector3i(index % 25 * 4 - 48, index / 25 * 3 - 80, 20).cast<double>()));
    }
    return map;
}

TEST(InstanceStages, MakeAThousandFlickeringInstancesOneDraw) {
    const auto statistics = [](int count, const std::string& stage) {
        const std::string material = kFlicker + ("tile { { blend add map _white " + stage + " } }");
        return Studio(compile(tiled_room(count), material, tile_files(1))).shoot(kOverTile).statistics;
    };
    const renderer::Statistics empty = statistics(0, "");
    const renderer::Statistics thousand =
        statistics(1000, "if steps[ parm4 ] colored green flicker[ time + parm4 ] rotate parm4");

    EXPECT_EQ(thousand.instances, 1000);
    // One call works out the rows, and one draws.
    EXPECT_EQ(thousand.draw_calls, empty.draw_calls + 2);
    EXPECT_EQ(thousand.expression_programs, 1);
}

TEST(InstanceStages, DropAStageThatIsOffForEveryInstance) {
    const auto draws = [](const std::string& more) {
        const std::string material = "tile { { blend add map _white colored } " + more + " }";
        return Studio(compile(tiled_room(2), material, tile_files(1))).shoot(kOverTile).statistics.draw_calls;
    };

    EXPECT_EQ(draws("{ if parm11 > 0 blend add map _white rgb parm0 * parm11 }"), draws(""));
}

TEST(InstanceStages, ShareOneProgramAmongMaterialsThatDifferInTheirNumbers) {
    constexpr int kMaterials = 300;
    TestMap map = lit_room();
    std::string materials;
    support::Files files;
    for (int index = 0; index < kMaterials; ++index) {
        const std::string name = "m" + std::to_string(index);
        materials += fmt::format(
            "table t{0} {{ {{ 0, {0}{1} }} }} {2} {{ {{ blend add map _white rgb t{0}[ time * {0}.5 + parm4 ] }} }}\n",
            index, index % 2 == 0 ? "" : ", 1", name);
        files.emplace_back(name + ".obj", tile_model(name, 1));
        for (const char* parm4 : {"0", "0.5"}) {
            map.add(prop(Eigen::Vector3i(index % 20 - 10, index / 20, 20).cast<double>(),
                         {{"model", name + ".obj"}, {"shaderParm4", parm4}}));
        }
    }
    const renderer::Statistics statistics = Studio(compile(map, materials, files)).shoot(kOverTile).statistics;

    EXPECT_EQ(statistics.instances, 2 * kMaterials);
    EXPECT_EQ(statistics.expression_programs, 1);
}

TEST(InstanceStages, RenewAShadowOnlyWhenItsHolesMayChange) {
    const auto draws_a_second_later = [](const std::string& stage) {
        const std::string material = kFlicker + ("tile { { blend diffuseMap map ramp " + stage + " } }");
        Studio studio(compile(lit_room().add(tile({})).add(other_tile()), material, tile_files()));
        studio.shoot(kOverTile);
        studio.viewer.settings.time += 1;
        return studio.shoot(kOverTile).statistics.shadow_draw_calls;
    };

    EXPECT_EQ(draws_a_second_later("rgb flicker[ time / 3 + parm4 ] alphaTest parm4"), 0);
    EXPECT_GT(draws_a_second_later("alphaTest flicker[ time * parm4 ]"), 0);
}

TEST(InstanceStages, FollowAnInstanceThatAGameAdds) {
    support::Files files = tile_files();
    files.emplace_back("def/tile.object", "tile { model tile.obj }");
    const TestMap map = lit_room().add(prop({0, -52, 48}, {{"object", "tile"}, {"_color", "0.4 0 0"}}));
    Studio studio(compile(map, "tile { { map _white colored } }", files));
    studio.shoot(kOverTile);
    loader::World& world = studio.viewer.world();
    world.add(world.find_object("tile").value(), {{0, 0, 48}}, {0, 0.4F, 0, 1});
    const Picture picture = studio.shoot(kOverTile);

    EXPECT_EQ(picture.at({0, -52, 48}), (Rgba{102, 0, 0, 255}));
    EXPECT_EQ(picture.at({0, 0, 48}), (Rgba{0, 102, 0, 255}));
    studio.viewer.camera = {{0, 0, 120}, 0, 90};
    EXPECT_EQ(studio.viewer.pick(kSize, 0, 0).entity, "tile");
}

TEST(InstanceStages, ScrollAsSmoothlyAfterAThousandHours) {
    for (const TestMap& map : {lit_room().add(tile({})), lit_room().add(tile({})).add(other_tile())}) {
        Studio studio(compile(map, "tile { { map ramp scroll time * 2 * parm0, 0 } }", tile_files()));
        const auto at = [&](double time) {
            studio.viewer.settings.time = time;
            return studio.shoot(kOverTile);
        };

        EXPECT_EQ(at(3'600'000.1).pixels_apart(at(0.1)), 0);
        EXPECT_GT(at(3'600'000.1).pixels_apart(at(3'600'000)), 50);
    }
}

}  // namespace
}  // namespace bspview::testing

// PoCL, which scripts/install-packages installs for the tests, runs the kernels where there is no GPU.

#include <gmock/gmock.h>

#include <random>

#include "bspc/support/outdoors.hpp"
#include "surfaces/terrain/holes.hpp"
#include "surfaces/terrain/kernels.hpp"

namespace bspc::testing {
namespace {

class OpenCl : public ::testing::Test {
protected:
    /// Not by opencl_device_name(), which would skip the tests if the kernels did not build.
    void SetUp() override {
        try {
            const opencl::Program empty("kernel void nothing() {}");
        } catch (const opencl::Error& error) {
            GTEST_SKIP() << error.what();
        }
    }
};

PlacedTerrain random_terrain(std::mt19937& random) {
    const auto up_to = [&](unsigned most) { return static_cast<float>(random() % (std::uint64_t{most} * 100)) / 100; };
    PlacedTerrain terrain;
    terrain.declaration.cell = 1 + up_to(200);
    terrain.declaration.extent = {terrain.declaration.cell * (1 + up_to(200)),
                                  terrain.declaration.cell * (1 + up_to(140))};
    terrain.declaration.height = {-up_to(3000), up_to(3000)};
    terrain.pattern.noise =
        decl::Noise{static_cast<decl::Noise::Kind>(random() % 2), terrain.declaration.cell * (1 + up_to(300)),
                    static_cast<int>(1 + random() % 12), up_to(1), 1 + up_to(3)};
    terrain.pattern.seed = random();
    return terrain;
}

TEST_F(OpenCl, GivesTheSameHeightsAndTrianglesAsTheCpu) {
    const TerrainKernels& kernels = TerrainKernels::shared();
    std::mt19937 random(1);
    for (int round = 0; round < 20; ++round) {
        const PlacedTerrain terrain = random_terrain(random);
        const Foundation square{Vec3::Zero(), Vec2::UnitX(), Vec2::Constant(4 * terrain.declaration.cell), 50};
        HeightField field = make_heights(terrain, {&square, 1});
        const HeightField twin = make_heights(terrain, {&square, 1}, &kernels);
        ASSERT_TRUE(std::ranges::equal(std::as_bytes(std::span(field.heights)), std::as_bytes(std::span(twin.heights))))
            << round;

        cut_hole(field, {{9 * square.half_size.x(), 0, 0}, square.direction, square.half_size});
        field.exact[random() % field.exact.size()] = Exact::nearby;
        const double error = round * 4.0;
        const LevelErrors errors{error, 3 * error, 9 * error, 27 * error};
        const PointFlags on_cpu(field, errors);
        const PointFlags on_device(field, errors, &kernels);
        for (int i = 0; i < field.tiles().prod() * kLevels; ++i) {
            const GridIndex tile = field.tile_at(i / kLevels);
            ASSERT_TRUE(on_cpu.triangulate(tile, i % kLevels) == on_device.triangulate(tile, i % kLevels)) << round;
        }
    }
}

TEST_F(OpenCl, GivesTheSameFiles) {
    const PropGame game(R"(terrain land {
        material floor  extent 3200 2240  cell 16  noise ridged 1500  height 0 to 400  layer red { slope 30 to 90 } })");
    const TestMap map = outdoors(2000).add(foundation({100, 50, 300}, "600 100")).add(hole({-900, 0, 0}, "64 64"));
    const CompileResult on_cpu = game.compile(map, {.emit_proc = true}).result;
    const CompileResult on_device = game.compile(map, {.emit_proc = true, .opencl = true}).result;

    ASSERT_TRUE(on_cpu.succeeded);
    EXPECT_NE(opencl_device_name().value_or(""), "");
    EXPECT_TRUE(on_cpu.bmap == on_device.bmap);
    EXPECT_TRUE(on_cpu.proc == on_device.proc);
}

}  // namespace
}  // namespace bspc::testing

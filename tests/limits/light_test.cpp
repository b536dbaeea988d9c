#include "bspc/support/quake_text.hpp"
#include "lighting/baking/atlas.hpp"
#include "lighting/baking/bake_progress.hpp"
#include "lighting/baking/describe_scene.hpp"
#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

/// One surface: a level rectangle, whose two triangles share two vertices. Any more vertices are unused.
baking::BakeScene rectangle_scene(float width, float height, std::uint32_t vertices = 4) {
    const baking::MeshVertex corner{Vec3f::Zero(), Vec3f::UnitZ(), baking::Vec2f::Zero()};
    baking::BakeScene scene;
    scene.lit.vertices.assign(vertices, corner);
    scene.lit.vertices[1].position = {width, 0, 0};
    scene.lit.vertices[2].position = {width, height, 0};
    scene.lit.vertices[3].position = {0, height, 0};
    scene.lit.triangles = {{{0, 1, 2}}, {{0, 2, 3}}};
    scene.receivers = {{.vertices = {0, vertices}, .triangles = {0, 2}}};
    return scene;
}

TEST(LightLimits, ASmoothSurfaceHasAQuarterOfTheTexelsAnd2040Across) {
    const auto texel_size = [](float width, float height) {
        const baking::Islands islands =
            baking::find_islands(rectangle_scene(width, height), {.texel_size = 1, .most_texels = 40'000});
        EXPECT_EQ(islands.texel_size, 1) << "other surfaces keep their texels";
        return islands.list.at(0).projection.texel_size;
    };
    EXPECT_EQ(texel_size(100, 100), 1);
    EXPECT_EQ(texel_size(100, 101), 2);
    EXPECT_EQ(texel_size(2040, 1), 1);
    EXPECT_EQ(texel_size(2041, 1), 2);
}

/// Each of the scene's two triangles has a chart of its own, 2 texels wide and so many high.
BakeResult atlas_of(const baking::BakeScene& scene, std::uint32_t height) {
    const baking::Chart chart{.corner = baking::Vec2f::Zero(), .width = 2, .height = height};
    const baking::Lattice lattice{
        .charts = {chart, chart}, .texels = std::vector<std::uint32_t>(std::size_t{2} * height), .chart_of = {0, 1}};
    const std::vector<baking::FinalLight> lights(1);
    return baking::make_atlas(scene, lattice, lights, {});
}

TEST(LightLimits, TheAtlasIsAtMost8192TexelsHigh) {
    const baking::BakeScene scene = rectangle_scene(1, 1);

    EXPECT_EQ(atlas_of(scene, 8192).light.bakes.at(0).height, 8192);
    EXPECT_THAT([&] { return atlas_of(scene, 8193); },
                ::testing::ThrowsMessage<baking::CannotBake>(HasSubstr("do not fit in 8192 x 8192 texels")));
}

TEST(LightLimits, ASurfaceOfMoreThan65535VerticesWithTheirCopiesGetsNoLightmap) {
    // The second chart needs copies of two vertices.
    EXPECT_EQ(atlas_of(rectangle_scene(1, 1, 65'533), 2).surfaces.at(0).coordinates.size(), 65'535);
    EXPECT_TRUE(atlas_of(rectangle_scene(1, 1, 65'534), 2).surfaces.empty());
}

TEST(LightLimits, MoreThan256StylesCannotBeBaked) {
    const std::string lamps = numbered(entity("light", "\"origin\" \"0 0 64\"\n\"targetname\" \"lamp#\"\n"), 257);
    const Compiled compiled =
        compile(map_text(brushes_text(one_room()), lamps), test_library(), {.light = Baking::fast});

    EXPECT_FALSE(compiled.succeeded);
    EXPECT_THAT(fault_lines(compiled.diagnostics), Contains(is_fault("cannot-bake", "at most 256 can be baked")));
}

TEST(LightLimits, OnlyThe200000LargestInstancesCastAShadow) {
    const TestEntity block{
        {{"classname", "func_static"}, {"name", "a"}, {"model", "a"}}, std::nullopt, {box({0, 0, 8}, {8, 8, 16})}};
    StageInputs inputs(one_room().add(block), test_library());
    CompiledLevel compiled = std::get<CompiledLevel>(run_pipeline(inputs.input, inputs.context));
    bmap::Map& map = compiled.map.value();
    const bmap::Instance whole = map.instances.at(0);
    map.instances.assign(200'001, whole);
    map.instances[0].axes = {{{0.5F, 0, 0}, {0, 0.5F, 0}, {0, 0, 0.5F}}};
    map.pools = {{.instances = {0, 200'001}}};

    const LightSources sources =
        read_light_sources(inputs.input, compiled.level.source.materials, inputs.context.faults);
    const baking::BakeScene scene = baking::describe_scene(map, compiled.level, sources, inputs.context);

    EXPECT_EQ(scene.placed.size(), 200'000);
    EXPECT_TRUE(std::ranges::all_of(scene.placed, [](const auto& each) { return each.placement(0, 0) == 1; }));
}

}  // namespace
}  // namespace bspc::testing

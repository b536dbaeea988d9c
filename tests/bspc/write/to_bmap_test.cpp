#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;

const bmap::Material& material_named(const bmap::Map& map, std::string_view name) {
    const auto found =
        std::ranges::find(map.materials, name, [&](const bmap::Material& m) { return map.text(m.name); });
    return map.materials.at(found - map.materials.begin());
}

float value_at(const bmap::Map& map, bmap::Program program, float time) {
    auto variables = decl::default_variables();
    variables[static_cast<std::size_t>(decl::Variable::time)] = time;
    std::vector<float> stack(program.count);
    return decl::evaluate(program.of(map.instructions), {variables, map.tables}, stack);
}

bmap::Light light_with(std::vector<std::pair<std::string, std::string>> keys) {
    keys.emplace_back("classname", "light");
    return compile_bmap(one_room().add(TestEntity{keys, Vec3(1, 2, 3)})).lights.at(1);
}

TEST(ToBmap, APortalJoinsItsTwoAreas) {
    const bmap::Map map = compile_bmap(two_rooms().add(doorway_portal()));

    ASSERT_EQ(map.areas.size(), 2);
    ASSERT_EQ(map.portals.size(), 1);
    EXPECT_THAT(map.portals[0].plane, ElementsAre(-1, 0, 0, 8));
    EXPECT_EQ(map.portals[0].points.count, 4);
    for (const bmap::Surface& surface : map.areas[map.portals[0].front_area].surfaces.of(map.surfaces)) {
        EXPECT_EQ(surface.origin[0] + surface.bounds[1][0], 8);
    }
    EXPECT_THAT(map.area_portals, ElementsAre(0, 0));
}

TEST(ToBmap, SurfacesFarOutShareTheirCornersExactly) {
    const Eigen::Isometry3d motion(Eigen::Translation3d(250'000, -250'000, 0) * Eigen::AngleAxisd(0.3, Vec3::UnitZ()));
    const TestMap source = two_rooms().add(doorway_portal()).move(motion);
    const bmap::Map map = compile_bmap(source);

    std::set<std::array<double, 3>> stored;
    for (const bmap::Surface& surface : map.surfaces) {
        for (const bmap::Vertex& vertex : surface.vertices.of(map.vertices)) {
            stored.insert(to_array(to_vector(surface.origin) + Eigen::Vector3f(vertex.position.data()).cast<double>()));
        }
    }
    const Compiled compiled = compile(source);
    EXPECT_EQ(stored.size(), 2 * 8 + 3 * 4);
    for (const auto& point : stored) {
        EXPECT_LT((vertex_near(compiled.world().surfaces, to_vector(point)).position - to_vector(point)).norm(), 1e-3);
    }
}

TEST(ToBmap, AMaterialKeepsItsStagesExpressionsAndOnlyItsOwnTables) {
    const decl::Library library = test_library(decl::DialectId::native, R"(
        table unused { { 7 } }
        table pulse { clamp { 0, 10 } }
        sign { twoSided sort decal
            { if time > 1  blend add  map textures/glow  red pulse[time / 4]  translate time, 0.5  clamp } })");
    const bmap::Map map = compile_bmap(one_room().add(box({0, 0, 8}, {8, 8, 16}, "sign")), {}, library);

    const bmap::Material& sign = material_named(map, "sign");
    EXPECT_EQ(sign.coverage, decl::Coverage::translucent);
    EXPECT_EQ(sign.cull, decl::Cull::two_sided);
    EXPECT_EQ(sign.sort, decl::sort::kDecal);
    ASSERT_EQ(sign.stages.count, 1);
    const bmap::Stage& stage = map.stages[sign.stages.first];
    EXPECT_EQ(map.text(stage.image), "textures/glow");
    EXPECT_EQ(stage.destination_factor, decl::BlendFactor::one);
    EXPECT_EQ(stage.wrap, decl::Wrap::clamp);
    EXPECT_EQ(value_at(map, stage.condition, 0.5F), 0);
    EXPECT_EQ(value_at(map, stage.condition, 2), 1);
    EXPECT_EQ(value_at(map, stage.color[0], 1), 2.5F);
    EXPECT_EQ(value_at(map, map.transforms.at(stage.transforms.first).s, 3), 3);
    EXPECT_EQ(map.tables.size(), 1);
}

TEST(ToBmap, AnEntityKeepsItsKeysModelAndPlacement) {
    const TestEntity door{
        {{"classname", "func_door"}, {"name", "d\xC3\xB6r"}, {"model", "d\xC3\xB6r"}, {"angle", "90"}},
        Vec3(40, 0, 64),
        {box({-8, -8, -8}, {8, 8, 8})}};
    const bmap::Map map = compile_bmap(one_room().add(door));

    const bmap::Entity& entity = map.entities.at(2);
    EXPECT_EQ(map.text(entity.keys.of(map.key_values)[1].key), "name");
    EXPECT_EQ(map.text(map.meshes.at(map.lods.at(map.objects.at(entity.object).lods.first).mesh).name), "d\xC3\xB6r");
    EXPECT_THAT(entity.placement.origin, ElementsAre(40, 0, 64));
    EXPECT_THAT(entity.placement.axes[0], ElementsAre(0, FloatEq(1), 0));
    EXPECT_EQ(map.entities[1].object, -1);
}

TEST(ToBmap, ARotationThatScalesIsKeptAsWritten) {
    const TestEntity model{{{"classname", "func_static"}, {"rotation", "2 0 0 1 1 0 0 0 3"}}, Vec3(0, 0, 64)};

    EXPECT_THAT(compile_bmap(one_room().add(model)).entities.at(2).placement.axes,
                ElementsAre(ElementsAre(2, 0, 0), ElementsAre(1, 1, 0), ElementsAre(0, 0, 3)));
}

TEST(ToBmap, APointLight) {
    const bmap::Light light = light_with({{"light_radius", "10 20 30"}, {"_color", "1 0.5 0"}, {"noshadows", "1"}});

    EXPECT_EQ(light.kind, bmap::Light::Kind::point);
    EXPECT_EQ(light.entity, 2);
    EXPECT_EQ(light.flags, bmap::Light::kNoShadows);
    EXPECT_THAT(light.placement.origin, ElementsAre(1, 2, 3));
    EXPECT_THAT(light.radius, ElementsAre(10, 20, 30));
    EXPECT_THAT(light.parameters, ElementsAre(1, 0.5, 0, 1, 0, 0, 0, 0));
    EXPECT_THAT(light_with({}).radius, ElementsAre(300, 300, 300));
}

TEST(ToBmap, ProjectedAndParallelLights) {
    const bmap::Light spot = light_with({{"light_target", "0 0 -64"}, {"light_up", "8 0 0"}, {"light_right", "0 8 0"}});

    EXPECT_EQ(spot.kind, bmap::Light::Kind::projected);
    EXPECT_THAT(spot.end, ElementsAre(0, 0, -64));
    EXPECT_EQ(light_with({{"light_target", "0 0 -64"}}).kind, bmap::Light::Kind::point);
    EXPECT_THAT(light_with({{"parallel", "1"}}).center, ElementsAre(0, 0, 1));
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;

TestEntity crate(const std::string& classname, const std::string& name) {
    TestEntity entity{{{"classname", classname}}, Vec3(40, 0, 64), {box({-8, -8, -8}, {8, 8, 8}, kTrim)}};
    if (!name.empty()) {
        entity.keys.emplace_back("name", name);
    }
    return entity;
}

auto is_named(const char* name) {
    return Field(&BrushModel::name, name);
}

TEST(BrushEntities, AreModelsInTheirOwnSpaceAndSealNothing) {
    const Compiled compiled = compile(one_room().add(crate("func_static", "crate")));

    ASSERT_THAT(compiled.level.models, ElementsAre(is_named("crate")));
    EXPECT_EQ(vertex_near(compiled.level.models[0].surfaces, {99, 99, 99}).position, Vec3(8, 8, 8));
    EXPECT_EQ(surface_area(compiled.level.models[0].surfaces), 6 * 16 * 16);
    EXPECT_EQ(compiled.area_at({40, 0, 64}), 0);
    EXPECT_THAT(compiled.rules(), IsEmpty());
}

TEST(BrushEntities, GetNamesThatNoOtherModelHas) {
    const Compiled compiled = compile(one_room()
                                          .add(crate("func_static", "crate"))
                                          .add(crate("func_static", "Crate"))
                                          .add(crate("func_door", ""))
                                          .add(crate("func_static", "_area0")));

    EXPECT_THAT(compiled.level.models,
                ElementsAre(is_named("crate"), is_named("Crate_3"), is_named("func_door4"), is_named("entity_area0")));
    EXPECT_THAT(compiled.rules(), ElementsAre("model-name", "model-name", "model-name"));
}

TEST(FuncGroups, JoinTheWorldAtTheirOrigin) {
    const Compiled compiled = compile(one_room().add(crate("func_group", "group")));

    EXPECT_THAT(compiled.level.models, IsEmpty());
    EXPECT_THAT(compiled.level.source.models.entities, ElementsAre(0, 1));
    EXPECT_EQ(compiled.area_at({40, 0, 64}), std::nullopt);
    EXPECT_EQ(vertex_near(compiled.surfaces(kTrim), {99, 99, 99}).position, Vec3(48, 8, 72));
}

TEST(FuncGroups, InDoom3JoinOnlyWhenTheWorldAsks) {
    const decl::Library doom3 = test_library(decl::DialectId::doom3);
    TestMap map = one_room().add(crate("func_group", "group"));
    EXPECT_THAT(compile(map, doom3).level.models, ElementsAre(is_named("group")));

    const Compiled moved = compile(map.set_world_key("moveFuncGroups", "1"), doom3);
    EXPECT_EQ(moved.area_at({40, 0, 64}), std::nullopt);
    EXPECT_THAT(moved.rules(), ElementsAre("group-origin-lost"));
}

TEST(Entities, ThatTheWorldRemovesNeitherLeakNorAppear) {
    const TestEntity outside{{{"classname", "info_note"}}, Vec3(1000, 0, 0)};
    const Compiled compiled = compile(one_room().add(outside).set_world_key("removeEntities2", "info_note"));

    EXPECT_EQ(compiled.area_count(), 1);
    EXPECT_THAT(compiled.level.source.models.entities, ElementsAre(0, 1));
}

TEST(Entities, AShortOriginAndARequestToInlineAreReported) {
    const TestEntity entity{{{"classname", "func_static"}, {"origin", "8 8"}}};

    EXPECT_THAT(compile(one_room().add(entity)).rules(), ElementsAre("invalid-key"));
}

}  // namespace
}  // namespace bspc::testing

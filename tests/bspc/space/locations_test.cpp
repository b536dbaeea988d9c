#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

TestEntity point_entity(const std::string& classname, const std::string& name, const Vec3& origin) {
    return {{{"classname", classname}, {"name", name}}, origin};
}

TestEntity separator_at(double x, const std::string& classname = "info_locationSeparator") {
    return point_entity(classname, "line", {x, 0, 48});
}

TestMap two_locations(double gap = 0) {
    return two_rooms()
        .add(doorway_portal(gap))
        .add(point_entity("info_location", "west", {-20, 100, 48}))
        .add(point_entity("info_location", "east", {40, 100, 48}));
}

TEST(Locations, ASeparatorWithinReachOfThePortalPartsThem) {
    EXPECT_THAT(compile(two_locations().add(separator_at(24))).rules(), IsEmpty());
    EXPECT_THAT(compile(two_locations().add(separator_at(25))).rules(),
                ElementsAre("misplaced-separator", "location-overlap"));
    EXPECT_THAT(compile(two_locations().add(separator_at(8, "info_portalsettings"))).rules(),
                ElementsAre("location-overlap"));
}

TEST(Locations, AGamesOwnClassIsKnownByItsSpawnclass) {
    decl::Library library = test_library();
    library.add(decl::Source("a.def", R"(entityDef base { "spawnclass" "idLocationSeparatorEntity" }
                                         entityDef border { "inherit" "base" })"));
    EXPECT_THAT(compile(two_locations().add(separator_at(8, "border")), library).rules(), IsEmpty());
}

TEST(Locations, ThePathBetweenTwoInOneRegionStaysInOpenSpace) {
    const Compiled compiled = compile(two_locations());
    ASSERT_THAT(compiled.rules(), ElementsAre("location-overlap"));
    EXPECT_THAT(compiled.diagnostics[0].message, HasSubstr("'east' is in the same region as info_location 'west'"));
    const std::vector<Vec3>& path = compiled.plan.trails.at(0).points;
    EXPECT_EQ(path.front(), Vec3(40, 100, 48));
    EXPECT_EQ(path.back(), Vec3(-20, 100, 48));
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (int step = 0; step < 50; ++step) {
            ASSERT_TRUE(compiled.area_at(path[i - 1] + (path[i] - path[i - 1]) * step / 50));
        }
    }
    EXPECT_EQ(compile_files(two_locations(), {.emit_bmap = false}).pointfiles.at(0).kind, "location");
}

TEST(Locations, OneInSolidGetsOneWarning) {
    EXPECT_THAT(compile(one_room().add(point_entity("info_location", "sunk", {0, 0, -4}))).rules(),
                ElementsAre("location-in-solid"));
}

TEST(Locations, ASeparatorNeedsOnePortalToItself) {
    const TestEntity second = point_entity("info_locationseparator", "again", {8, 8, 48});
    const Compiled doubled = compile(two_locations().add(separator_at(8)).add(second));
    ASSERT_THAT(doubled.rules(), ElementsAre("misplaced-separator"));
    EXPECT_THAT(doubled.diagnostics[0].message, HasSubstr("same areaportal as"));

    const Compiled between = compile(two_locations().add(portal({2, -32, 0}, {4, 32, 96})).add(separator_at(8)));
    ASSERT_THAT(between.rules(), ElementsAre("misplaced-separator"));
    EXPECT_THAT(between.diagnostics[0].message, HasSubstr("acts only on the first"));
}

TEST(Locations, APortalThatIsLeftOutNamesTheDoorAndTheSeparatorThatLoseIt) {
    const TestEntity door{
        {{"classname", "func_door"}, {"name", "gate"}}, Vec3(8, -32, 0), {box({-2, 0, 0}, {2, 64, 96})}};
    const TestEntity hatch{
        {{"classname", "func_door"}, {"name", "hatch"}}, Vec3(-99, 0, 8), {box({0, 0, 0}, {8, 8, 8})}};
    const Compiled compiled = compile(two_locations(8).add(separator_at(8)).add(door).add(hatch));
    ASSERT_THAT(compiled.rules(), ElementsAre("portal-bypassed", "misplaced-separator", "location-overlap"));
    EXPECT_THAT(compiled.diagnostics[0].message,
                HasSubstr("info_locationSeparator 'line' and func_door 'gate' have no areaportal"));

    const Compiled twins = compile(two_rooms().add(doorway_portal()).add(doorway_portal()).add(door));
    for (const decl::Diagnostic& diagnostic : twins.diagnostics) {
        EXPECT_THAT(diagnostic.message, Not(HasSubstr("gate")));
    }
    EXPECT_THAT(twins.rules(), ::testing::Contains("portal-overlap"));
}

}  // namespace
}  // namespace bspc::testing

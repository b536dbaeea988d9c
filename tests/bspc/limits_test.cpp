#include <gmock/gmock.h>

#include <cmath>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"
#include "support/repeated.hpp"

namespace bspc::testing {
namespace {

using ::support::repeated;
using ::testing::HasSubstr;

/// The last fault of a compile that must fail.
decl::Diagnostic refusal_of(const TestMap& map, const PropGame& game = PropGame()) {
    decl::Diagnostics diagnostics;
    EXPECT_FALSE(game.compile(parse(map.text()), {.emit_bmap = false}, diagnostics).succeeded);
    const decl::Diagnostic last = diagnostics.empty() ? decl::Diagnostic() : diagnostics.list().back();
    EXPECT_EQ(last.rule, "beyond-limit");
    return last;
}

TEST(MapLimits, ABrushHasAtMost1024Sides) {
    TestBrush brush = box({0, 0, 0}, {8, 8, 8});
    brush.resize(1024, brush.front());
    EXPECT_TRUE(compile_files(one_room().add(brush)).succeeded);

    brush.push_back(brush.front());
    const decl::Diagnostic fault = refusal_of(one_room().add(brush));
    EXPECT_EQ(fault.message, "this brush has 1025 sides; the limit is 1024");
    EXPECT_EQ(fault.primitive, 6);
}

TEST(MapLimits, PatchesAreCountedTogetherBeforeAnyIsCut) {
    const auto dome = [](int column, int row) { return Vec3(column, row, column == 1 && row == 1 ? 250'000 : 0); };
    for (const TestPatch& patch : {TestPatch{.point = dome}, TestPatch{.point = dome, .subdivisions = {{512, 512}}}}) {
        TestMap map = one_room();
        for (int count = 0; count < 20; ++count) {
            map.add(patch);
        }
        const decl::Diagnostic fault = refusal_of(map);
        EXPECT_THAT(fault.message, HasSubstr("more than the limit of 4000000 vertices"));
        // Each has 513 x 513, so the sixteenth is too many.
        EXPECT_EQ(fault.primitive, 6 + 15);
    }
}

TEST(MapLimits, InlinedTrianglesAreCountedBeforeAnyIsPlaced) {
    const PropGame game("", {{"dense.obj", "v 0 0 0\nv 8 0 0\nv 0 8 0\n" + repeated("f 1 2 3\n", 4000)}});
    TestMap map = one_room();
    for (int count = 0; count < 2001; ++count) {
        map.add(prop({0, 0, 8}, {{"model", "dense.obj"}, {"inline", "1"}}));
    }
    const decl::Diagnostic fault = refusal_of(map, game);
    EXPECT_THAT(fault.message, HasSubstr("more than the limit of 8000000 triangles"));
    EXPECT_EQ(fault.entity, 2002);
}

TEST(MapLimits, BrushesThatAllCrossAreRefused) {
    TestMap map = one_room();
    for (int i = 0; i < 1500; ++i) {
        const Eigen::AngleAxisd turn(i, Vec3(std::sin(3.0 * i), std::cos(7.0 * i), 0.5).normalized());
        const double height = i % 40;
        map.add(transformed(box({-900, -900, height}, {900, 900, height + 0.25}), Eigen::Isometry3d(turn)));
    }
    EXPECT_THAT(refusal_of(map).message, HasSubstr("cut more than the limit of 500000 times"));
}

TEST(MapLimits, EntitiesAndPrimitivesAreCountedAsTheyAreRead) {
    const auto fault_in = [](const std::string& text) {
        decl::Diagnostics diagnostics;
        return formats::parse_map(decl::Source("a.map", text), diagnostics) ? "" : diagnostics.list().back().message;
    };
    EXPECT_EQ(fault_in(repeated("{}", 1'000'001)), "the map has more than the limit of 1000000 entities");
    EXPECT_EQ(fault_in("{" + repeated("{}", 2'000'001)),
              "the map has more than the limit of 2000000 brushes and patches");
}

}  // namespace
}  // namespace bspc::testing

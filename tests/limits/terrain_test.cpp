#include "bspc/support/outdoors.hpp"
#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

/// The errors of the stage that reads the entities, which builds no terrain.
std::vector<std::string> errors_of_reading(const TestMap& map, const std::string& declarations) {
    StageInputs inputs(map, test_library(decl::DialectId::native, declarations));
    const bool is_read = read_source(inputs.input, inputs.context).has_value();
    std::vector<decl::Diagnostic> errors = inputs.diagnostics.take();
    std::erase_if(errors, [](const decl::Diagnostic& fault) { return fault.severity != decl::Severity::error; });
    EXPECT_EQ(is_read, errors.empty());
    return fault_lines(errors);
}

TEST(TerrainLimits, ASideHasAtMost4096Cells) {
    const auto faults_with = [](const char* extent) {
        const std::string text = fmt::format("terrain land {{ material floor extent {} cell 1 }}", extent);
        return fault_lines(test_library(decl::DialectId::native, text).terrain("land").diagnostics.list());
    };
    EXPECT_THAT(faults_with("4096 4096"), IsEmpty());
    for (const char* extent : {"4097 1", "1 4097"}) {
        EXPECT_THAT(faults_with(extent), ElementsAre(is_fault("invalid-terrain", "the limit is 4096 a side")));
    }
}

TEST(TerrainLimits, AMapsTerrainsHaveAtMost16777216CellsInAll) {
    const std::string declarations = R"(terrain land { material floor extent 4096 4096 cell 1 }
        terrain speck { material floor extent 1 1 cell 1 })";
    const TestEntity speck{{{"classname", "misc_terrain"}, {"terrain", "speck"}}, Vec3(3000, 0, 0)};

    EXPECT_THAT(errors_of_reading(outdoors(4096), declarations), IsEmpty());
    EXPECT_THAT(errors_of_reading(outdoors(4096).add(speck), declarations),
                ElementsAre(is_fault("bad-terrain", "16777217 cells, but the limit is 16777216")));
}

TEST(TerrainLimits, AMapHasAtMostEightMillionPlacesForScatteredObjects) {
    // `dense` has 4,000 x 2,000 places, and `sparse` has one.
    const std::string declarations = R"(terrain land { material floor extent 4000 2000 }
        object o { model crate.obj }
        scatter dense { object o density 1000000 }
        scatter sparse { object o density 0.01 })";

    EXPECT_THAT(errors_of_reading(outdoors(4096, {{"scatter", "dense"}}), declarations), IsEmpty());
    EXPECT_THAT(errors_of_reading(outdoors(4096, {{"scatter", "dense sparse"}}), declarations),
                ElementsAre(is_fault("bad-terrain", "more than 8000000 places")));
}

TEST(TerrainLimits, NoiseHasAtMost12Octaves) {
    const auto faults_with = [](int octaves) {
        const std::string text =
            fmt::format("terrain land {{ material floor extent 9 9 height 0 to 9 noise plain 9 octaves {} }}", octaves);
        return fault_lines(test_library(decl::DialectId::native, text).terrain("land").diagnostics.list());
    };
    EXPECT_THAT(faults_with(12), IsEmpty());
    EXPECT_THAT(faults_with(13), ElementsAre(is_fault("out-of-range", "12")));
}

TEST(TownLimits, ARoadHasAtMost2048CellsAlongATerrain) {
    const auto errors_with = [](int cells) {
        return errors_of_reading(
            outdoors(32'768, {{"road", "lane"}}),
            fmt::format("terrain land {{ material floor extent {} 512 }} road lane {{ width 16 cell 16 }}",
                        16 * cells));
    };
    EXPECT_THAT(errors_with(2048), IsEmpty());
    EXPECT_THAT(errors_with(2049), ElementsAre(is_fault("bad-settlement", "more than 2048 cells")));
}

}  // namespace
}  // namespace bspc::testing

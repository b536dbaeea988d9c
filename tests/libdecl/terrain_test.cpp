#include <gmock/gmock.h>

#include "libdecl/sample.hpp"
#include "support/repeated.hpp"

namespace decl {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Optional;

TEST(TerrainDeclaration, ReadsEveryStatementInEveryDialect) {
    for (const Dialect& each : dialects()) {
        const Library library = library_of(each.id, R"(
            terrain Hills {
                extent 1000, 500  cell 30  material Textures\Grass  textureSize 128  maxError 0.5
                octaves 3  gain 0.25  lacunarity 2.5  noise ridged 400  seed 7  height -10 to 90
            }
            scatter Woods {
                object Trees/Pine weight 3
                object trees/oak
                density 4  spacing 100  densityMap maps\Woods.png  threshold 0.5
                slope 0 to 30  height 5 to 50  yaw -10 to 10  scale 2
            })",
                                           DeclType::terrain);
        const auto [status, terrain, diagnostics] = library.terrain("hills");
        const Scatter scatter = library.scatter("woods").value;

        EXPECT_EQ(status, Status::declared) << each.name << messages_of(diagnostics);
        EXPECT_THAT(terrain, FieldsAre("hills", "textures/grass", ElementsAre(1000, 500), 30, 128,
                                       FieldsAre("", Optional(FieldsAre(Noise::Kind::ridged, 400, 3, 0.25, 2.5)), 7),
                                       FieldsAre(-10, 90), 0.5, testing::IsEmpty(), ""));
        EXPECT_THAT(terrain.cells(), ElementsAre(33, 17));
        EXPECT_THAT(scatter, FieldsAre("woods", ElementsAre(FieldsAre("trees/pine", 3), FieldsAre("trees/oak", 1)), 4,
                                       100, FieldsAre("maps/Woods.png", testing::Not(Optional(testing::_)), 0), 0.5F,
                                       FieldsAre(0, 30), FieldsAre(5, 50), FieldsAre(-10, 10), FieldsAre(2, 2)));
    }
}

TEST(TerrainDeclaration, ReadsLayersAndHoles) {
    const Library library = library_of(DialectId::native, R"(
        terrain hills {
            extent 100 100  material grass  holeMap maps\holes.png
            layer Rock { slope 30 to 90 fade 4  height 5 to 50 fade 9  textureSize 64 }
            layer dirt
            {
                noise plain 400  seed 2  threshold 0.5 fade 0.25
                on streets fade 8
            }
            textureSize 128
        })",
                                       DeclType::terrain);
    const auto [status, terrain, diagnostics] = library.terrain("hills");
    using testing::_;

    EXPECT_EQ(status, Status::declared) << messages_of(diagnostics);
    EXPECT_EQ(terrain.hole_map, "maps/holes.png");
    EXPECT_THAT(terrain.layers,
                ElementsAre(FieldsAre("rock", 64, FieldsAre(30, 90), 4, FieldsAre(5, 50), 9, _, std::nullopt, _,
                                      std::nullopt, _),
                            FieldsAre("dirt", 128, FieldsAre(0, 90), _, _, _, FieldsAre("", Optional(_), 2), 0.5F,
                                      0.25F, TerrainLayer::Works::streets, 8)));
}

TEST(TerrainDeclaration, ReportsEachFault) {
    const std::string land = "t { material m\n extent 100 100\n";
    const std::string woods = "scatter s { object o\n density 1\n";
    const std::vector<std::array<std::string, 3>> faults = {
        {"t { material m }", "invalid-terrain", "has no extent"},
        {land + "noise plain 10 }", "invalid-terrain", "has no height"},
        {land + "height 0 to 9 noise plain 10 heightMap a.png }", "invalid-terrain", "already set"},
        {"t { material m\n extent 500000 10 }", "invalid-terrain", "make 'cell' 123 or more"},
        {land + "height 9 to 1 }", "out-of-range", "write '1 to 9'"},
        {land + "height 0 9 }", "syntax", "expected 'to'"},
        {land + "height 0 to 9 }", "suspicious-value", "is level"},
        {land + "height 9 noise plain 9 }", "suspicious-value", "is level"},
        {land + "cell 0 }", "out-of-range", "must be from 1"},
        {land + "octaves 3 }", "suspicious-value", "does nothing"},
        {land + "maxEror 3 }", "unknown-keyword", "did you mean 'maxError'"},
        {land + "layer m { } }", "suspicious-value", "covers the whole terrain"},
        {land + "layer m\n cell 4 }", "syntax", "expected '{'"},
        {land + "layer mm { on roads } }", "unknown-material", "'mm' is not declared"},
        {land + "layer m { slop 30 to 90 } cell 4 }", "unknown-keyword", "did you mean 'slope'"},
        {land + "layr m { on roads } cell 4 }", "unknown-keyword", "did you mean 'layer'"},
        {land + "layer m { on road } }", "unknown-keyword", "did you mean 'roads'"},
        {land + "layer m { slope 30 to 90 5 } }", "syntax", "expected 'fade'"},
        {land + "layer m { on roads fade -1 } }", "out-of-range", "must be from 0"},
        {land + "layer m { on roads on plots } }", "invalid-terrain", "already set"},
        {land + "layer m { threshold 0.5 } }", "invalid-terrain", "no pattern"},
        {land + support::repeated("layer m { on roads }", 16) + "}", "invalid-terrain", "only 15 layers"},
        {"scatter s { density 1 }", "invalid-scatter", "has no object"},
        {woods + "threshold 0.5 }", "invalid-scatter", "has no noise"},
        {woods + "object oo }", "unknown-object", "'oo' is not declared"},
        {woods + "slope 30 }", "suspicious-value", "exactly 30"},
        {woods + "spacing 1400 }", "suspicious-value", "density of about 0.25"},
    };
    for (const auto& [text, rule, message] : faults) {
        const Diagnostics found = check_first(
            library_of(DialectId::native, text + "\nmaterial m { }\nobject o { model a.lwo }", DeclType::terrain));

        EXPECT_EQ(rules_of(found), rule) << text;
        EXPECT_THAT(messages_of(found), HasSubstr(message));
    }
}

TEST(TerrainDeclaration, LeavesItsWordsFreeAsNamesOfMaterials) {
    const Library library = library_of(DialectId::native, "terrain { noShadows } scatter { noShadows }");

    EXPECT_EQ(library.material("terrain").status, Status::declared);
    EXPECT_EQ(library.material("scatter").status, Status::declared);
}

}  // namespace
}  // namespace decl

#include <cmath>
#include <set>

#include "bspc/support/quake_text.hpp"
#include "limits/limits.hpp"
#include "support/quake_files.hpp"
#include "surfaces/patch.hpp"

namespace bspc::testing {
namespace {

/// A square of 8 units that reaches to that x.
TestPatch square_patch(double x, int columns = 1, int rows = 1) {
    return {.point = [x](int column, int row) { return Vec3(x - 4 * column, 4 * row, 8); },
            .subdivisions = {{columns, rows}}};
}

TEST(MapSizeLimits, ABrushOrAPatchBeyond262144IsLeftOut) {
    const auto faults_at = [](double x) {
        const Compiled compiled = compile(one_room().add(box({x - 8, 0, 0}, {x, 8, 8})).add(square_patch(x)));
        EXPECT_TRUE(compiled.succeeded);
        return fault_lines(compiled.diagnostics);
    };
    EXPECT_THAT(faults_at(262'144), IsEmpty());
    EXPECT_THAT(faults_at(262'145), ::testing::UnorderedElementsAre(is_fault("invalid-brush", "beyond 262,144"),
                                                                    is_fault("invalid-patch", "beyond 262,144")));
}

std::vector<std::string> faults_of_primitive(const std::string& text) {
    decl::Diagnostics diagnostics;
    const std::string map = "Version 2\n{ \"classname\" \"worldspawn\" { " + text + " } }";
    const bool is_read = formats::parse_map({"a.map", map}, diagnostics).has_value();
    EXPECT_EQ(is_read, diagnostics.empty());
    return fault_lines(diagnostics.list());
}

/// Its faces all have so many corners, at its one vertex.
std::string mesh_text(std::size_t faces, std::size_t corners) {
    return fmt::format("meshDef {{ ( 1 {} 0 0 0 ) ( ( 0 0 0 0 0 0 0 1 ) ) ( {} ) }}", faces,
                       repeated(fmt::format("wall {} = {}\n", corners, repeated("0 ", corners)), faces));
}

TEST(MapSizeLimits, APatchHasAtMost4095PointsOrSubdivisionsEachWay) {
    const auto faults_of = [](std::array<std::size_t, 4> size) {
        const std::string column = fmt::format("( {})", repeated("( 0 0 0 0 0 ) ", size[1]));
        return faults_of_primitive(fmt::format("patchDef3 {{ \"wall\" ( {} 0 0 0 ) ( {} ) }}", fmt::join(size, " "),
                                               repeated(column, size[0])));
    };
    for (std::size_t number = 0; number < 4; ++number) {
        std::array<std::size_t, 4> size{3, 3, 1, 1};
        size[number] = 4095;
        EXPECT_THAT(faults_of(size), IsEmpty()) << number;
        size[number] = 4096;
        EXPECT_THAT(faults_of(size), ElementsAre(is_fault("map-syntax", "to 4095"))) << number;
    }
}

TEST(MapSizeLimits, AMeshHasAtMostFourMillionVerticesAndAFace1000Corners) {
    EXPECT_THAT(faults_of_primitive("meshDef { ( 4000000 0 0 0 0 ) ( ) ( ) }"),
                ElementsAre(is_fault("map-syntax", "a mesh vertex")));
    EXPECT_THAT(faults_of_primitive("meshDef { ( 4000001 0 0 0 0 ) ( ) ( ) }"),
                ElementsAre(is_fault("map-syntax", "to 4000000")));
    EXPECT_THAT(faults_of_primitive(mesh_text(1, 1000)), IsEmpty());
    EXPECT_THAT(faults_of_primitive(mesh_text(1, 1001)), ElementsAre(is_fault("map-syntax", "to 1000")));
}

TEST(MapSizeLimits, TheTrianglesOfMeshesCountAsPrimitives) {
    // Each face has 998.
    EXPECT_THAT(faults_of_primitive(mesh_text(2004, 1000)), IsEmpty());
    EXPECT_THAT(faults_of_primitive(mesh_text(2005, 1000)), ElementsAre(is_fault("map-syntax", "limit of 2000000")));
}

TEST(MapSizeLimits, APatchOfMoreThan1048576VerticesIsLeftOut) {
    const formats::Map largest = parse(TestMap().add(square_patch(0, 1023, 1023)).text());
    std::string defect;
    EXPECT_TRUE(Patch::make(largest.entities[0].patches.at(0), Vec3::Zero(), defect, Patch::Use::drawing)) << defect;

    const Compiled compiled = compile(one_room().add(square_patch(0, 1023, 1024)));
    EXPECT_THAT(fault_lines(compiled.diagnostics), ElementsAre(is_fault("invalid-patch", "limit of 1048576 vertices")));
    EXPECT_THAT(compiled.surfaces(kTrim), IsEmpty());
}

std::vector<std::string> faults_of_quake_map(const GameFolder& game, const std::string& text) {
    decl::Diagnostics diagnostics;
    const formats::GameFiles files({&game.path(), 1}, diagnostics);
    static_cast<void>(bspc::compile(parse(text), test_library(),
                                    {.emit_bmap = false, .files = &files, .map_name = "a.map"}, diagnostics));
    return fault_lines(diagnostics.list());
}

TEST(QuakeMapLimits, AMapNamesAtMost256Wads) {
    const GameFolder game{{"a.wad", support::wad_file({{"wall", {1}}})}};
    const auto faults_with = [&](std::size_t wads) {
        const std::string key = fmt::format("\"wad\" \"{}a.wad\"\n", numbered("gone#.wad;", wads - 1));
        return faults_of_quake_map(game, map_text(key + brushes_text(one_room())));
    };
    EXPECT_THAT(faults_with(256), Not(Contains(is_fault("bad-wad", ""))));
    EXPECT_THAT(faults_with(257), Contains(is_fault("bad-wad", "past the limit of 256")));
}

TEST(QuakeMapLimits, ThePrefabsFilesHoldAtMost256MibInAll) {
    const std::string small = map_text(brush_text(box({0, 0, 0}, {8, 8, 8})));
    const GameFolder game{{"small.map", small}, {"large.map", ""}};
    std::filesystem::resize_file(game.path() / "large.map", 256 * kMebibyte + 1 - small.size());
    const auto copy_of = [](const char* file) {
        return entity("misc_external_map",
                      fmt::format("\"_external_map\" \"{}\"\n\"_external_map_classname\" \"func_detail\"\n", file));
    };

    EXPECT_THAT(
        faults_of_quake_map(game, map_text(brushes_text(one_room()), copy_of("small.map") + copy_of("large.map"))),
        ElementsAre(is_fault("bad-prefab", "'large.map' takes the prefabs' files over the limit of 256 MiB")));
}

TEST(QuakeMapLimits, AHeapOfBrushesThatHidePartsOfEachOthersFacesIsRefused) {
    // Each copy of a post hides part of four faces of each shelf: 4 x 500 x 2,600 times, each of which counts as 21.
    std::string heap = repeated(brush_text(box({-8, -8, 4}, {8, 24, 5300})), 500);
    for (int shelf = 0; shelf < 2600; ++shelf) {
        const double height = 8 + 2 * shelf;
        heap += brush_text(box({0, 0, height}, {16, 16, height + 1}));
    }
    const std::string room = brushes_text(TestMap().add_room({-128, -128, 0}, {128, 128, 5400}));

    EXPECT_THAT(faults_of_quake_map(GameFolder(), map_text(room, entity("func_detail", heap))),
                Contains(is_fault("beyond-limit", "limit of 100000000 times, and 2000 times each")));
}

TEST(MapSizeLimits, AFaceGetsAtMost128CutsAlongAnAxisForAWave) {
    const decl::Library library = test_library(
        decl::DialectId::native, "sea {\ntessSize 1\ndeformVertexes wave 9 sin 0 1 0 1\n{ map _white }\n}");
    const auto cuts_along = [&](double length) {
        const Compiled compiled = compile(one_room().add(box({-64, 0, 32}, {length - 64, 1, 33}, "sea")), library);
        std::set<double> places;
        for (const Surface& surface : compiled.surfaces("sea")) {
            for (const SurfaceVertex& vertex : surface.vertices) {
                places.insert(std::round(vertex.position.x()));
            }
        }
        return places.size() - 1;
    };
    EXPECT_EQ(cuts_along(128), 128);
    EXPECT_EQ(cuts_along(130), 65);
}

TEST(MapSizeLimits, TheBoxOfAMissingModelIsAtMost64UnitsLong) {
    const PropResult placed = PropGame("object a { model gone.obj size 63 64 65 }")
                                  .compile(one_room().add(prop({0, 0, 64}, {{"object", "a"}})));

    EXPECT_TRUE(placed.bounds(2).sizes().isApprox(Vec3(63, 64, 64), 1e-4)) << placed.bounds(2).sizes();
}

}  // namespace
}  // namespace bspc::testing

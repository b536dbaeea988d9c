#include <fmt/format.h>
#include <gmock/gmock.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

/// An OBJ face: a square of 16 units that faces -y, with its lower west corner there.
std::string square(int x, int y, int z) {
    return fmt::format("v {0} {1} {2}\nv {3} {1} {2}\nv {3} {1} {4}\nv {0} {1} {4}\nf -4/1 -3/2 -2/3 -1/4\n", x, y, z,
                       x + 16, z + 16);
}

PropResult compile_glow(const std::string& deform, const TestMap& map, const std::string& faces = "") {
    return PropGame("", {{"materials/glow.mtr", "glow { " + deform + "\n{ blend add map _white } }"},
                         {"glow.obj", "usemtl glow\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" + faces}})
        .compile(map, {.emit_proc = true});
}

PropResult compile_inlined(const std::string& deform, const std::string& faces) {
    return compile_glow(
        deform, two_rooms().add(doorway_portal()).add(prop({0, 0, 0}, {{"model", "glow.obj"}, {"inline", "1"}})),
        faces);
}

/// How many quads each glowing surface has, or -1 for one that a renderer cannot take four vertices at a time.
std::vector<int> quads_of(const PropResult& compiled) {
    const bmap::Map& map = compiled.map;
    std::vector<int> counts;
    // The areas' surfaces come first. The model is also stored as a mesh.
    for (const bmap::Surface& surface : std::span(map.surfaces).first(map.areas.back().surfaces.end())) {
        if (map.text(map.materials[surface.material].name) != "glow") {
            continue;
        }
        const auto indices = surface.indices.of(map.indices);
        bool is_sound =
            surface.vertices.count % 4 == 0 && indices.size() == std::size_t{surface.vertices.count} / 4 * 6;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            is_sound = is_sound && indices[i] / 4U == i / 6;
        }
        counts.push_back(is_sound ? static_cast<int>(surface.vertices.count / 4) : -1);
        EXPECT_THAT(compiled.result.proc,
                    ::testing::HasSubstr(fmt::format("\"glow\" /* numVerts = */ {} /* numIndexes = */ {}\n",
                                                     surface.vertices.count, indices.size())));
    }
    return counts;
}

TEST(Quads, OfAnInlinedModelShareASurfaceInOrderEvenWhereTheyTouch) {
    const std::string faces = square(-64, 0, 8) + square(-200, 90, 40) + square(-48, 0, 8) + square(-56, 0, 24);

    for (const char* deform : {"deform sprite", "deformVertexes autoSprite", "deformVertexes autoSprite2"}) {
        EXPECT_THAT(quads_of(compile_inlined(deform, faces)), ElementsAre(4)) << deform;
    }
    for (const char* deform : {"deform tube", "deform flare 4"}) {
        EXPECT_THAT(quads_of(compile_inlined(deform, faces)), ElementsAre(1, 1, 1, 1)) << deform;
    }
}

TEST(Quads, AreNotCutByAPortalOrAFloor) {
    // The first is mostly west of the portal, and the second mostly under the floor. The last is all under it.
    const std::string faces = square(-4, 0, 32) + square(64, 0, -15) + square(100, 0, 8) + square(64, 0, -100);

    EXPECT_THAT(quads_of(compile_inlined("deform sprite", faces)), UnorderedElementsAre(1, 2));
}

TEST(Quads, ABentOneATwoSidedOneAndAStrayTriangleLeaveTheOthersInStep) {
    const std::string bent = "v -90 0 8\nv -80 0 8\nv -80 4 18\nv -90 0 18\nf -4 -3 -2 -1\n";
    const std::string stray = "v -20 0 8\nv -10 0 8\nv -10 0 18\nf -3 -2 -1\n";
    const std::string two_sided = square(-64, 0, 8) + "f -1/4 -2/3 -3/2 -4/1\n";

    EXPECT_THAT(quads_of(compile_inlined("deform sprite", stray + bent + two_sided)), UnorderedElementsAre(-1, 3));
}

TEST(Quads, OfAPatchOrABrushSideStayWholeAcrossAPortal) {
    TestPatch patch{.point = [](int column, int row) { return Vec3(-12 + 16 * column, 0, 16 + 16 * row); },
                    .material = "glow"};
    TestBrush brush = box({-12, 0, 16}, {20, 4, 48}, kNodraw);
    brush[2].material = "glow";
    const TestMap rooms = two_rooms().add(doorway_portal());

    EXPECT_THAT(quads_of(compile_glow("deform flare 4", TestMap(rooms).add(brush))), ElementsAre(1));
    EXPECT_THAT(quads_of(compile_glow("deform tube", TestMap(rooms).add(patch))), ElementsAre(1));
    patch.subdivisions = {{2, 2}};
    EXPECT_THAT(quads_of(compile_glow("deform sprite", TestMap(rooms).add(patch))), ElementsAre(2, 2));
}

}  // namespace
}  // namespace bspc::testing

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/quake_text.hpp"

namespace bspc::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct MeshFace {
    Polygon corners;
    std::string material;
};

/// The corners are counter-clockwise from the front. The texture repeats every 64 units along x + z and y + z.
std::string mesh_text(const std::vector<MeshFace>& faces) {
    std::string vertices;
    std::string lines;
    int count = 0;
    for (const auto& [corners, material] : faces) {
        std::vector<int> indices;
        for (const Vec3& at : corners) {
            vertices += fmt::format("( {} {} {} {} )\n", fmt::join(to_array(at), " "), (at.x() + at.z()) / 64,
                                    (at.y() + at.z()) / 64, fmt::join(to_array(normal_of(corners)), " "));
            indices.insert(indices.begin(), count++);
        }
        lines += fmt::format("\"{}\" {} = {}\n", material, corners.size(), fmt::join(indices, " "));
    }
    return fmt::format("{{\nmeshDef\n{{\n( {} {} 0 0 0 )\n(\n{})\n(\n{})\n}}\n}}\n", count, faces.size(), vertices,
                       lines);
}

std::vector<MeshFace> faces_of_brush(const TestBrush& brush) {
    PlaneTable planes;
    const BoxPlanes world = add_world_box(planes);
    std::vector<PlaneId> ids(brush.size());
    std::ranges::transform(brush, ids.begin(), [&](const TestSide& side) { return planes.add(side.plane); });
    const Cell cell = make_cell(planes, world, ids);
    std::vector<MeshFace> faces;
    faces.reserve(brush.size());
    for (std::size_t i = 0; i < brush.size(); ++i) {
        faces.push_back({to_polygon(face_of(cell, ids[i])), brush[i].material});
    }
    return faces;
}

/// A room with a slanted wall, as one mesh that faces inward.
std::vector<MeshFace> shell() {
    std::vector<MeshFace> faces = faces_of_brush(prism({{-128, -128}, {128, -128}, {50, 128}, {-128, 128}}, 0, 128));
    std::ranges::for_each(faces, [](MeshFace& face) { std::ranges::reverse(face.corners); });
    return faces;
}

std::string mesh_map(const std::string& world, const std::string& others = "") {
    return "Version 3\n" + map_text(world, others);
}

const decl::Library& rbdoom() {
    static const decl::Library library = test_library(decl::DialectId::bfg);
    return library;
}

TEST(MapMeshes, AMapThatTheEngineHasConvertedKeepsItsAreasAndTextures) {
    const TestMap rooms = two_rooms().add(doorway_portal());
    std::string meshes;
    for (const TestBrush& brush : rooms.brushes()) {
        meshes += mesh_text(faces_of_brush(brush));
    }
    const Compiled world = compile(mesh_map(meshes), rbdoom());

    EXPECT_THAT(world.rules(), IsEmpty());
    EXPECT_EQ(world.area_count(), 2);
    EXPECT_NEAR(surface_area(world.world().surfaces), surface_area(compile(rooms).world().surfaces), 1e-3);
    for (const auto& [at, texture, normal] : world.world().surfaces.at(0).vertices) {
        const Vec2 error = texture - Vec2(at.x() + at.z(), at.y() + at.z()) / 64;
        EXPECT_LT((error.array() - error.array().round()).matrix().norm(), 1e-6);
    }
}

TEST(MapMeshes, AShellSealsAndAFaceIsAPortal) {
    const MeshFace portal{{{0, -128, 0}, {0, 128, 0}, {0, 128, 128}, {0, -128, 128}}, kVisportal};
    const Compiled world = compile(mesh_map(mesh_text(shell()) + mesh_text({portal})), rbdoom());
    double area = 0;
    std::ranges::for_each(shell(), [&](const MeshFace& face) { area += area_of(face.corners); });

    EXPECT_THAT(world.rules(), IsEmpty());
    EXPECT_EQ(world.area_count(), 2);
    EXPECT_NEAR(surface_area(world.world().surfaces), area, 1e-2);
    EXPECT_EQ(count_open_edges(world.world().surfaces), 0);
}

TEST(MapMeshes, AShellWithAFaceMissingLeaks) {
    std::vector<MeshFace> faces = shell();
    faces.pop_back();

    EXPECT_THAT(compile(mesh_map(mesh_text(faces)), rbdoom()).rules(), ::testing::Contains("leak"));
}

TEST(MapMeshes, ThoseOfAnEntityAreInItsOwnSpaceAndAllCollide) {
    const std::string sign = entity("func_static", "\"name\" \"sign\"\n\"model\" \"sign\"\n\"origin\" \"0 0 64\"\n" +
                                                       mesh_text({{{{0, 0, 0}, {8, 0, 0}, {0, 8, 0}}, kTrim}}));
    const std::string text = mesh_map(mesh_text(shell()), sign);
    const Surface surface = compile(text, rbdoom()).level.models.at(0).surfaces.at(0);
    decl::Diagnostics diagnostics;
    const CompileResult result = bspc::compile(parse(text), rbdoom(), {.emit_cm = true}, diagnostics);

    EXPECT_EQ(surface.bounds().max(), Vec3(8, 8, 0));
    EXPECT_EQ(surface.vertices[0].normal, Vec3::UnitZ());
    EXPECT_EQ(bmap::read(result.bmap).map.value().collision.triangles.size(), 12 + 1);
    EXPECT_THAT(result.cm,
                ::testing::AllOf(HasSubstr("\"wall\""), HasSubstr("\"trim\""), ::testing::Not(HasSubstr("nodraw"))));
}

TEST(MapMeshes, ACornerThatIsNoVertexIsAnError) {
    std::string text = mesh_map(mesh_text({{{{0, 0, 0}, {8, 0, 0}, {0, 8, 0}}, kTrim}}));
    text.replace(text.find("= 2"), 3, "= 3");
    decl::Diagnostics diagnostics;

    ASSERT_FALSE(formats::parse_map({"a.map", text}, diagnostics));
    EXPECT_THAT(diagnostics.list().front().message, HasSubstr("the number of a vertex from 0 to 2"));
}

}  // namespace
}  // namespace bspc::testing

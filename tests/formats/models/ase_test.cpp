#include "formats/models/corners.hpp"

namespace formats {
namespace {

using enum decl::DialectId;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string material(const std::string& name, const std::string& bitmap, const std::string& more = "") {
    return "{ *MATERIAL_NAME \"" + name + "\" *MAP_DIFFUSE { *BITMAP \"" + bitmap + "\" " + more + " } }";
}

/// A floor that faces +Z and a wall that faces +X, which share the vertices 0 and 1.
struct Fold {
    std::string materials = "*MATERIAL 0 " + material("Material #1", R"(C:\Doom 3\base\textures\Stone.tga)");
    std::string floor;
    std::string wall;
    std::string mesh;
    std::string object;

    [[nodiscard]] std::string text() const {
        return "*3DSMAX_ASCIIEXPORT 200\n*MATERIAL_LIST { " + materials + R"( }
            *GEOMOBJECT { *NODE_NAME "a } b" *MESH {
            *MESH_VERTEX_LIST {
                *MESH_VERTEX 0  0 0 0   *MESH_VERTEX 1  0 1.0 0
                *MESH_VERTEX 2  1 0 0   *MESH_VERTEX 3  0 0 1 }
            *MESH_FACE_LIST {
                *MESH_FACE 0: A: 0 B: 2 C: 1 AB: 1 BC: 1 CA: 0 )" +
               floor + "\n*MESH_FACE 1: A:0 B:1 C:3 " + wall + " }\n" + mesh + " } " + object + " }\n";
    }

    [[nodiscard]] ModelResult read(const ModelOptions& options = {}) const {
        return read_model("fold.ASE", text(), options);
    }
};

TEST(Ase, KeepsPositionsAndTurnsNormalsByTheNodesAxes) {
    const auto corners = corners_of(Fold{
        .mesh =
            "*MESH_NORMALS { *MESH_FACENORMAL 0 0 0 1 *MESH_VERTEXNORMAL 2 1 0 0 *MESH_VERTEXNORMAL 1 -1.#IND 0 0 }",
        .object = "*NODE_TM { *TM_ROW0 0 3 4 *TM_ROW3 9 9 9 }"}
                                        .read());
    ASSERT_EQ(corners.size(), 6U);
    EXPECT_THAT(corners[1].position, ElementsAre(1, 0, 0));
    EXPECT_THAT(corners[1].normal, is_near({0, 0.6F, 0.8F}));
    EXPECT_THAT(corners[2].normal, is_near({0.7071F, 0, 0.7071F}));
    EXPECT_THAT(corners[5].normal, ElementsAre(1, 0, 0));
}

TEST(Ase, AppliesTheMapsTilingAndReadsColours) {
    Fold fold{.mesh = R"(*MESH_TVERTLIST { *MESH_TVERT 0 0 0 0 *MESH_TVERT 1 0.5 0.25 0 }
                         *MESH_TFACELIST { *MESH_TFACE 0 0 1 0 *MESH_TFACE 1 0 0 0 }
                         *MESH_CVERTLIST { *MESH_VERTCOL 0 1 0.2 -1 *MESH_VERTCOL 1 0 0 2 }
                         *MESH_CFACELIST { *MESH_CFACE 0 0 1 0 *MESH_CFACE 1 0 0 0 })"};
    const auto corners = corners_of(fold.read());
    EXPECT_THAT(corners[1].texture, ElementsAre(0.5F, 0.75F));
    EXPECT_THAT(corners[0].color, ElementsAre(255, 51, 0, 255));
    EXPECT_THAT(corners[1].color, ElementsAre(0, 0, 255, 255));

    const std::string tiling = "*UVW_U_OFFSET 0.25 *UVW_V_OFFSET 1 *UVW_U_TILING 2 *UVW_V_TILING 4";
    fold.materials = "*MATERIAL 0 " + material("a", "a", tiling);
    EXPECT_THAT(corners_of(fold.read())[1].texture, ElementsAre(0.75F, 4));
    fold.materials = "*MATERIAL 0 " + material("a", "a", tiling + " *UVW_ANGLE 1.5707963");
    EXPECT_THAT(corners_of(fold.read())[1].texture, is_near({4, -0.75F}));
}

TEST(Ase, SmoothsByGroupUnlessTheEngineIgnoresThem) {
    const auto normal = [](const std::string& floor, const std::string& wall, decl::DialectId dialect) {
        return corners_of(Fold{.floor = "*MESH_SMOOTHING " + floor, .wall = "*MESH_SMOOTHING " + wall}.read({dialect}))
            .at(0)
            .normal;
    };
    EXPECT_THAT(normal("1,4", "4", native), is_near({0.7071F, 0, 0.7071F}));
    EXPECT_THAT(normal("1", "3", xreal), ElementsAre(0, 0, 1));
    EXPECT_THAT(normal("", "0", native), ElementsAre(0, 0, 1));
    EXPECT_THAT(normal("1", "3", doom3), is_near({0.7071F, 0, 0.7071F}));
}

TEST(Ase, TakesWhicheverNameTheGameHas) {
    struct Case {
        std::string bitmap;
        decl::DialectId dialect;
        std::string known;
        std::string chosen;
        std::size_t notes;
    };
    for (const Case& each : std::initializer_list<Case>{
             {R"(C:\base\art\Wall.psd)", doom3, "art/wall", "art/wall", 0},
             {R"(C:\base\art\Wall.psd)", doom3, "models/wall", "models/wall", 1},
             {R"(C:\base\art\Wall.psd)", native, "models/wall", "models/wall", 0},
             {R"(C:\base\art\Wall.psd)", doom3, "", "art/wall", 0},
             {R"(C:\base\art\Wall.psd)", xreal, "", "models/wall", 0},
             {R"(C:\base\art\Wall.psd)", xreal, "art/wall", "art/wall", 0},
             {"/home/mod/art/wall.tga", darkmod, "art/wall", "art/wall", 0},
             {"", doom3, "", "models/wall", 1},
         }) {
        const ModelResult result = Fold{.materials = "*MATERIAL 0 " + material("Models/Wall", each.bitmap)}.read(
            {each.dialect, [&](std::string_view name) { return name == each.known; }});
        EXPECT_THAT(materials_of(result), ElementsAre(each.chosen)) << each.bitmap << " with " << each.known;
        EXPECT_EQ(result.notes.size(), each.notes) << each.bitmap << " with " << each.known;
    }
    EXPECT_THAT(materials_of(Fold{.materials = "", .object = "*MATERIAL_REF 0"}.read()), ElementsAre("_default"));
}

TEST(Ase, GivesEachFaceItsSubmaterial) {
    const Fold fold{.materials = "*MATERIAL 0 { } *MATERIAL 1 { *MATERIAL_NAME \"both\" *SUBMATERIAL 0 " +
                                 material("", "//base/a") + " *SUBMATERIAL 1 " + material("", "//base/b") + " }",
                    .floor = "*MESH_MTLID 1",
                    .wall = "*MESH_MTLID 2",
                    .object = "*MATERIAL_REF 1"};
    EXPECT_THAT(materials_of(fold.read()), ElementsAre("b", "a"));
    EXPECT_THAT(fold.read().notes, IsEmpty());
    EXPECT_THAT(fold.read({doom3}).notes, ElementsAre(HasSubstr("Doom 3 gives all of 'both' its last sub-material")));
}

TEST(Ase, ReadsTheSameModelHoweverItIsSavedOrGrouped) {
    const std::string text = Fold{}.text();
    const Model model = Fold{}.read().model.value();
    for (const std::string& variant :
         {"\xef\xbb\xbf" + replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
          replaced(text, "*GEOMOBJECT", "*GROUP \"g\" { *HELPEROBJECT { *A { } } *GEOMOBJECT") + "}"}) {
        EXPECT_EQ(read_model("a.ase", variant).model, model) << variant;
    }
}

TEST(Ase, IsTheSameWhateverItsExportersHabits) {
    const std::string text = Fold{}.text();
    const auto with_mesh = [](const std::string& mesh) { return Fold{.mesh = mesh}.text(); };
    const std::string path = R"("C:\Doom 3\base\textures\Stone.tga")";
    for (const std::string& variant : {
             "// Exported today\n" + text + "}\n",
             text.substr(0, text.rfind('}')),
             replaced(text, "} } }\n", "} }\n"),
             replaced(text, "*MESH_VERTEX", "*Mesh_Vertex"),
             replaced(text, "1.0", "1,0"),
             replaced(text, "VERTEX 2", "VERTEX 0"),
             replaced(text, "FACE 0:", "FACE 7:"),
             replaced(text, "*MATERIAL 0", "*MATERIAL 1"),
             replaced(text, "A: 0 B: 2 C: 1", "a 0 b 2 c 1"),
             replaced(text, path, R"(C:\base\textures\stone.tga)"),
             replaced(text, "*BITMAP " + path, "*MAP_GENERIC { *BITMAP " + path + " }"),
             Fold{.floor = "*MESH_SMOOTHING 1,x *MESH_MTLID -1", .wall = "*MESH_MTLID", .object = "*MATERIAL_REF -1"}
                 .text(),
             Fold{.object = "*NODE_TM { *TM_ROW0 1.#QNAN -nan(ind) 0 }"}.text(),
             with_mesh("*MESH_TFACELIST { *MESH_TFACE 0 -1 -1 -1 *MESH_TFACE 1 -1 -1 -1 }"),
             with_mesh("*MESH_TVERTLIST { *MESH_TVERT 0 -1.#IND 1 } "
                       "*MESH_TFACELIST { *MESH_TFACE 0 0 0 0 *MESH_TFACE 0 0 0 0 }"),
             with_mesh("*MESH_CVERTLIST { *MESH_VERTCOL 0 1 1 1 } "
                       "*MESH_CFACELIST { *MESH_CFACE 0 0 1 2 *MESH_CFACE 1 3 4 5 }"),
         }) {
        for (const decl::DialectId dialect : {native, doom3}) {
            const ModelResult result = read_model("a.ase", variant, {dialect});
            EXPECT_EQ(result.model, Fold{}.read({dialect}).model.value()) << variant << result.error;
        }
    }
    EXPECT_THAT(read_model("a.ase", replaced(text, "1.0", "1,0"), {doom3}).notes,
                ElementsAre(HasSubstr("decimal comma")));
}

TEST(Ase, OrdersItemsAndPicksAMappingChannelAsTheDialectsLoaderDoes) {
    const std::string faces = " *MESH_TFACELIST { *MESH_TFACE 0 0 0 0 *MESH_TFACE 1 0 0 0 } ";
    const Fold shuffled{.mesh = "*MESH_TVERTLIST { *MESH_TVERT 1 5 0 *MESH_TVERT 0 7 0 }" + faces};
    const std::string second = "*MESH_MAPPINGCHANNEL 2 { *MESH_TVERTLIST { *MESH_TVERT 0 9 0 }" + faces + "}";
    const auto s_of = [](const Fold& fold, decl::DialectId dialect) {
        return corners_of(fold.read({dialect})).at(0).texture[0];
    };

    EXPECT_EQ(s_of(shuffled, doom3), 5);
    EXPECT_EQ(s_of(shuffled, quake3), 7);
    EXPECT_EQ(s_of({.mesh = shuffled.mesh + second}, doom3), 9);
    EXPECT_EQ(s_of({.mesh = shuffled.mesh + second}, native), 7);
    EXPECT_EQ(s_of({.mesh = second}, native), 9);
}

TEST(Ase, NamesAnUndeclaredMaterialByItsImageRatherThanByMaxsOwnName) {
    const Fold fold{.materials = "*MATERIAL 0 " + material("Material #1", R"(D:\q3\baseq3\models\tree\bark.tga)")};

    EXPECT_THAT(materials_of(fold.read({quake3})), ElementsAre("models/tree/bark"));
    EXPECT_THAT(materials_of(fold.read({doom3})), ElementsAre("models/tree/bark"));
}

TEST(Ase, SaysOnWhichLineAFileIsDamaged) {
    const std::string text = Fold{}.text();
    const auto error = [](const std::string& damaged) { return read_model("a.ase", damaged).error; };
    EXPECT_EQ(error(replaced(text, "1.0", "nan")), "line 5: expected a number, found 'nan'");
    EXPECT_EQ(error(replaced(text, "C:3", "C:4")), "line 9: *MESH_VERTEX 4 is used, but only 4 are defined");
    EXPECT_EQ(error(replaced(replaced(text, "*MESH_VERTEX 2  1 0 0", ""), "*MESH {", "*MESH { *MESH_NUMVERTEX 4")),
              "line 6: *MESH_VERTEX 2 is missing");
    EXPECT_EQ(Fold{.object = "*MATERIAL_REF 1"}.read().error, "line 10: *MATERIAL 1 is used, but only 1 are defined");
    EXPECT_THAT(error("<html>"), HasSubstr("line 1: expected an ASE keyword"));
    EXPECT_THAT(error(replaced(std::string(1000, 'x'), "x", "*GROUP { ")), HasSubstr("nested more than 64 deep"));
    for (std::size_t length = 0; length <= text.rfind('}', text.rfind('}') - 1); ++length) {
        EXPECT_NE(error(text.substr(0, length)), "") << length;
    }
}

}  // namespace
}  // namespace formats

#include <cmath>
#include <numeric>

#include "formats/models/corners.hpp"
#include "lwo2/bytes.hpp"

namespace formats {
namespace {

using namespace lwo2::bytes;
using namespace std::string_literals;
using enum decl::DialectId;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A square at a height of 5 that faces up, or the part of it that the polygons cover.
std::string floor_of(const std::string& polygons) {
    return chunk("PNTS", floats({0, 5, 0, 0, 5, 2, 1, 5, 2, 1, 5, 0})) + chunk("POLS", "FACE" + polygons) +
           chunk("PTAG", "SURF" + words({0, 0}));
}

std::string lwo_of(const std::string& layers) {
    return file(chunk("TAGS", text("Textures\\Stone.tga")) + layers +
                surface("Textures\\Stone.tga", field("COLR", floats({1, 0.2F, 0}))));
}

TEST(LwoModel, IsInTheGamesAxesAndCounterClockwise) {
    const ModelResult result = read_model(
        "a.LWO",
        lwo_of(floor_of(words({3, 0, 1, 2})) +
               chunk("VMAP", "TXUV" + u2(2) + text("a") + u2(1) + floats({0.5F, 0.25F}) + u2(2) + floats({1, 1})) +
               chunk("VMAD", "RGBA" + u2(4) + text("c") + words({2, 0}) + floats({0, 0, 1, 0.2F}))),
        {doom3});
    EXPECT_THAT(materials_of(result), ElementsAre("textures/stone"));
    EXPECT_THAT(corners_of(result), ElementsAre(ModelVertex{{0, 0, 5}, {0.5F, 0.75F}, {0, 0, 1}, {255, 51, 0, 255}},
                                                ModelVertex{{1, 2, 5}, {1, 0}, {0, 0, 1}, {0, 0, 255, 51}},
                                                ModelVertex{{0, 2, 5}, {0.5F, 0.75F}, {0, 0, 1}, {255, 51, 0, 255}}));
    EXPECT_THAT(result.notes, IsEmpty());
}

TEST(LwoModel, KeepsWhatTheEngineWouldDropAndSaysSo) {
    const std::string data =
        lwo_of(layer(0) + floor_of(words({4, 0, 1, 2, 3, 2, 0, 1, 3, 0, 0, 1})) +
               chunk("VMAP", "RGB " + u2(3) + text("c")) + layer(1) + floor_of(words({3, 0, 1, 2})) + layer(2));
    const ModelResult result = read_model("a.lwo", data, {darkmod});
    EXPECT_EQ(result.model.value().triangle_count(), 3U);
    EXPECT_EQ(result.model->parts[0].vertices.size(), 4U);
    EXPECT_THAT(result.notes, ElementsAre(HasSubstr("The Dark Mod reads only the first layer, and drops 1 more"),
                                          HasSubstr("not triangles, 1 here"), HasSubstr("ignores RGB")));
    EXPECT_EQ(read_model("a.lwo", data).model, result.model);
    EXPECT_THAT(read_model("a.lwo", data).notes, IsEmpty());
}

TEST(LwoModel, IsTheSameInEveryOrderOfItsChunks) {
    std::vector<std::string> chunks = {
        layer(0),
        chunk("TAGS", text("unused") + text("stone")),
        chunk("PNTS", floats({0, 5, 0, 0, 5, 2, 1, 5, 2})),
        chunk("POLS", "FACE" + words({3, 0, 1, 2})),
        chunk("PTAG", "SURF" + words({0, 1})),
        chunk("VMAP", "TXUV" + u2(2) + text("a") + u2(1) + floats({0.5F, 0.25F})),
        chunk("VMAD", "RGBA" + u2(4) + text("c") + words({2, 0}) + floats({0, 0, 1, 1}))};
    const auto read = [&] { return read_model("a.lwo", file(std::accumulate(chunks.begin(), chunks.end(), ""s))); };
    const ModelResult usual = read();
    ASSERT_THAT(materials_of(usual), ElementsAre("stone"));
    ASSERT_THAT(corners_of(usual)[1].color, ElementsAre(0, 0, 255, 255));

    std::ranges::sort(chunks);
    do {
        ASSERT_EQ(read().model, usual.model) << read().error;
    } while (std::ranges::next_permutation(chunks).found);
}

TEST(LwoModel, IsTheSameWhateverItsExportersHabits) {
    const std::string tags = chunk("TAGS", text("stone"));
    const std::string points = floats({0, 5, 0, 0, 5, 2, 1, 5, 2, 1, 5, 0});
    const std::string faces = chunk("POLS", "FACE" + words({3, 0, 1, 2, 3, 0, 2, 3}));
    const std::string mesh = chunk("PNTS", points) + faces;
    const auto uv = [](float u) { return chunk("VMAD", "TXUV" + u2(2) + text("a") + words({2, 1}) + floats({u, 1})); };
    const std::string red = surface("stone", field("COLR", floats({1, 0, 0})));
    const std::string body = tags + mesh + uv(0) + red;
    const ModelResult clean = read_model("a.lwo", file(body + chunk("PTAG", "SURF" + words({0, 0, 1, 0}))));
    ASSERT_THAT(materials_of(clean), ElementsAre("stone"));

    const std::vector<std::pair<std::string, std::string>> habits{
        {"no surface tags", file(body)},
        {"a tag in four bytes", file(body + chunk("PTAG", "SURF" + u2(0) + u4(0xff00'0000)))},
        {"a part with no tag", file(body + chunk("PTAG", "PART" + words({0, 9})))},
        {"empty chunks", file(body + chunk("POLS", "") + chunk("TAGS", "") + chunk("PTAG", "SURF" + words({1, 0})))},
        {"a FORM length that is too short", "FORM" + u4(body.size()) + "LWO2" + body},
        {"no last pad byte", file(body + chunk("TEXT", "odd")).substr(0, body.size() + 23)},
        {"bytes after the FORM", file(body) + "\x1a"},
        {"bytes after the points", file(tags + chunk("PNTS", points + u4(0)) + faces + uv(0) + red)},
        {"a name that its padding ends", file(chunk("TAGS", "stone") + mesh + uv(0) + red)},
        {"NaN in a map", file(tags + mesh + uv(NAN) + red)},
        {"a map after bones", file(tags + mesh + chunk("POLS", "BONE" + words({2, 0, 1})) + uv(0) + red)},
        {"a surface described twice", file(body + surface("stone", field("COLR", floats({0, 1, 0}))))},
    };
    for (const auto& [habit, bytes] : habits) {
        const ModelResult result = read_model("a.lwo", bytes);
        EXPECT_EQ(result.model, clean.model) << habit << ": " << result.error;
    }
}

TEST(ReadModel, GivesAReasonWhereThereIsNoModel) {
    EXPECT_EQ(read_model("a.fbx", "Kaydara").error,
              "bspc reads .ase, .glb, .gltf, .lwo, .md3, .md5mesh and .obj models, not .fbx files");
    EXPECT_THAT(read_model("v1.0/barrel", "x").error, HasSubstr("files with no extension"));
    EXPECT_EQ(read_model("a.lwo", "").error, "the file is empty");
    EXPECT_THAT(read_model("a.lwo", "version https://git-lfs.github.com/spec/v1\n").error, HasSubstr("LFS pointer"));
    EXPECT_EQ(read_model("a.lwo", file("")).error, "the file holds no faces");
    EXPECT_EQ(read_model("a.obj", "v 0 0 0").error, "the file holds no faces");
    EXPECT_EQ(read_model("a.lwo", file("PN")).error, "byte 12: the FORM chunk ends in the middle of a value");
    EXPECT_EQ(read_model("a.lwo", file("PN")).model, std::nullopt);
}

/// With these, `f 1 3 2` faces +Z and `f 1 2 4` faces +X.
ModelResult read_fold(const std::string& faces, decl::DialectId dialect = native) {
    return read_model("a.obj", "v 0 0 0\nv 0 1 0\nv 1 0 0 1 0.2 0\nv 0 0 1 1.0\nvt 0.5 0.25\nvn 0 3 4\n" + faces,
                      {dialect});
}

TEST(ObjModel, NamesMaterialsWithoutALibrary) {
    const ModelResult result = read_fold(
        "mtllib absent.mtl\nf 1 2 4\ng a\nusemtl Textures/Old Wall.tga\nf 1 3 2\no b\nusemtl b\nf 1 2 4\nl 1 2\n"
        "usemtl textures/old wall\nf 1 2 4\nusemtl unused");
    EXPECT_THAT(materials_of(result), ElementsAre("_default", "textures/old wall", "b"));
    EXPECT_EQ(result.model->parts[1].indices.size(), 6U);
}

TEST(ObjModel, KeepsItsAxesAndFlipsT) {
    const auto corners = corners_of(read_fold("f 1/1/1 -2/-1/-1 \\\r\n 2//1 # the floor"));
    ASSERT_EQ(corners.size(), 3U);
    EXPECT_EQ(corners[1], (ModelVertex{{1, 0, 0}, {0.5F, 0.75F}, {0, 0.6F, 0.8F}, {255, 51, 0, 255}}));
    EXPECT_EQ(corners[2], (ModelVertex{{0, 1, 0}, {0, 0}, {0, 0.6F, 0.8F}}));
    EXPECT_THAT(corners_of(read_fold("f 1 2 4"))[2].color, ElementsAre(255, 255, 255, 255)) << "a weight is no colour";
}

TEST(ObjModel, MakesMissingNormalsBySmoothingGroup) {
    EXPECT_THAT(corners_of(read_fold("s 1\nf 1 3 2\nf 1 2 4"))[0].normal, is_near({0.7071F, 0, 0.7071F}));
    EXPECT_THAT(corners_of(read_fold("s 1\nf 1 3 2\ns 3\nf 1 2 4"))[0].normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(corners_of(read_fold("s off\nf 1 3 2\nf 1 2 4"))[0].normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(corners_of(read_fold("s 1\nf 1 3 2\nf 1 2 3"))[3].normal, ElementsAre(0, 0, -1)) << "two sides";
    EXPECT_THAT(corners_of(read_fold("vn nan 1 0\nf 1//2 3//2 2//2"))[0].normal, ElementsAre(0, 0, 1));
}

TEST(ObjModel, TriangulatesAConcaveFaceOfAnySize) {
    std::string saw = "v 0 -1 0\nv 299 -1 0\n";
    std::string face = "f 1 2";
    for (int x = 299; x >= 0; --x) {
        saw += "v " + std::to_string(x) + (x % 2 == 0 ? " 0 0\n" : " 9 0\n");
        face += ' ' + std::to_string(302 - x);
    }
    const auto corners = corners_of(read_model("saw.obj", saw + face));
    EXPECT_EQ(corners.size(), 900U);
    EXPECT_THAT(corners, testing::Each(testing::Field(&ModelVertex::normal, ElementsAre(0, 0, 1))));
}

TEST(ObjModel, SaysWhatEachEngineWouldMakeOfIt) {
    EXPECT_THAT(read_fold("f 1 2 3 4").notes, IsEmpty());
    EXPECT_THAT(read_fold("f 1/1/1 2/1/1 3/1/1", darkmod).notes, IsEmpty());
    EXPECT_THAT(read_fold("f 1 2 3 4", doom3).notes, ElementsAre(HasSubstr("does not load .obj")));
    EXPECT_THAT(read_fold("f 1 2 3 4", bfg).notes,
                ElementsAre(HasSubstr("first three corners"), HasSubstr("a normal at every corner")));
}

TEST(ObjModel, IsTheSameWhateverItsExportersHabits) {
    const std::string text = "v 0 0 0\nv 0.5 0 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n";
    const ModelResult clean = read_model("a.obj", text);
    ASSERT_EQ(clean.error, "");

    for (const std::string& variant :
         {replaced(text, "0.5", "0,5"), replaced(text, "0.5", "0.5f"), replaced(text, "\n", " // a remark\n"),
          replaced(text, "\n", " /* a remark */\n"), replaced(text, "v 0 1 0", "v 0 1 0 top"),
          replaced(text, "vt 0 1", "vt -1.#IND 1 nan"), replaced(replaced(text, "v", "V"), "f", "F"),
          text + "f 1 2\nf 3\n"}) {
        const ModelResult result = read_model("a.obj", variant);
        EXPECT_EQ(result.model, clean.model) << variant << result.error;
    }
}

TEST(ObjModel, LosesTheFacesThatTheDarkModDrops) {
    const ModelResult result = read_fold("f 1/1/1 2/1/1 3/1/1\nf 1/1/1 2/1/1 9/1/1\nf 1/0/1 2/1/1 4/1/1", darkmod);

    EXPECT_EQ(corners_of(result).size(), 3U);
    EXPECT_THAT(result.notes, testing::Contains(HasSubstr("2 here, from line 8")));
}

TEST(ObjModel, TakesItsShadersFromTheLibraryAsQ3map2Does) {
    const auto materials = [](decl::DialectId dialect) {
        std::string text = "mtllib all.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
        for (const char* name : {"Far", "Near", "declared", "textures/own", "plain"}) {
            text += "usemtl "s + name + "\nf 1 2 3\n";
        }
        const auto read_file = [](const std::string& name) -> std::optional<std::string> {
            EXPECT_EQ(name, "models/all.mtl");
            return "newmtl Far\r\nmap_Kd C:\\art\\textures\\far.tga\r\nnewmtl Near\nmap_Kd -s 1 1 1 near.png\n"
                   "newmtl declared\nmap_Kd a.png\nnewmtl textures/own\nmap_Kd b.png\nnewmtl plain\n";
        };
        return materials_of(
            read_model("models/a.obj", text, {dialect, [](auto name) { return name == "declared"; }, read_file}));
    };

    EXPECT_THAT(materials(quake3),
                ElementsAre("textures/far", "models/near", "declared", "textures/own", "models/a_obj/plain"));
    EXPECT_THAT(materials(darkmod), ElementsAre("models/a_obj/far", "models/a_obj/near", "declared",
                                                "models/a_obj/textures/own", "models/a_obj/plain"));
}

TEST(ObjModel, SaysOnWhichLineAFileIsDamaged) {
    EXPECT_EQ(read_fold("v 1 x 3").error, "line 7: expected a number, found 'x'");
    EXPECT_EQ(read_fold("v 1 2").error, "line 7: expected a number, found nothing");
    EXPECT_EQ(read_fold("\nf x 1 2").error, "line 8: expected a corner such as 1/2/3, counting from 1, found 'x'");
    EXPECT_THAT(read_fold("f 0 1 2").error, HasSubstr("line 7: this face uses a 'v' line"));
    EXPECT_EQ(read_fold("f 1 2 5").error, "line 7: this face uses a 'v' line that is not among the 4 in the file");
    EXPECT_THAT(read_fold("f 1/2 2/1 3/1").error, HasSubstr("line 7: this face uses a 'vt' line"));
    EXPECT_THAT(read_fold("f 1/-2 2/1 3/1").error, HasSubstr("line 7: this face uses a 'vt' line"));
    EXPECT_THAT(read_fold("f 1 2 -9").error, HasSubstr("line 7: this face uses a 'v' line"));
}

}  // namespace
}  // namespace formats

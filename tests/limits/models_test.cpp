#include "formats/models/rig_files.hpp"
#include "formats/rig.hpp"
#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

std::string error_of_gltf(const formats::GltfFile& file) {
    return formats::read_model("a.glb", file.glb()).error;
}

TEST(GltfLimits, TheJsonHasAtMostAMillionObjectsAndEightMillionValues) {
    // JSON within the limits is refused for its lack of a version, and so is not read a second time.
    const auto error_with = [](const std::string& item, std::size_t thousands, std::size_t more) {
        std::string text = R"({"extras":[)" + repeated(repeated(item, 1000), thousands) + repeated(item, more);
        text.back() = ']';
        return formats::read_model("a.gltf", text + "}").error;
    };
    EXPECT_THAT(error_with("{},", 999, 999), HasSubstr("no asset version"));
    EXPECT_THAT(error_with("{},", 1000, 0), HasSubstr("more than the limit of 1000000 objects"));
    EXPECT_THAT(error_with("0,", 7999, 990), HasSubstr("no asset version"));
    EXPECT_THAT(error_with("0,", 8000, 0), HasSubstr("8000000 keys and values"));
}

TEST(GltfLimits, ThePartsThatAreReadFirstHaveAtMost32768Values) {
    for (const char* member : {"asset", "buffers", "extensionsRequired"}) {
        const auto error_with = [&](std::size_t values) {
            return formats::read_model("a.gltf", fmt::format(R"({{"{}":[{}0]}})", member, repeated("0,", values - 1)))
                .error;
        };
        EXPECT_THAT(error_with(32'760), Not(HasSubstr("limit"))) << member;
        EXPECT_THAT(error_with(32'769), HasSubstr("more than the limit of 32768 keys and values")) << member;
    }
}

TEST(GltfLimits, EmbeddedImagesHoldAtMost512MibThoughTheyShareTheirBytes) {
    constexpr std::size_t kImages = 513;
    const auto list_of = [](const std::string& pattern) { return numbered("," + pattern, kImages).substr(1); };
    formats::GltfFile file;
    file.add_view(std::string(kMebibyte, 'x'))
        .set("images", list_of(R"({"name":"#","bufferView":5,"mimeType":"image/png"})"))
        .set("textures", list_of(R"({"source":#})"))
        .set("materials", list_of(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":#}}})"))
        .set("meshes", R"({"primitives":[)" + list_of(R"({"attributes":{"POSITION":0},"material":#})") + "]}");

    EXPECT_THAT(error_of_gltf(file), HasSubstr("its images hold more than the limit of 512 MiB"));
}

TEST(GltfLimits, AMaterialsNameHasAtMost1024Bytes) {
    const auto error_with = [](std::size_t bytes) {
        return error_of_gltf(formats::GltfFile().set("materials", R"({"name":")" + std::string(bytes, 'a') + "\"}"));
    };
    EXPECT_EQ(error_with(1024), "");
    EXPECT_THAT(error_with(1025), HasSubstr("a name of more than 1024 bytes"));
}

/// Each target moves the vertices by accessor 0 again, and has that weight.
std::string morphed_mesh(std::size_t targets, const std::string& weight) {
    return fmt::format(R"({{"weights":[{}],"primitives":[{{"attributes":{{"POSITION":0}},"targets":[{}]}}]}})",
                       repeated("," + weight, targets).substr(1), repeated(R"(,{"POSITION":0})", targets).substr(1));
}

TEST(GltfLimits, MorphTargetsAfterThe256thAreIgnored) {
    const auto model_with = [](std::size_t targets) {
        const formats::GltfFile file = formats::GltfFile().set("meshes", morphed_mesh(targets, "1"));
        return formats::read_model("a.glb", file.glb()).model.value();
    };
    EXPECT_NE(model_with(256), model_with(255));
    EXPECT_EQ(model_with(257), model_with(256));
}

TEST(GltfLimits, EachMorphTargetInUseCountsTheTrianglesAgain) {
    // 257 times 15,565 triangles are just over the limit.
    const auto error_with = [](const std::string& weight) {
        return error_of_gltf(formats::GltfFile()
                                 .set("accessors", R"({"componentType":5126,"count":46695,"type":"VEC3"})")
                                 .set("meshes", morphed_mesh(256, weight)));
    };
    EXPECT_THAT(error_with("0"), Not(HasSubstr("limit")));
    EXPECT_THAT(error_with("1"), HasSubstr("limit of 4000000 triangles"));
}

TEST(ObjLimits, ALibraryHasAtMost65536Materials) {
    const auto error_with = [](std::size_t materials) {
        const auto read_file = [&](const std::string&) { return numbered("newmtl m#\n", materials); };
        return formats::read_model("a.obj", "mtllib a.mtl\n" + box_model({0, 0, 0}, {8, 8, 8}, "m0"),
                                   {.has_material = [](std::string_view) { return false; }, .read_file = read_file})
            .error;
    };
    EXPECT_EQ(error_with(65'536), "");
    EXPECT_THAT(error_with(65'537), HasSubstr("line 65537 of 'a.mtl': the limit is 65536 materials"));
}

TEST(AseLimits, APointOfMoreThan256SetsOfSmoothingGroupsIsNotSmoothed) {
    // A floor and many copies of a wall meet at vertex 0. Each is in group 1, and in other groups that no other has.
    const auto rise_of_floor = [](std::size_t faces) {
        std::string list;
        for (std::size_t face = 0; face < faces; ++face) {
            list +=
                fmt::format("\n*MESH_FACE {}: A: 0 {} *MESH_SMOOTHING 1", face, face == 0 ? "B: 2 C: 1" : "B: 1 C: 3");
            for (std::size_t bit = 0; bit < 9; ++bit) {
                list += (face >> bit & 1U) != 0 ? fmt::format(",{}", bit + 2) : "";
            }
        }
        const std::string text = R"(*3DSMAX_ASCIIEXPORT 200 *GEOMOBJECT { *MESH { *MESH_VERTEX_LIST {
            *MESH_VERTEX 0 0 0 0  *MESH_VERTEX 1 0 1 0  *MESH_VERTEX 2 1 0 0  *MESH_VERTEX 3 0 0 1 }
            *MESH_FACE_LIST {)" + list +
                                 " } } }";
        return formats::corners_of(formats::read_model("a.ase", text)).at(0).normal[2];
    };
    EXPECT_NEAR(rise_of_floor(256), 0, 0.01);
    EXPECT_NEAR(rise_of_floor(257), 1, 0.01);
}

TEST(Md5Limits, AFrameRateIsFromAThousandthTo10000) {
    const auto error_with = [](const std::string& rate) {
        const std::string text = formats::replaced(formats::arm_clip({{}, {}}), "frameRate 1", "frameRate " + rate);
        return formats::read_clips("a.md5anim", text).error;
    };
    EXPECT_EQ(error_with("0.001"), "");
    EXPECT_EQ(error_with("10000"), "");
    EXPECT_THAT(error_with("0.0009"), HasSubstr("must be from 0.001 to 10000"));
    EXPECT_THAT(error_with("10001"), HasSubstr("must be from 0.001 to 10000"));
}

}  // namespace
}  // namespace bspc::testing

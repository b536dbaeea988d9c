#include <gmock/gmock.h>

#include "formats/models/corners.hpp"
#include "formats/models/gltf_file.hpp"
#include "support/repeated.hpp"

namespace formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// In the dialect that does not scale it, and with every material declared.
ModelResult read_unscaled(const GltfFile& file) {
    return read_model("a.glb", file.glb(), {decl::DialectId::bfg, [](std::string_view) { return true; }});
}

std::string with_attributes(const std::string& attributes, const std::string& rest = "") {
    return R"({"primitives":[{"attributes":{)" + attributes + "}" + rest + "}]}";
}

TEST(GltfModel, IsTurnedUprightAndScaledFromMetresButForRbdoom) {
    const std::vector<ModelVertex> corners = corners_of(read_model("a.glb", GltfFile().glb()));

    EXPECT_THAT(corners[1].position, is_near({39.37008F, 0, 0}));
    EXPECT_THAT(corners[2].position, is_near({0, 0, 78.74016F}));
    EXPECT_THAT(corners[2].normal, is_near({0, -1, 0}));
    EXPECT_THAT(corners[1].texture, ElementsAre(1, 1));
    EXPECT_THAT(corners_of(read_unscaled({}))[2].position, ElementsAre(0, 0, 2));
}

TEST(GltfModel, NodesCarryTheirChildrenAndAMirrorKeepsTheFront) {
    const auto corners = corners_of(read_unscaled(GltfFile().set("nodes", R"(
        {"translation":[10,0,0],"rotation":[0,0.70710678,0,0.70710678],"children":[1,2]},
        {"mesh":0,"scale":[-3,1,1]},
        {"mesh":0,"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,0,1]},
        {"mesh":0,"name":"in no scene"})")));

    ASSERT_EQ(corners.size(), 6U);
    EXPECT_THAT(corners[1].position, is_near({10, 0, 2}));
    EXPECT_THAT(corners[2].position, is_near({10, -3, 0}));
    EXPECT_THAT(corners[2].normal, is_near({1, 0, 0}));
    EXPECT_THAT(corners[4].position, is_near({10, 1, 5}));
}

TEST(GltfModel, ReadsColoursStripsFansAndFlatFaces) {
    for (const char* mode : {R"(,"mode":4)", R"(,"mode":5)", R"(,"mode":6)"}) {
        const auto corners =
            corners_of(read_unscaled(GltfFile().set("meshes", with_attributes(R"("POSITION":0,"COLOR_0":3)", mode))));

        ASSERT_EQ(corners.size(), 3U);
        EXPECT_THAT(corners[0].normal, is_near({0, -1, 0}));
        EXPECT_THAT(corners[0].color, ElementsAre(128, 255, 0, 128)) << "colours become sRGB, and alpha does not";
    }
    EXPECT_EQ(read_unscaled(GltfFile().set("meshes", with_attributes(R"("POSITION":0)", R"(,"mode":1)"))).error,
              "the file holds no faces");
}

TEST(GltfModel, AppliesASparseShapeKeyByItsWeight) {
    GltfFile file;
    file.add_view(packed<std::uint8_t>({2})).add_view(packed<float>({0, 4, 0}));
    file.lists["accessors"] += R"(,{"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
        "indices":{"bufferView":5,"componentType":5121},"values":{"bufferView":6}}})";
    file.set("meshes", R"({"weights":[0.5],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":5}]}]})");
    const auto corners = corners_of(read_unscaled(file));

    EXPECT_THAT(corners[1].position, ElementsAre(1, 0, 0));
    EXPECT_THAT(corners[2].position, ElementsAre(0, 0, 4));
}

TEST(GltfModel, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
    GltfFile file;
    file.add_view(packed<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
    file.lists["accessors"] += R"(,{"bufferView":5,"componentType":5126,"count":1,"type":"MAT4"},
        {"componentType":5121,"count":3,"type":"VEC4"})";
    file.set("meshes", with_attributes(R"("POSITION":0,"JOINTS_0":6,"WEIGHTS_0":3)"))
        .set("skins", R"({"joints":[1],"inverseBindMatrices":5})")
        .set("nodes", R"({"mesh":0,"skin":0,"translation":[9,9,9]},{"translation":[0,4,0]})")
        .set("scenes", R"({"nodes":[0,1]})");

    EXPECT_THAT(corners_of(read_unscaled(file))[2].position, is_near({0, 0, 5}));
}

TEST(GltfModel, DescribesTheMaterialsThatTheGameLacks) {
    GltfFile file;
    file.add_view("picture")
        .set("images", R"({"bufferView":5},{"uri":"../my%20art/n.png"},{"uri":"data:image/png;base64,Z2xvdw=="})")
        .set("samplers", R"({"wrapS":33071,"wrapT":33071,"magFilter":9728})")
        .set("textures", R"({"source":0,"sampler":0},{"source":1},{"source":2})")
        .set("materials", R"({"name":"Wood.001","doubleSided":true,"alphaMode":"MASK","alphaCutoff":0.25,
            "pbrMetallicRoughness":{"baseColorFactor":[0.5,1,0,0.75],"baseColorTexture":{"index":0,"extensions":
                {"KHR_texture_transform":{"offset":[0.5,0],"scale":[2,3],"rotation":1.57079633}}}},
            "normalTexture":{"index":1},"emissiveTexture":{"index":2},"emissiveFactor":[1,0.5,0],
            "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}}})");
    const ModelResult result = read_model("models/Crate.glb", file.glb());
    const ModelMaterial& wood = result.materials.at(0);

    EXPECT_THAT(materials_of(result), ElementsAre("models/crate_glb/wood_001"));
    EXPECT_EQ(wood.plain_name, "wood");
    EXPECT_THAT(wood.color, ElementsAre(0.5, 1, 0, 0.75));
    EXPECT_THAT(wood.emission, ElementsAre(2, 1, 0));
    EXPECT_TRUE(wood.is_two_sided && wood.alpha == ModelMaterial::Alpha::tested && wood.alpha_cutoff == 0.25F);
    EXPECT_TRUE(wood.color_map->is_clamped && wood.color_map->is_unfiltered && !wood.normal_map->is_clamped);
    EXPECT_EQ(result.images.at(wood.color_map->embedded), "picture");
    EXPECT_EQ(result.images.at(wood.emission_map->embedded), "glow");
    EXPECT_THAT(wood.normal_map->paths, ElementsAre("my art/n.png", "models/n.png"));
    EXPECT_THAT(corners_of(result)[1].texture, is_near({3.5, -2}));

    EXPECT_THAT(materials_of(read_unscaled(file)), ElementsAre("wood"));
    EXPECT_THAT(read_unscaled(file).images, testing::IsEmpty());
}

TEST(GltfModel, KeepsMaterialsOfOneNameApartAndHidesGodotsCollisionNodes) {
    GltfFile file;
    file.set("materials", R"({"name":"a"},{"name":"A"})")
        .set("meshes", R"({"primitives":[{"attributes":{"POSITION":0},"material":0},
            {"attributes":{"POSITION":0},"material":1},{"attributes":{"POSITION":0}}]})")
        .set("nodes", R"({"mesh":0,"children":[1]},{"mesh":0,"name":"hull-convcolonly"})");

    EXPECT_THAT(materials_of(read_model("m.glb", file.glb())),
                ElementsAre("m_glb/a", "m_glb/a_1", "m_glb/default", "textures/common/collision"));
}

TEST(GltfModel, AsksOnlyForItsBufferAndOnlyWithinTheGame) {
    const GltfFile file = GltfFile().paint_with(R"({"uri":"wood.png"})");
    std::vector<std::string> asked;
    const auto read = [&](const std::string& uri, const std::string& bytes) {
        const auto read_file = [&](const std::string& name) {
            return asked.emplace_back(name) == "models/a b+c.bin" ? std::optional(bytes) : std::nullopt;
        };
        return read_model("models/a.gltf", file.json(uri), {.read_file = read_file});
    };

    EXPECT_EQ(corners_of(read("a%20b+c.bin", file.buffer)), corners_of(read_model("a.glb", file.glb())));
    EXPECT_EQ(read("../../out.bin", "").error, "its buffer 'models/out.bin' is not in the game folders");
    EXPECT_THAT(asked, ElementsAre("models/a b+c.bin", "models/out.bin"));
    EXPECT_THAT(read("a%20b+c.bin", "short").error, HasSubstr("has 5 bytes, and not 116"));
}

TEST(GltfModel, NamesWhatIsWrongWithAFile) {
    const auto error = [](const std::string& list, const std::string& items) {
        return read_unscaled(GltfFile().set(list, items)).error;
    };
    const auto changed = [&](const std::string& list, const std::string& from, const std::string& to) {
        return error(list, replaced(GltfFile().lists.at(list), from, to));
    };
    EXPECT_EQ(error("extensionsRequired", R"("KHR_draco_mesh_compression")"),
              "it needs the extension KHR_draco_mesh_compression, which bspc does not read; export it without "
              "compression");
    EXPECT_EQ(error("nodes", R"({"mesh":1})"), "node 0: there is no mesh 1; the file has 1");
    EXPECT_EQ(error("nodes", R"({"children":[0]})"), "node 0 is in the scene twice, or is its own ancestor");
    EXPECT_THAT(error("nodes", R"({"mesh":0,"scale":[1e300,1,1]})"), HasSubstr("vertex 1 is not a finite number"));
    EXPECT_THAT(error("nodes", "{]"), HasSubstr("parse error at line"));
    EXPECT_EQ(changed("accessors", R"("count":3)", R"("count":4)"),
              "node 0: accessor 0 runs past the end of buffer view 0");
    EXPECT_EQ(changed("accessors", R"(3,"type":"VEC2")", R"(2,"type":"VEC2")"),
              "node 0: there is no element 2 in accessor 2, which has 2");
    EXPECT_EQ(changed("bufferViews", ":108", ":18446744073709551614"),
              "node 0: buffer view 4 runs past the end of its buffer");

    const std::string glb = GltfFile().glb();
    EXPECT_THAT(read_model("a.glb", glb.substr(0, 100)).error, HasSubstr("cut short: it has 100 of its"));
    EXPECT_THAT(read_model("a.glb", std::string(glb).replace(glb.size() - 124, 1, 1, char{124})).error,
                HasSubstr("this chunk runs past the end of the file"));
    EXPECT_EQ(read_model("a.glb", std::string(glb).replace(4, 1, 1, '\1')).error,
              "it is glTF version 1; export it as glTF 2.0");
}

TEST(GltfModel, HasLimits) {
    using support::repeated;
    EXPECT_EQ(read_model("a.gltf", repeated("[", 100'000)).error, "its JSON is nested more than 64 deep");
    EXPECT_EQ(read_model("a.gltf", replaced(GltfFile().json(), ":116", ":600000000")).error,
              "its buffers hold more than the limit of 512 MiB");
    EXPECT_THAT(read_unscaled(GltfFile()
                                  .set("accessors", R"({"componentType":5126,"count":99000000,"type":"VEC3"})")
                                  .set("meshes", with_attributes(R"("POSITION":0)")))
                    .error,
                HasSubstr("limit of 4000000 triangles"));
}

TEST(ObjModel, FallsBackOnItsLibrary) {
    const auto read_file = [](const std::string&) {
        return "# Blender 3.4.1 MTL File\nnewmtl Leaf.001\nKd 0.8 0.8 0.8\nmap_Kd -s 2 3 1 -o -0.5 0 0 -clamp on "
               "/home/me/textures/a "
               "leaf.png\nmap_d x.png\nmap_Bump -bm 1.0 n.png\nnewmtl glass\nKd 0,5 0 1\nKe 0 2 0\nd 0.25\n";
    };
    const ModelResult result = read_model(
        "models/a.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nusemtl Leaf.001\nf 1/1 2/1 3/1\nusemtl glass\nf 1 2 3\nusemtl x\nf 1 2 3",
        {.read_file = read_file, .up_axis = decl::UpAxis::y});
    const ModelMaterial& leaf = result.materials.at(0);
    const ModelMaterial& glass = result.materials.at(1);

    EXPECT_THAT(materials_of(result), ElementsAre("models/a_obj/leaf_001", "models/a_obj/glass", "x"));
    EXPECT_THAT(leaf.color_map->paths, ElementsAre("textures/a leaf.png", "models/a leaf.png"));
    EXPECT_THAT(leaf.normal_map->paths, ElementsAre("models/n.png"));
    EXPECT_THAT(leaf.color, ElementsAre(1, 1, 1, 1));
    EXPECT_TRUE(leaf.color_map->is_clamped && leaf.alpha == ModelMaterial::Alpha::tested);
    EXPECT_THAT(glass.color, ElementsAre(0.5, 0, 1, 0.25));
    EXPECT_THAT(glass.emission, ElementsAre(0, 2, 0));
    EXPECT_EQ(glass.alpha, ModelMaterial::Alpha::blended);
    EXPECT_THAT(corners_of(result)[2].position, ElementsAre(0, 0, 1));
    EXPECT_THAT(corners_of(result)[2].texture, ElementsAre(1.5, -2));
}

}  // namespace
}  // namespace formats

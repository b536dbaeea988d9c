#include "formats/rig.hpp"

#include <gmock/gmock.h>

#include "formats/models/corners.hpp"
#include "formats/models/rig_files.hpp"
#include "support/repeated.hpp"

namespace formats {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;
using ::testing::SizeIs;

auto is_about(const std::vector<float>& values) {
    return Pointwise(FloatNear(1e-4F), values);
}

std::string md5_mesh_error(const std::string& from, const std::string& to) {
    return read_rigged_model("a.md5mesh", replaced(kArmMesh, from, to), {}).mesh.error;
}

TEST(Md5Mesh, GivesTheBindPoseAndItsWeights) {
    const RiggedResult read = read_rigged_model("A.MD5MESH", kArmMesh, {});

    const std::vector<ModelVertex> corners = corners_of(read.mesh);
    ASSERT_THAT(corners, SizeIs(3));
    EXPECT_THAT(corners[1].position, is_about({0, 8, 16}));
    EXPECT_THAT(corners[1].texture, ElementsAre(1, 0.5F));
    EXPECT_THAT(corners[2].position, is_about({0, 0, 32}));
    EXPECT_THAT(corners[2].normal, is_about({1, 0, 0}));
    const Rig& rig = read.rig.value();
    EXPECT_THAT(rig.weights.at(corners[1].weights).weights, ElementsAre(32768, 32767, 0, 0, 0, 0, 0, 0));
    EXPECT_EQ(rig.joints.at(rig.bones.at(rig.weights.at(corners[2].weights).bones[0]).joint).name, "elbow");
    EXPECT_THAT(rig.losses, IsEmpty());
}

TEST(Md5Mesh, ReadsTheSameHoweverItWasSaved) {
    std::string windows = "\xef\xbb\xbf";
    std::string wide = "\xff\xfe";
    for (const char c : std::string_view(kArmMesh)) {
        windows += c == '\n' ? std::string("\r\n") : std::string(1, c);
        wide += {c, '\0'};
    }
    for (const std::string& text : {windows, wide, replaced(kArmMesh, "shader \"crate\"", "name a shader crate")}) {
        EXPECT_EQ(read_model("a.md5mesh", text).model.value(), read_model("a.md5mesh", kArmMesh).model);
    }
}

TEST(Md5Mesh, SaysWhereAndWhyItIsRefused) {
    EXPECT_EQ(md5_mesh_error("10", "6"), "line 1: it is MD5 version 6; export it as version 10");
    EXPECT_EQ(md5_mesh_error("numJoints 2", "numJoints 4097"), "line 3: expected a count from 1 to 4096, found '4097'");
    EXPECT_EQ(md5_mesh_error("\"elbow\" 0", "\"elbow\" 1"), "line 7: expected a parent from -1 to 0, found '1'");
    EXPECT_EQ(md5_mesh_error("0 0 1 2", "0 0 1 3"), "line 16: expected a vertex from 0 to 2, found '3'");
    EXPECT_EQ(md5_mesh_error("weight 3 1", "weight 3 2"), "line 21: expected a joint from 0 to 1, found '2'");
    EXPECT_EQ(md5_mesh_error(") 2 2", ") 3 2"), "line 14: this vertex needs more than its mesh's 4 weights");
    EXPECT_EQ(md5_mesh_error(") 2 2", ") 2 65"), "line 14: expected a count of weights from 1 to 64, found '65'");
    EXPECT_EQ(md5_mesh_error("numverts 3", "numverts 2000000000"), "line 15: expected 'vert', found 'numtris'");
    EXPECT_EQ(md5_mesh_error("1.6e1", "nan"), "line 19: expected a number, found 'nan'");
    EXPECT_THAT(md5_mesh_error("elbow", std::string(1025, 'a')), HasSubstr("line 7: expected a name of at most 1024"));
    EXPECT_THAT(md5_mesh_error("elbow\"", "elbow"), HasSubstr("line 7: expected a name with a closing quote"));
}

TEST(Md5Mesh, SaysWhenAVertexsWeightsDisagree) {
    const RiggedResult read = read_rigged_model("a.md5mesh", replaced(kArmMesh, "( 8 0 0 )", "( 12 0 0 )"), {});

    EXPECT_THAT(read.rig.value().losses, ElementsAre(HasSubstr("2.0 units")));
}

TEST(Md5Clip, PlaysOnTheSpotAndSaysHowFarItTravels) {
    const std::string text = arm_clip({{0, 0, 40}, {0, 8, 39}, {0, 10, 44}});

    const RigClip own = read_clips("a.md5anim", text).rig.value().clips.at(0);
    EXPECT_EQ(own.duration, 2);
    EXPECT_THAT(own.travel, ElementsAre(10, 0, 0));
    EXPECT_THAT(own.tracks.at(0).values, is_about({0, 0, 40, 3, 0, 39, 0, 0, 44}));
    EXPECT_THAT(own.tracks.at(3).times, SizeIs(1));

    // The engine takes the first joint for the entity's origin.
    const RigClip doom = read_clips("a.md5anim", text, {decl::DialectId::doom3}).rig.value().clips.at(0);
    EXPECT_THAT(doom.travel, ElementsAre(10, 0, 4));
    EXPECT_THAT(doom.tracks.at(0).values, is_about({0, 0, 0, 3, 0, -3, 0, 0, 0}));
}

TEST(Md5Clip, SaysWhereAndWhyItIsRefused) {
    const auto error = [](const std::string& from, const std::string& to) {
        return read_clips("a.md5anim", replaced(arm_clip({{}, {}}), from, to)).error;
    };
    EXPECT_EQ(error("frameRate 1", "frameRate 0"), "line 5: the frame rate must be from 0.001 to 10000, not 0");
    EXPECT_EQ(error("56 2", "56 3"), "line 9: expected a first component from 0 to 2, found '3'");
    EXPECT_EQ(error("numFrames 2", "numFrames 2000000000"), "line 14: expected '(', found '}'");
    EXPECT_EQ(error("frame 1", "frame 2"), "line 23: expected a frame's number from 1 to 1, found '2'");
    EXPECT_EQ(read_clips("a.md5anim", kArmMesh).error, "line 3: expected 'numFrames', found 'numJoints'");
    EXPECT_EQ(read_clips("a.md5anim", "").error, "the file is empty");
}

TEST(GltfRig, IsReadOnlyIfItIsWanted) {
    SkinnedGltf file;
    EXPECT_FALSE(read_rigged_model("a.glb", file.glb(), {}, Rigging::if_animated).rig);
    EXPECT_THAT(read_rigged_model("a.glb", file.glb(), {}).rig.value().joints, SizeIs(3));

    file.animate("", 2, "scale", "STEP", {0}, {1, 1, 1}).animate("a", 2, "weights", "STEP", {0}, {1, 1, 1});
    const Rig rig = read_rigged_model("a.glb", file.glb(), {}, Rigging::if_animated).rig.value();
    EXPECT_EQ(rig.clips.at(0).name, "clip_0");
    EXPECT_THAT(rig.losses, ElementsAre(HasSubstr("shape keys")));
}

TEST(GltfRig, KeepsTheEightHeaviestWeights) {
    SkinnedGltf file;
    std::string attributes = R"("TEXCOORD_0":2)";
    for (const int set : {0, 1, 2}) {
        std::vector<float> joints;
        std::vector<float> weights;
        for (int i = 0; i < 12; ++i) {
            joints.push_back(static_cast<float>(4 * set + i % 4));
            weights.push_back(joints.back() + 1);
        }
        attributes += ",\"JOINTS_" + std::to_string(set) + "\":" + file.add_floats("VEC4", joints);
        attributes += ",\"WEIGHTS_" + std::to_string(set) + "\":" + file.add_floats("VEC4", weights);
    }
    file.set_attributes(attributes);
    file.set("nodes", R"({"mesh":0,"skin":0,"children":[1,2,3,4,5,6,7,8,9,10,11]})" + support::repeated(",{}", 11));
    file.set("scenes", R"({"nodes":[0]})").set("skins", R"({"joints":[0,1,2,3,4,5,6,7,8,9,10,11]})");

    const Rig rig = read_rigged_model("a.glb", file.glb(), {}).rig.value();
    ASSERT_THAT(rig.weights, SizeIs(1));
    for (std::uint32_t i = 0; i < 8; ++i) {
        EXPECT_EQ(rig.bones.at(rig.weights[0].bones[i]).joint, 11 - i);
        EXPECT_NEAR(rig.weights[0].weights[i], 65535.0 * (12 - i) / 68, 1);
    }
    EXPECT_THAT(rig.losses, ElementsAre(HasSubstr("loses 13%")));
}

TEST(GltfRig, SaysWhyItIsRefused) {
    const auto error = [](const GltfFile& file) { return read_rigged_model("a.glb", file.glb(), {}).mesh.error; };
    const std::vector<float> two{0, 0, 0, 1, 1, 1};

    EXPECT_EQ(error(SkinnedGltf().animate("a", 2, "scale", "CUBICSPLINE", {0, 1}, two)),
              "animation 0: it has 2 values for 2 times");
    EXPECT_THAT(error(SkinnedGltf().animate("a", 2, "scale", "LINEAR", {1, 0}, two)), HasSubstr("the time of key 1"));
    EXPECT_THAT(error(SkinnedGltf().animate("a", 2, "scale", "SMOOTH", {0, 1}, two)), HasSubstr("its interpolation"));
    EXPECT_THAT(error(SkinnedGltf().animate("a", 7, "scale", "STEP", {0, 1}, two)), HasSubstr("there is no node 7"));
    EXPECT_THAT(error(SkinnedGltf().animate("a", 2, "scale", "STEP", {0, NAN}, two)), HasSubstr("not a finite"));
    EXPECT_THAT(error(SkinnedGltf().set("scenes", R"({"nodes":[0]})")), HasSubstr("which is not in the scene"));
    EXPECT_THAT(error(SkinnedGltf().set("skins", R"({"joints":[1]})")), HasSubstr("there is no joint 1"));
}

TEST(GltfRig, HasLimits) {
    const auto error = [](const GltfFile& file) { return read_rigged_model("a.glb", file.glb(), {}).mesh.error; };

    GltfFile nodes = GltfFile().set("nodes", R"({"mesh":0})" + support::repeated(",{}", 4096));
    nodes.lists.erase("scenes");
    EXPECT_EQ(error(nodes), "it has more than the limit of 4096 joints");

    // Each copy of the mesh is bound to two joints in a way of its own.
    SkinnedGltf bones;
    bones.lists.erase("scenes");
    for (int copy = 1; copy <= 2048; ++copy) {
        const auto shift = static_cast<float>(copy);
        bones.lists["nodes"] += R"(,{"mesh":0,"skin":)" + std::to_string(copy) + "}";
        bones.lists["skins"] += R"(,{"joints":[1,2,1],"inverseBindMatrices":)" +
                                bones.add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,     0, 0,     1,  //
                                                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, shift, 0, 0,     1,  //
                                                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,     0, shift, 1}) +
                                "}";
    }
    bones.lists["skins"] =
        replaced(bones.lists["skins"], R"("joints":[1,2],"inverseBindMatrices":7)", R"("joints":[1,2,1])");
    bones.set_attributes(R"("WEIGHTS_0":6,"JOINTS_0":)" +
                         bones.add_floats("VEC4", {0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0}));
    EXPECT_THAT(error(bones), HasSubstr("more than the limit of 4096 bones"));

    SkinnedGltf sets;
    std::string attributes = R"("TEXCOORD_0":2)";
    for (int set = 0; set <= 16; ++set) {
        attributes += ",\"JOINTS_" + std::to_string(set) + "\":5,\"WEIGHTS_" + std::to_string(set) + "\":6";
    }
    sets.set_attributes(attributes);
    EXPECT_THAT(error(sets), HasSubstr("more than the limit of 64 weights"));

    SkinnedGltf keys;
    keys.lists["accessors"] += R"(,{"componentType":5126,"type":"SCALAR","count":8000001})";
    keys.set("animations", R"({"channels":[{"sampler":0,"target":{"node":1,"path":"scale"}}],
        "samplers":[{"input":8,"output":8}]})");
    EXPECT_EQ(error(keys), "animation 0: its clips have more than the limit of 8000000 keys");
}

}  // namespace
}  // namespace formats

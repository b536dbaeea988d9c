#include <gmock/gmock.h>
#include <tiny_gltf.h>

#include <cstring>

#include "bspc/support/prop_game.hpp"
#include "formats/image.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;

tinygltf::Model export_level(const PropGame& game, const TestMap& map) {
    const std::string bytes = game.compile(map, {.emit_gltf = true}).result.gltf;
    const std::vector<unsigned char> data(bytes.begin(), bytes.end());
    tinygltf::Model model;
    std::string error;
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &error, &error, data.data(),
                                                          static_cast<unsigned>(data.size())))
        << error;
    return model;
}

const tinygltf::Node& node_named(const tinygltf::Model& model, const std::string& name) {
    return model.nodes.at(std::ranges::find(model.nodes, name, &tinygltf::Node::name) - model.nodes.begin());
}

Eigen::Affine3d transform_of(const tinygltf::Node& node) {
    return Eigen::Translation3d(node.translation.empty() ? Vec3::Zero() : Vec3(node.translation.data())) *
           (node.rotation.empty() ? Eigen::Quaterniond::Identity() : Eigen::Quaterniond(node.rotation.data())) *
           Eigen::Scaling(node.scale.empty() ? Vec3::Ones() : Vec3(node.scale.data()));
}

/// Of its vertices, in its parent's space.
Box bounds_of(const tinygltf::Model& model, const tinygltf::Node& node) {
    const tinygltf::Node& inner = node.children.empty() ? node : model.nodes[node.children[0]];
    const Eigen::Affine3d transform =
        node.children.empty() ? transform_of(node) : transform_of(node) * transform_of(inner);
    Box bounds;
    for (const tinygltf::Primitive& primitive : model.meshes.at(inner.mesh).primitives) {
        const tinygltf::Accessor& accessor = model.accessors[primitive.attributes.at("POSITION")];
        const tinygltf::BufferView& view = model.bufferViews[accessor.bufferView];
        for (std::size_t i = 0; i < accessor.count; ++i) {
            std::array<float, 3> point{};
            std::memcpy(point.data(), &model.buffers[0].data[view.byteOffset + i * view.byteStride], sizeof point);
            bounds.extend(transform * Vec3(point[0], point[1], point[2]));
        }
    }
    return bounds;
}

TEST(Gltf, IsInMetresWithYUp) {
    const tinygltf::Model model = export_level(PropGame(), one_room());

    EXPECT_TRUE(bounds_of(model, node_named(model, "area0")).isApprox(Box(Vec3(-128, -128, 0), Vec3(128, 128, 128))));
    EXPECT_TRUE((transform_of(node_named(model, "level")) * Vec3(100, 200, 300)).isApprox(Vec3(2.54, 7.62, -5.08)));
}

TEST(Gltf, InstancesShareAMeshHoweverTheyAreTurnedMirroredOrSkewed) {
    const std::vector<std::string> rotations = {"0 1 0 -1 0 0 0 0 1", "0.6 0.8 0 0.8 -0.6 0 0 0 -2",
                                                "1 0.5 0 0 1 0 0.3 0.2 1", "-1 0.5 0 0 1 0 0.3 0.2 1"};
    TestMap map = one_room();
    for (const std::string& rotation : rotations) {
        map.add(prop({10, 20, 70}, {{"rotation", rotation}, {"name", rotation}}));
    }
    const PropGame game;
    const PropResult compiled = game.compile(map);
    const tinygltf::Model model = export_level(game, map);

    EXPECT_THAT(model.meshes, SizeIs(2));
    for (std::uint32_t i = 0; i < rotations.size(); ++i) {
        EXPECT_TRUE(bounds_of(model, node_named(model, rotations[i])).isApprox(compiled.bounds(2 + i), 1e-5)) << i;
    }
}

TEST(Gltf, AMaterialHasItsColourAndAnUprightNormalMap) {
    const PropGame game(
        "", {{"materials/b.mtr", "leaf { twoSided bumpMap n.png { blend diffuseMap map d.png alphaTest 0.25 } }"},
             {"leaf.obj", box_model(Vec3::Zero(), Vec3::Ones(), "leaf")},
             {"d.png", formats::write_png({1, 1, {{10, 20, 30, 200}}})},
             {"n.png", formats::write_png({1, 1, {{128, 204, 230, 255}}})}});
    const tinygltf::Model model =
        export_level(game, one_room().add(prop({0, 0, 8}, {{"model", "leaf.obj"}, {"name", "caf\xE9"}})));
    const tinygltf::Material& leaf =
        model.materials.at(model.meshes.at(node_named(model, "café").mesh).primitives[0].material);
    const auto pixels = [&](int texture) { return model.images.at(model.textures.at(texture).source).image; };

    EXPECT_TRUE(leaf.doubleSided);
    EXPECT_EQ(leaf.alphaMode, "MASK");
    EXPECT_EQ(leaf.alphaCutoff, 0.25);
    EXPECT_THAT(pixels(leaf.pbrMetallicRoughness.baseColorTexture.index), ElementsAre(10, 20, 30, 200));
    EXPECT_NEAR(pixels(leaf.normalTexture.index)[1], 51, 1);
}

TEST(Gltf, ColoursAreLinearAndAlphaIsUnchanged) {
    const PropGame game(
        "", {{"materials/b.mtr", "tint { { blend diffuseMap map _white color 0.5, 1, 0, 0.5 vertexColor } }"},
             {"tint.obj", "usemtl tint\nv 0 0 0 0.2 1 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}});
    const tinygltf::Model model =
        export_level(game, one_room().add(prop({0, 0, 8}, {{"model", "tint.obj"}, {"name", "a"}})));
    const tinygltf::Primitive& primitive = model.meshes.at(node_named(model, "a").mesh).primitives[0];
    const tinygltf::Accessor& colors = model.accessors.at(primitive.attributes.at("COLOR_0"));
    std::array<std::uint16_t, 4> first{};
    std::memcpy(first.data(), &model.buffers[0].data[model.bufferViews[colors.bufferView].byteOffset], sizeof first);

    EXPECT_THAT(model.materials.at(primitive.material).pbrMetallicRoughness.baseColorFactor,
                ElementsAre(::testing::DoubleNear(0.214, 1e-3), 1, 0, 0.5));
    EXPECT_EQ(colors.componentType, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    EXPECT_TRUE(colors.normalized);
    EXPECT_THAT(first, ElementsAre(2170, 65'535, 0, 65'535)) << "0.2 is 0.0331 in linear light";
}

}  // namespace
}  // namespace bspc::testing

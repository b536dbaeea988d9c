#include <gmock/gmock.h>
#include <tiny_gltf.h>

#include <cstring>

#include "bspc/lighting/baking/baked_world.hpp"
#include "bspc/support/outdoors.hpp"
#include "formats/bmap_baked_light.hpp"
#include "formats/image.hpp"
#include "formats/models/gltf_file.hpp"
#include "textures/image_operations.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;

tinygltf::Model load_export(const std::string& bytes) {
    const std::vector<unsigned char> data(bytes.begin(), bytes.end());
    tinygltf::Model model;
    std::string error;
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &error, &error, data.data(),
                                                          static_cast<unsigned>(data.size())))
        << error;
    return model;
}

tinygltf::Model export_level(const PropGame& game, const TestMap& map) {
    return load_export(game.compile(map, {.emit_gltf = true}).result.gltf);
}

const tinygltf::Node& node_named(const tinygltf::Model& model, const std::string& name) {
    return model.nodes.at(std::ranges::find(model.nodes, name, &tinygltf::Node::name) - model.nodes.begin());
}

Eigen::Affine3d transform_of(const tinygltf::Node& node) {
    return Eigen::Translation3d(node.translation.empty() ? Vec3::Zero() : Vec3(node.translation.data())) *
           (node.rotation.empty() ? Eigen::Quaterniond::Identity() : Eigen::Quaterniond(node.rotation.data())) *
           Eigen::Scaling(node.scale.empty() ? Vec3::Ones() : Vec3(node.scale.data()));
}

template <std::size_t N>
std::vector<std::array<float, N>> values_of(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                            const std::string& name) {
    const tinygltf::Accessor& accessor = model.accessors.at(primitive.attributes.at(name));
    std::vector<std::array<float, N>> values(accessor.count);
    std::memcpy(values.data(), &model.buffers[0].data[model.bufferViews[accessor.bufferView].byteOffset],
                values.size() * sizeof values[0]);
    return values;
}

Vec3 from_gltf(const Vec3& point) {
    return Vec3(point.x(), -point.z(), point.y()) / 0.0254;
}

/// Of its vertices, in its parent's space, but in units and with z up.
Box bounds_of(const tinygltf::Model& model, const tinygltf::Node& node) {
    const tinygltf::Node& inner = node.mesh >= 0 ? node : model.nodes.at(node.children.at(0));
    const Eigen::Affine3d transform = node.mesh >= 0 ? transform_of(node) : transform_of(node) * transform_of(inner);
    Box bounds;
    for (const tinygltf::Primitive& primitive : model.meshes.at(inner.mesh).primitives) {
        for (const std::array<float, 3>& point : values_of<3>(model, primitive, "POSITION")) {
            bounds.extend(from_gltf(transform * from_floats(point)));
        }
    }
    return bounds;
}

TEST(Gltf, GivesEachLayerOfATerrainItsPartAndLeavesItsHolesOpen) {
    const PropGame game("terrain land { material floor  extent 1024 1024  cell 16  layer red { on plots } }");
    const tinygltf::Model model =
        export_level(game, outdoors(600).add(foundation({256, 0, 0}, "256 512")).add(hole({-256, 0, 0}, "64 64")));

    std::map<std::string, double> areas;
    for (const tinygltf::Primitive& primitive : model.meshes.at(node_named(model, "area0").mesh).primitives) {
        const auto points = values_of<3>(model, primitive, "POSITION");
        const tinygltf::Accessor& accessor = model.accessors.at(primitive.indices);
        ASSERT_EQ(accessor.componentType, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        std::vector<std::array<std::uint16_t, 3>> triangles(accessor.count / 3);
        std::memcpy(triangles.data(), &model.buffers[0].data[model.bufferViews[accessor.bufferView].byteOffset],
                    std::span(triangles).size_bytes());
        const auto point = [&](std::uint16_t index) { return from_gltf(from_floats(points.at(index))); };
        for (const auto& [a, b, c] : triangles) {
            areas[model.materials.at(primitive.material).name] +=
                (point(b) - point(a)).cross(point(c) - point(a)).z() / 2;
        }
    }
    EXPECT_NEAR(areas["red"], 256 * 512, 4 * 16 * 16 + 1);
    EXPECT_NEAR(areas["red"] + areas["floor"], 1024 * 1024 - 64 * 64, 1);
}

TEST(Gltf, IsInMetresWithYUpUnderARootThatChangesNothing) {
    const tinygltf::Model model = export_level(PropGame(), one_room());

    EXPECT_TRUE(
        bounds_of(model, node_named(model, "area0")).isApprox(Box(Vec3(-128, -128, 0), Vec3(128, 128, 128)), 1e-6));
    EXPECT_TRUE(transform_of(node_named(model, "level")).matrix().isIdentity());
}

TEST(Gltf, AModelComesBackWhereItWasAndAsLarge) {
    const PropGame game("",
                        {{"a.glb", formats::GltfFile().set("nodes", R"({"mesh":0,"translation":[1,0.25,-2]})").glb()}});
    const tinygltf::Model model =
        export_level(game, one_room().add(prop({0, 0, 0}, {{"model", "a.glb"}, {"name", "a"}, {"noFlood", "1"}})));
    const tinygltf::Node& node = node_named(model, "a");
    const Box bounds =
        bounds_of_all(values_of<3>(model, model.meshes.at(node.mesh).primitives[0], "POSITION"), from_floats);

    EXPECT_TRUE(transform_of(node).matrix().isIdentity());
    EXPECT_TRUE(bounds.isApprox(Box(Vec3(1, 0.25, -2), Vec3(2, 2.25, -2)), 1e-6));
}

TEST(Gltf, EntitiesAreNamedNodesWithTheirKeys) {
    const TestMap map =
        one_room()
            .set_world_key("message", "caf\xE9 \\")
            .add(TestEntity{{{"classname", "info_null"}, {"targetname", "spot"}, {"angle", "90"}}, Vec3(10, 20, 30)})
            .add(prop({0, 0, 8}));
    const tinygltf::Model model = export_level(PropGame(), map);
    const Eigen::Affine3d spot = transform_of(node_named(model, "spot"));
    const auto key = [&](const std::string& node, const std::string& name) {
        return node_named(model, node).extras.Get(name).Get<std::string>();
    };

    EXPECT_EQ(key("level", "message"), "café \\");
    EXPECT_EQ(key("spot", "classname"), "info_null");
    EXPECT_EQ(key("func_static_3", "model"), "crate.obj");
    EXPECT_TRUE(from_gltf(spot.translation()).isApprox(Vec3(10, 20, 30)));
    EXPECT_TRUE(from_gltf(spot.linear().col(0)).normalized().isApprox(Vec3::UnitY(), 1e-6));
}

TEST(Gltf, LightsShowASurfaceInTheirColourAtHalfTheirReach) {
    const TestMap map =
        one_room()
            .add(TestEntity{
                {{"classname", "light"}, {"name", "lamp"}, {"light_radius", "200 200 200"}, {"_color", "1 0.5 0"}},
                Vec3(0, 0, 64)})
            .add(TestEntity{{{"classname", "light"},
                             {"name", "beam"},
                             {"light_target", "100 0 0"},
                             {"light_up", "0 0 50"},
                             {"light_right", "0 -50 0"},
                             {"angle", "90"}},
                            Vec3(0, 0, 64)});
    const tinygltf::Model model = export_level(PropGame(), map);
    const auto light_of = [&](const std::string& name) {
        return model.lights.at(node_named(model, name).extensions.at("KHR_lights_punctual").Get("light").Get<int>());
    };
    const tinygltf::Light lamp = light_of("lamp_light");
    const Eigen::Affine3d beam =
        transform_of(node_named(model, "beam")) * transform_of(node_named(model, "beam_light"));

    EXPECT_THAT(lamp.color, ElementsAre(1, ::testing::DoubleNear(0.214, 1e-3), 0));
    EXPECT_NEAR(lamp.range, 5.08, 1e-6);
    EXPECT_NEAR(lamp.intensity / (2.54 * 2.54), 2146, 1) << "pi watts to the square metre, in lux";
    EXPECT_NEAR(light_of("beam_light").spot.outerConeAngle, std::atan(0.5), 1e-6);
    EXPECT_TRUE(from_gltf(-beam.linear().col(2)).normalized().isApprox(Vec3::UnitY(), 1e-6));
}

TEST(Gltf, OnlyWhatStopsAPlayerIsNamedAsABody) {
    const TestMap map =
        one_room()
            .add(box({0, 0, 0}, {32, 32, 32}, "textures/common/watercaulk"))
            .add(TestEntity{
                {{"classname", "func_door"}, {"name", "door"}}, std::nullopt, {box({64, 0, 0}, {72, 32, 96})}});
    const tinygltf::Model model = export_level(PropGame(), map);
    const auto children_of = [&](const std::string& name) {
        std::vector<std::string> names;
        for (const int child : node_named(model, name).children) {
            names.push_back(model.nodes[child].name);
        }
        return names;
    };

    EXPECT_THAT(children_of("collision"), ElementsAre("world_water0", "world_solid1-colonly"));
    ASSERT_THAT(children_of("door"), ElementsAre("door_solid0-convcolonly"));
    EXPECT_EQ(node_named(model, "world_water0").extras.Get("contents").Get<std::string>(), "water");
    const Box door(Vec3(64, 0, 0), Vec3(72, 32, 96));
    const Box body = bounds_of(model, node_named(model, "door_solid0-convcolonly"));
    EXPECT_TRUE(padded(door, -0.005).contains(body) && body.contains(padded(door, -0.02)));
}

TEST(Gltf, TangentsPointAlongTheImageHoweverItIsMirrored) {
    for (const auto& [right, side] : {std::pair{"1", 1.0F}, {"-1", -1.0F}}) {
        const PropGame game(
            "", {{"a.obj", std::string("usemtl crate\nv 0 0 0\nv 8 0 0\nv 0 8 0\nvt 0 0\nvt ").append(right) +
                               " 0\nvt 0 1\nf 1/1 2/2 3/3\n"}});
        const tinygltf::Model model =
            export_level(game, one_room().add(prop({0, 0, 8}, {{"model", "a.obj"}, {"name", "a"}})));

        EXPECT_THAT(values_of<4>(model, model.meshes.at(node_named(model, "a").mesh).primitives[0], "TANGENT"),
                    ::testing::Each(ElementsAre(side, 0, 0, side)));
    }
}

TEST(Gltf, TheLightmapIsOnTheSecondSetOfCoordinates) {
    const PropGame game;
    const TestMap map = one_room().set_world_key("baked_light", "fast");
    const PropResult compiled = game.compile(map);
    const bmap::BakedLight& light = compiled.map.baked_light;
    const tinygltf::Model model = export_level(game, map);
    const tinygltf::Primitive& primitive = model.meshes.at(node_named(model, "area0").mesh).primitives[0];
    const tinygltf::Material& material = model.materials.at(primitive.material);
    const tinygltf::Image& image = model.images.at(model.textures.at(material.occlusionTexture.index).source);

    EXPECT_EQ(material.occlusionTexture.texCoord, 1);
    EXPECT_THAT(values_of<2>(model, primitive, "TEXCOORD_1"),
                ::testing::ElementsAreArray(std::vector(
                    light.coordinates.begin(), light.coordinates.begin() + compiled.map.surfaces[0].vertices.count)));
    ASSERT_EQ(image.image.size(), 4 * light.direct.size());
    double brightest = 0;
    for (std::size_t i = 0; i < light.direct.size(); ++i) {
        const double baked = bmap::unpack_light(light.direct[i])[0] + bmap::unpack_light(light.bounced[i])[0] +
                             bmap::unpack_light(light.live.at(i))[0];
        const double stored = textures::srgb_to_linear(image.image[4 * i] / 255.0) *
                              material.extras.Get("lightmap_scale").GetNumberAsDouble();
        ASSERT_NEAR(stored, std::min(baked, 4.0), 0.03);
        brightest = std::max(brightest, stored);
    }
    EXPECT_GT(brightest, 0.5);
}

TEST(Gltf, TheLightmapHasTheStylesThatStartOn) {
    const auto brightest_red = [](const Keys& lamp) {
        decl::Diagnostics diagnostics;
        const tinygltf::Model model = load_export(bspc::compile(parse(quake_map(hall(), {}, quake_lamp(lamp))),
                                                                test_library(), {.emit_gltf = true}, diagnostics)
                                                      .gltf);
        const std::vector<unsigned char>& texels = model.images.at(model.images.size() - 1).image;
        int brightest = 0;
        for (std::size_t i = 0; i < texels.size(); i += 4) {
            brightest = std::max<int>(brightest, texels[i]);
        }
        return brightest;
    };
    const int steady = brightest_red({});

    EXPECT_GT(steady, 50);
    EXPECT_NEAR(brightest_red({{"targetname", "a"}}), steady, 10);
    EXPECT_NEAR(brightest_red({{"style", "4"}}), steady, 10);
    EXPECT_EQ(brightest_red({{"targetname", "a"}, {"spawnflags", "1"}}), 0);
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

    EXPECT_THAT(model.meshes, SizeIs(4)) << "the room and the crate, each drawn and as collision";
    for (std::uint32_t i = 0; i < rotations.size(); ++i) {
        EXPECT_TRUE(bounds_of(model, node_named(model, rotations[i])).isApprox(compiled.bounds(2 + i), 1e-5)) << i;
    }
}

TEST(Gltf, AMaterialHasItsColourAndAnUprightNormalMap) {
    const PropGame game("", {{"materials/b.mtr",
                              "leaf { twoSided bumpMap n.png { blend diffuseMap map d.png alphaTest 0.25 clamp } { "
                              "blend add map d.png red 0 } }"},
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
    EXPECT_THAT(leaf.emissiveFactor, ElementsAre(0, 1, 1));
    EXPECT_EQ(pixels(leaf.emissiveTexture.index)[2], 30);
    EXPECT_EQ(model.samplers.at(model.textures[leaf.pbrMetallicRoughness.baseColorTexture.index].sampler).wrapS,
              TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE);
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

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "formats/bmap_pose.hpp"
#include "runtime_loader/viewer/gpu/feedback.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

using namespace bspc::testing;

constexpr Camera kBeforeArm{{-90, 0, 70}, 0, 25};

/// A square post, 12 wide and 64 high, whose upper half hangs on a joint. Its middle ring has both joints.
std::string arm_mesh(const std::string& material) {
    std::string vertices;
    std::string weights;
    std::string triangles;
    for (int index = 0; index < 12; ++index) {
        const int ring = index / 4;
        const int x = std::array{-6, 6, 6, -6}[index % 4];
        const int y = std::array{-6, -6, 6, 6}[index % 4];
        vertices += fmt::format("vert {} ( {} {} ) {} 2\n", index, index % 4 / 4.0, ring / 2.0, 2 * index);
        weights += fmt::format("weight {} 0 {} ( {} {} {} )\n", 2 * index, 1 - ring / 2.0, x, y, 32 * ring);
        weights += fmt::format("weight {} 1 {} ( {} {} {} )\n", 2 * index + 1, ring / 2.0, x, y, 32 * ring - 32);
        if (const int next = 4 * ring + (index + 1) % 4; ring < 2) {
            triangles += fmt::format("tri {0} {2} {4} {3}\ntri {1} {3} {4} {5}\n", 2 * index, 2 * index + 1, index,
                                     next, index + 4, next + 4);
        }
    }
    return "MD5Version 10\ncommandline \"\"\nnumJoints 2\nnumMeshes 1\njoints {\n\"base\" -1 ( 0 0 0 ) ( 0 0 0 )\n"
           "\"elbow\" 0 ( 0 0 32 ) ( 0 0 0 )\n}\nmesh {\nshader \"" +
           material + "\"\nnumverts 12\n" + vertices + "numtris 16\n" + triangles + "numweights 24\n" + weights + "}\n";
}

/// The arm is straight at 0 and 2 seconds. At 1, its elbow has moved 20 toward +y, and its upper half points that way.
constexpr const char* kBend = R"(MD5Version 10
commandline ""
numFrames 3
numJoints 2
frameRate 1
numAnimatedComponents 2
hierarchy { "base" -1 0 0  "elbow" 0 10 0 }
bounds { ( -6 -6 0 ) ( 6 6 64 )  ( -6 -6 0 ) ( 6 52 38 )  ( -6 -6 0 ) ( 6 6 64 ) }
baseframe { ( 0 0 0 ) ( 0 0 0 )  ( 0 0 32 ) ( 0 0 0 ) }
frame 0 { 0 0 }
frame 1 { 20 0.707107 }
frame 2 { 0 0 }
)";

support::Files arm_files(const std::string& material = "hide") {
    return {{"arm.md5mesh", arm_mesh(material)},
            {"bend.md5anim", kBend},
            {"def/arm.def", "model arm { mesh arm.md5mesh anim idle bend.md5anim }"}};
}

constexpr const char* kArmMaterials = "hide { diffuseMap _white } ghost { translucent diffuseMap _white }";

TestMap stage_for_arm() {
    return unlit(one_room(), {-100, 0, 8}).add(light({-40, -60, 110}));
}

TestEntity arm(const Vec3& origin = {0, 0, 1}, Keys keys = {}) {
    keys.emplace_back("model", "arm");
    return prop(origin, keys);
}

/// The instance's mesh as the loader skins it, as an OBJ file.
std::string skinned_on_cpu(const loader::World& world, loader::InstanceId id, double time,
                           const std::string& material) {
    const bmap::Map& map = world.map();
    const std::uint32_t index = map.meshes[map.lods[map.objects[world.object_of(id)].lods.first].mesh].surfaces.first;
    loader::Pose pose;
    pose.set(world.skeleton_of(id), world.animation_of(id), time);
    std::string text = "usemtl " + material + "\n";
    for (std::size_t at = 0; const bmap::Vertex& stored : map.surfaces[index].vertices.of(map.vertices)) {
        const bmap::Vertex vertex = bmap::skinned(stored, bmap::weights_of(map, index)[at++], pose.bones());
        text += fmt::format("v {}\nvn {}\n", fmt::join(vertex.position, " "), fmt::join(vertex.normal, " "));
    }
    const std::span corners = map.surfaces[index].indices.of(map.indices);
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        text +=
            fmt::format("f {0}//{0} {1}//{1} {2}//{2}\n", corners[at] + 1, corners[at + 1] + 1, corners[at + 2] + 1);
    }
    return text;
}

std::string shader_text(const std::string& name) {
    std::ifstream file(BSPC_SOURCE_FOLDER "/runtime_loader/renderer/shaders/" + name);
    return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Skinning, MovesRandomVerticesAsTheLoaderDoes) {
    std::mt19937 random(1);
    const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    std::vector<bmap::Matrix> bones(bmap::Skeleton::kMostBones, bmap::kIdentity);
    for (bmap::Matrix& bone : bones) {
        for (std::size_t cell = 0; cell < 12; ++cell) {
            bone[cell / 4][cell % 4] += number() * (cell % 4 == 3 ? 50.0F : 0.3F);
        }
    }
    std::vector<bmap::VertexWeights> weights(800);
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        weights[vertex].weights[0] = bmap::VertexWeights::kWhole;
        for (std::size_t pair = vertex % 8 + 1; pair-- > 0;) {
            const auto weight = static_cast<std::uint16_t>(pair == 0 ? 0 : 1 + random() % 8000);
            weights[vertex].bones[pair] = static_cast<std::uint16_t>(random() % bones.size());
            weights[vertex].weights[pair] += weight;
            weights[vertex].weights[0] -= weight;
        }
    }
    const OffscreenContext context;
    Feedback feedback(shader_text("skin.glsl") + R"(
        out vec4 results[2];
        void main() {
            mat4x3 pose = pose_of_vertex(ivec2(0));
            results[0].xyz = pose * vec4(10.0, -20.0, 30.0, 1.0);
            results[1].xyz = normalize(cofactors_of(mat3(pose)) * vec3(0.6, 0.0, 0.8));
        })",
                      2);
    feedback.set_texels("weights", GL_RGBA16UI, weights);
    feedback.set_texels("bones", GL_RGBA32F, bones);
    const std::vector<float> results = feedback.run(weights.size());

    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        const bmap::Vertex moved = bmap::skinned({{10, -20, 30}, {}, {0.6F, 0, 0.8F}}, weights[vertex], bones);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            ASSERT_NEAR(results[8 * vertex + axis], moved.position[axis], 1e-4);
            ASSERT_NEAR(results[8 * vertex + 4 + axis], moved.normal[axis], 1e-5);
        }
    }
}

TEST(Skinning, DrawsTheLoadersPoseWithItsLightShadowAndWireframe) {
    const Keys turned{{"angle", "20"}, {"modelscale", "1.1"}};
    for (const auto& [material, option] :
         {std::pair{"hide", "--portals"}, {"hide", "--wireframe"}, {"ghost", "--portals"}}) {
        const std::vector<std::string> arguments{"--time", "0.7", option};
        std::string posed;
        Picture on_gpu;
        {
            Studio studio(compile(stage_for_arm().add(arm({0, 0, 1}, turned)), kArmMaterials, arm_files(material)),
                          arguments);
            on_gpu = studio.shoot(kBeforeArm);
            posed = skinned_on_cpu(studio.viewer.world(), {0}, 0.7, material);
            studio.viewer.settings.time = 0;
            EXPECT_GT(studio.shoot(kBeforeArm).pixels_apart(on_gpu), 100);
        }
        Keys keys = turned;
        keys.emplace_back("model", "posed.obj");
        Studio still(compile(stage_for_arm().add(prop({0, 0, 1}, keys)), kArmMaterials, {{"posed.obj", posed}}),
                     arguments);

        EXPECT_EQ(still.shoot(kBeforeArm).pixels_apart(on_gpu), 0) << material << ' ' << option;
    }
}

TEST(Skinning, DrawsFiguresInDifferentPosesInOneCall) {
    const auto shoot = [](int count) {
        TestMap map = stage_for_arm();
        for (int index = 0; index < count; ++index) {
            map.add(arm({20, 10 - 70.0 * index, 1}));
        }
        Studio studio(compile(map, "hide { { map _white color 0, 0.4, 0, 1 } }", arm_files()));
        studio.viewer.world().set_animation({0}, {.first = {.clip = 0, .position = 1}});
        return studio.shoot(kBeforeArm);
    };
    constexpr Rgba kGreen{0, 102, 0, 255};
    const Picture two = shoot(2);

    EXPECT_EQ(two.at({14, 55, 33}), kGreen);
    EXPECT_NE(two.at({14, 10, 60}), kGreen);
    EXPECT_EQ(two.at({14, -60, 60}), kGreen);
    EXPECT_EQ(two.statistics.draw_calls, shoot(1).statistics.draw_calls);
}

TEST(Skinning, RenewsAKeptShadowOnlyWhenTheFigureMoves) {
    const std::string bytes = compile(stage_for_arm().add(arm()), kArmMaterials, arm_files());
    const Picture fresh = Studio(bytes, {"--time", "1"}).shoot(kBeforeArm);
    Studio studio(bytes);
    const auto at = [&](double time) {
        studio.viewer.settings.time = time;
        return studio.shoot(kBeforeArm);
    };
    at(0);

    EXPECT_EQ(at(1).differences(fresh), 0);
    EXPECT_EQ(at(1).statistics.shadow_draw_calls, 0);
    studio.viewer.world().set_animation({0}, {.first = {.clip = 0, .position = 0.5, .rate = 0}});
    EXPECT_GT(at(1).statistics.shadow_draw_calls, 0);
    EXPECT_EQ(at(5).statistics.shadow_draw_calls, 0);
}

TEST(Skinning, TakesTheProbesLight) {
    TestMap map = unlit(one_room(), {-100, 0, 8}).add(light({-60, 0, 100}, {{"_color", "0.5 0 0"}})).add(arm());
    Studio studio(compile(map.set_world_key("baked_light", "fast"), kArmMaterials, arm_files()),
                  {"--time", "1", "--view", "baked"});
    const Rgba forearm = studio.shoot(kBeforeArm).at({-6, 42, 33});

    EXPECT_GT(forearm[0], 60);
    EXPECT_EQ(forearm[1], 0);
}

TEST(Skinning, IsPickedWhereItIsNow) {
    Studio studio(compile(stage_for_arm().add(arm()), kArmMaterials, arm_files()));
    const auto meets_arm = [&](double time, double y, double z) {
        studio.viewer.settings.time = time;
        studio.viewer.camera = {{-90, y, z}};
        return studio.viewer.pick(kSize, 0, 0).material == "hide";
    };

    EXPECT_TRUE(meets_arm(0, 0, 60));
    EXPECT_FALSE(meets_arm(1, 0, 60));
    EXPECT_FALSE(meets_arm(0, 48, 33));
    EXPECT_TRUE(meets_arm(1, 48, 33));
}

TEST(Skinning, LooksTheSameWithoutCulling) {
    // Each arm stands by a doorway, and bends toward it or away.
    TestMap map = two_rooms().add(doorway_portal()).add(light({128, 0, 100}));
    for (int index = 0; index < 8; ++index) {
        map.add(arm({index < 4 ? -14.0 : 30.0, index % 4 * 40 - 60.0, 1},
                    {{"angle", std::to_string(90 * index)}, {"_color", fmt::format("1 {} 0.5", index / 8.0)}}));
    }
    Studio studio(compile(map, "hide { { blend diffuseMap map _white colored } }", arm_files()));
    std::mt19937 random(1);
    const auto up_to = [&](double most) { return most * static_cast<double>(random() % 9973) / 9973; };
    std::size_t culled_instances = 0;
    for (int shot = 0; shot < 24; ++shot) {
        const Camera camera{{(shot % 2 == 0 ? -160 : 40) + up_to(130), up_to(200) - 100, 20 + up_to(60)}, up_to(360)};
        studio.viewer.settings.time = up_to(2);
        studio.viewer.settings.culls = true;
        const Picture culled = studio.shoot(camera);
        studio.viewer.settings.culls = false;

        EXPECT_EQ(studio.shoot(camera).differences(culled), 0) << to_string(camera);
        culled_instances += culled.statistics.instances;
    }
    EXPECT_GT(culled_instances, 24);
    EXPECT_LT(culled_instances, 24 * 8 / 2);
}

}  // namespace
}  // namespace bspview::testing

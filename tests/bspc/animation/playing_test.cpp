#include <functional>
#include <random>

#include "bspc/animation/arm_game.hpp"

namespace bspc::testing {
namespace {

using formats::SkinnedGltf;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

constexpr double kMetre = 1 / 0.0254;

loader::World world_of_gltf(const formats::GltfFile& file, const std::string& statements = "") {
    PropResult placed = place_monster({{"object", "thing"}, {"anim", "a"}},
                                      "object thing {\nmodel a.glb\n" + statements + "\n}", {{"a.glb", file.glb()}});
    EXPECT_THAT(placed.rules(), IsEmpty());
    return loader::World(std::move(placed.map));
}

TEST(Playing, StartsIdleAndThenPlaysLoopsAndStops) {
    loader::World world(place_monster().map);
    EXPECT_THAT(posed_vertices(world, 7), leans(90));

    world.play({}, "Swing", 10);
    EXPECT_THAT(posed_vertices(world, 10.25), leans(22.5));
    EXPECT_THAT(posed_vertices(world, 1000.5), leans(45));
    EXPECT_THAT(posed_vertices(world, 9.75), leans(22.5));
    EXPECT_THAT(world.skeleton_of({}).clips()[0].travel, ElementsAre(60, 0, 0));

    world.set_animation({}, {{.clip = 0, .position = 1, .rate = 0.5F, .loops = false}});
    EXPECT_THAT(posed_vertices(world, 1), leans(45));
    EXPECT_THAT(posed_vertices(world, 3), leans(0));
}

TEST(Playing, BlendsAndFades) {
    loader::World world(place_monster().map);
    world.set_animation({}, {{-1}, {1}, 0.25F});
    EXPECT_THAT(posed_vertices(world, 0), leans(22.5));

    world.set_animation({}, {{-1}});
    world.play({}, "idle", 4, 2);
    EXPECT_THAT(posed_vertices(world, 3), leans(0));
    EXPECT_THAT(posed_vertices(world, 5), leans(45));
    EXPECT_THAT(posed_vertices(world, 9), leans(90));
    for (const bmap::Vertex& vertex : posed_vertices(world, 9)) {
        EXPECT_TRUE(vertex.position[0] < 15 || vertex.normal[2] < -0.999F) << "the normal turns with its bone";
    }
}

TEST(Playing, PlacesAJointInTheWorld) {
    const loader::World world(place_monster({{"angle", "90"}}).map);

    const bmap::Placement elbow = world.joint_placement({}, "elbow", 0);
    EXPECT_LT((to_vector(elbow.origin) - Vec3(0, 0, 80)).norm(), 1e-3);
    EXPECT_LT((from_floats(elbow.axes[2]) - Vec3::UnitY()).norm(), 1e-3);
}

TEST(Playing, EachInstanceHasItsOwnStateWhichEndsWithIt) {
    loader::World world(place_monster().map);
    const loader::InstanceId second = world.add(0, {{32, 0, 64}});
    world.play(second, "swing", 0);
    world.move(second, {{48, 0, 64}});
    EXPECT_THAT(posed_vertices(world, 0, second), leans(0));
    EXPECT_THAT(posed_vertices(world, 0), leans(90));

    world.remove(second);
    EXPECT_THROW(world.play(second, "swing", 0), std::out_of_range);
    EXPECT_THAT(posed_vertices(world, 0, world.add(0, {{32, 0, 64}})), leans(90));
}

TEST(Playing, NamesTheClipOrJointThatIsNotThere) {
    loader::World world(place_monster().map);
    const auto refuses = [](const char* message) { return ThrowsMessage<std::out_of_range>(HasSubstr(message)); };

    EXPECT_THAT([&] { world.play({}, "walk", 0); }, refuses("the model 'arm' has no clip 'walk'; it has swing, idle"));
    EXPECT_THAT([&] { return world.joint_placement({}, "hand", 0); }, refuses("no joint 'hand'; it has origin, elbow"));
    EXPECT_THAT([&] { world.set_animation({}, {{2}}); }, refuses("no clip numbered '2'"));
    EXPECT_THROW(world.set_animation({}, {.blend = NAN}), std::invalid_argument);
    EXPECT_THAT(posed_vertices(world, 0), leans(90));

    loader::World still(place_monster({{"model", "crate.obj"}}).map);
    EXPECT_FALSE(still.is_animated({}));
    EXPECT_THAT([&] { still.play({}, "idle", 0); }, refuses("the model 'crate.obj' has no skeleton"));
}

TEST(Playing, SlerpIsTheExactArc) {
    std::mt19937 random(1);
    const auto number = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    const auto rotation = [&] {
        return Eigen::Quaterniond(Eigen::Vector4d{number(), number(), number(), number()}).normalized();
    };
    for (int trial = 0; trial < 1000; ++trial) {
        const std::array ends{rotation(), rotation()};
        const double share = std::abs(number());
        const bmap::Quaternion made =
            bmap::slerp(to_floats(ends[0].coeffs()), to_floats(ends[1].coeffs()), static_cast<float>(share));
        EXPECT_LT((Eigen::Vector4f(made.data()).cast<double>() - ends[0].slerp(share, ends[1]).coeffs()).norm(), 1e-6);
    }
}

TEST(PlayingGltf, FollowsEachInterpolationFromTheFirstKey) {
    const auto head_moved = [](const char* interpolation, const std::vector<float>& values) {
        return world_of_gltf(SkinnedGltf().animate("a", 2, "translation", interpolation, {5, 7}, values));
    };
    const auto at = [](double x) { return has_vertex_at(Vec3(x, 0, 2) * kMetre, 0.02); };

    EXPECT_THAT(posed_vertices(head_moved("LINEAR", {0, 1, 0, 1, 1, 0}), 0.5), at(0.25));
    EXPECT_THAT(posed_vertices(head_moved("STEP", {0, 1, 0, 1, 1, 0}), 1.9), at(0));
    const loader::World cubic = head_moved("CUBICSPLINE", {9, 9, 9, 0, 1, 0, 2, 0, 0, 0, 0, 0, 1, 1, 0, 9, 9, 9});
    for (const double t : {0.1, 0.33, 0.5, 0.87}) {
        EXPECT_THAT(posed_vertices(cubic, 2 * t), at(4 * t * (1 - t) * (1 - t) + t * t * (3 - 2 * t))) << t;
    }
}

TEST(PlayingGltf, MovesRigidChildrenAndSeveralSkins) {
    SkinnedGltf file;
    file.animate("a", 2, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, 1, 0});
    // A mirrored hat on the head, and a copy whose skin has no bind matrices.
    file.set("nodes", R"({"mesh":0,"skin":0},{"children":[2]},{"translation":[0,1,0],"children":[3]},
        {"mesh":0,"matrix":[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]},{"mesh":0,"skin":1})");
    file.set("scenes", R"({"nodes":[0,1,4]})").lists["skins"] += R"(,{"joints":[1,2]})";

    const std::vector<bmap::Vertex> posed = posed_vertices(world_of_gltf(file), 0.5);
    const auto at = [](double x, double z) { return has_vertex_at(Vec3(x, 0, z) * kMetre); };
    EXPECT_THAT(posed, AllOf(at(1, 0), at(-1, 1), at(-2, 1), at(-3, 1), at(-3, 0), at(-5, 1)));
    for (const bmap::Vertex& vertex : posed) {
        EXPECT_NEAR(vertex.normal[1], -1, 1e-4);
    }
}

TEST(PlayingGltf, TakesAnotherUpAxis) {
    const loader::World world =
        world_of_gltf(SkinnedGltf().animate("a", 2, "translation", "STEP", {0}, {1, 1, 3}), "upAxis z");

    EXPECT_THAT(posed_vertices(world, 0), has_vertex_at(Vec3(1, 2, 3) * kMetre));
}

void expect_within_bounds(loader::World& world, std::mt19937& random, int poses) {
    const auto& [low, high] = world.map().objects[world.object_of({})].bounds;
    const Box bounds(from_floats(low), from_floats(high));
    const auto clip = [&] {
        return loader::Playback{static_cast<std::int32_t>(random() % (world.skeleton_of({}).clips().size() + 1)) - 1,
                                static_cast<double>(random() % 1000) / 100};
    };
    for (int pose = 0; pose < poses; ++pose) {
        world.set_animation({}, {clip(), clip(), static_cast<float>(random() % 9) / 8});
        for (const bmap::Vertex& vertex : posed_vertices(world, 0)) {
            ASSERT_TRUE(bounds.contains(from_floats(vertex.position))) << from_floats(vertex.position).transpose();
        }
    }
}

TEST(Bounds, HoldWhatABlendReachesAndNoFrameDoes) {
    const PropResult placed =
        place_monster({{"model", "two"}}, "model two { mesh arm.md5mesh anim a a.md5anim anim b b.md5anim }",
                      {{"a.md5anim", formats::arm_clip({{40}})}, {"b.md5anim", formats::arm_clip({{140}})}});

    const auto& [low, high] = placed.object(kMonster).bounds;
    EXPECT_THAT(high[0], AllOf(::testing::Ge(16), ::testing::Lt(16.1)));
    EXPECT_LT(high[2], 32.1);
}

TEST(Bounds, HoldEveryBlendOfRandomClips) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 12; ++trial) {
        const float spread = trial % 3 == 0 ? 1.5F : 0.2F;
        const auto keys_near = [&](const std::vector<float>& middle) {
            std::vector<float> values;
            values.reserve(3 * middle.size());
            for (std::size_t i = 0; i < 3 * middle.size(); ++i) {
                values.push_back(middle[i % middle.size()] + spread * (static_cast<float>(random() % 201) / 100 - 1));
            }
            return values;
        };
        SkinnedGltf file;
        file.animate("a", 1, "rotation", "LINEAR", {0, 1, 2}, keys_near({0, 0, 0.3F, 1}));
        file.animate("b", 2, "rotation", "LINEAR", {0, 1, 2}, keys_near({0.3F, 0, 0, -1}));
        file.animate("c", 2, "translation", "LINEAR", {0, 1, 2}, keys_near({0, 1, 0}));
        if (trial % 2 == 0) {
            file.animate("d", 1, "scale", "LINEAR", {0, 1, 2}, keys_near({1, 1, 1}));
        }
        loader::World world = world_of_gltf(file);
        expect_within_bounds(world, random, 400);
    }
}

TEST(StoredAnimation, IsRefusedIfAnyIndexOrOrderIsWrong) {
    using Animation = bmap::Animation;
    const bmap::Map sound = place_monster().map;
    const std::vector<std::function<void(Animation&)>> faults{
        [](Animation& a) { a.objects.clear(); },
        [](Animation& a) { a.objects.push_back(a.objects[0]); },
        [](Animation& a) { a.objects[0].skeleton = 1; },
        [](Animation& a) { a.objects[0].clips[1] = 2; },
        [](Animation& a) { a.objects[0].blend = 2; },
        [](Animation& a) { a.skeletons[0].name.first = 1 << 30; },
        [](Animation& a) { a.skeletons[0].bones.count = 1; },
        [](Animation& a) { a.joints.resize(a.skeletons[0].joints.count = 4097); },
        [](Animation& a) { a.joints[1].parent = 1; },
        [](Animation& a) { a.bones[0].joint = 2; },
        [](Animation& a) { a.surfaces[0].surface = 0; },
        [](Animation& a) { a.surfaces[0].weights.count = 2; },
        [](Animation& a) { a.weights[0].weights[7] = 1; },
        [](Animation& a) { a.weights[0].bones[7] = 2; },
        [](Animation& a) { a.clips[0].duration = -1; },
        [](Animation& a) { a.clips[1].tracks.count = 5; },
        [](Animation& a) { a.tracks[0].joint = 2; },
        [](Animation& a) { a.tracks[0].part = bmap::Track::Part::rotation; },
        [](Animation& a) { a.times.back() = 0; },
        [](Animation& a) { a.values.pop_back(); },
    };
    EXPECT_EQ(bmap::read(bmap::write(sound)).error, "");
    for (std::size_t fault = 0; fault < faults.size(); ++fault) {
        bmap::Map map = sound;
        faults[fault](map.animation);
        EXPECT_FALSE(bmap::read(bmap::write(map)).map) << fault;
    }

    bmap::Map busy = sound;
    Animation& animation = busy.animation;
    animation.joints.resize(animation.skeletons[0].joints.count = 4096);
    animation.tracks.resize(12288, animation.tracks[0]);
    animation.clips.resize(animation.skeletons[0].clips.count = 5500, {.tracks = {0, 12288}});
    EXPECT_THAT(bmap::read(bmap::write(busy)).error, HasSubstr("more than the limit of 67108864"));
}

}  // namespace
}  // namespace bspc::testing

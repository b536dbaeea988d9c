#include <fmt/format.h>

#include "bspc/animation/arm_game.hpp"
#include "formats/model.hpp"

namespace bspc::testing {
namespace {

using decl::DialectId;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

std::vector<std::string_view> clip_names(const bmap::Map& map) {
    std::vector<std::string_view> names(map.animation.clips.size());
    std::ranges::transform(map.animation.clips, names.begin(), [&](const auto& clip) { return map.text(clip.name); });
    return names;
}

void expect_error(const PropResult& placed, const std::string& rule, const std::string& message) {
    EXPECT_FALSE(placed.result.succeeded);
    ASSERT_THAT(placed.rules(), ElementsAre(rule));
    EXPECT_THAT(placed.diagnostics[0].message, HasSubstr(message));
}

TEST(AnimatedEntities, AreMobileAndTakeTheirDeclarationsSkinAndOffset) {
    const std::string sunk = "model sunk { inherit arm skin red offset ( 0 0 -16 ) }";
    const PropResult placed = place_monster({{"model", "sunk"}}, sunk);

    EXPECT_THAT(placed.rules(), IsEmpty());
    EXPECT_EQ(placed.material(kMonster), "red");
    EXPECT_EQ(placed.object(kMonster).flags, bmap::Object::kMobile);
    EXPECT_EQ(placed.object(kMonster).body, -1);
    EXPECT_THAT(posed_vertices(loader::World(placed.map), 0), has_vertex_at({16, 0, 0}));
    EXPECT_EQ(place_monster({{"model", "sunk"}, {"skin", "own"}}, sunk + " skin own { crate trim }").material(kMonster),
              "trim");
}

TEST(AnimatedEntities, StartInTheClipsThatTheirKeysName) {
    const auto start = [](const Keys& keys) { return posed_vertices(loader::World(place_monster(keys).map), 0.5); };

    EXPECT_THAT(start({{"anim", "SWING"}}), leans(45));
    EXPECT_THAT(start({{"anim", "swing"}, {"start_anim", "idle"}}), leans(90));
    EXPECT_THAT(start({{"anim_blend", "swing"}, {"anim_blend_share", "0.2"}}), leans(81));
    // As in the engines, a declaration is found by a name with any extension.
    EXPECT_THAT(start({{"model", "arm.md5mesh"}}), leans(90));
    const PropResult bare = place_monster({{"model", "bare.md5mesh"}}, "", {{"bare.md5mesh", formats::kArmMesh}});
    EXPECT_THAT(posed_vertices(loader::World(bare.map), 0), leans(0));
}

TEST(AnimatedEntities, ShareSkeletonsAndKeysAndLeaveStaticInstancesAlone) {
    const PropGame game(kArmModel + std::string("model twin { inherit arm }"), arm_files());
    const PropResult one = game.compile(room_with_monster());
    const PropResult three = game.compile(room_with_monster({{"anim", "swing"}})
                                              .add(prop({32, 0, 64}, {{"model", "arm"}, {"skin", "red"}}))
                                              .add(prop({64, 0, 64}, {{"model", "twin"}}))
                                              .add(prop({96, 0, 64})));

    EXPECT_THAT(three.map.animation.objects, SizeIs(3));
    EXPECT_THAT(three.map.animation.skeletons, SizeIs(2));
    EXPECT_THAT(three.map.animation.weights, SizeIs(6));
    EXPECT_EQ(three.map.animation.values, one.map.animation.values);
    EXPECT_EQ(game.compile(one_room().add(prop({96, 0, 64}))).result.bmap.find("WGHT"), std::string::npos);
}

TEST(AnimatedEntities, HaveLevelsOfDetailThatMoveWithThem) {
    const std::string low = formats::replaced(formats::kArmMesh, "1.6e1", "8");
    const PropResult placed = place_monster({{"object", "o"}},
                                            "object o {\nmodel arm\ncollision box\nlod 64 model low.md5mesh\nlod 128 "
                                            "simplify 0.5\nlod 256 model low.obj\n}",
                                            {{"low.md5mesh", low}});

    EXPECT_THAT(placed.rules(), IsEmpty());
    EXPECT_GE(placed.object(kMonster).body, 0);
    const loader::World world(placed.map);
    EXPECT_THAT(posed_vertices(world, 0, {}, 1), has_vertex_at({8, 0, 16}));
    EXPECT_THAT(posed_vertices(world, 0, {}, 2), leans(90));
}

TEST(AnimatedEntities, ChangeNeitherTheProcNorTheLight) {
    const PropGame game(kArmModel, arm_files());
    const Keys keys{{"model", "arm"}, {"inline", "1"}, {"_shadow", "1"}};
    const CompileOptions options{.emit_proc = true, .light = Baking::fast};
    const PropResult with = game.compile(one_room().add(prop({0, 0, 16}, keys)), options);
    const PropResult without = game.compile(one_room().add(prop({0, 0, 16}, {{"model", "a.prt"}})), options);

    EXPECT_THAT(with.map.instances, SizeIs(1));
    EXPECT_EQ(with.result.proc, without.result.proc);
    EXPECT_THAT(with.map.baked_light.direct, ::testing::Not(IsEmpty()));
    EXPECT_EQ(with.map.baked_light.direct, without.map.baked_light.direct);
    EXPECT_THAT(posed_vertices(loader::World(with.map), 0), leans(90));

    // With no files to read, nothing is missed.
    const PropGame bare(kArmModel);
    EXPECT_THAT(bare.compile(one_room().add(prop({0, 0, 16}, keys)), {.emit_bmap = false, .emit_proc = true}).rules(),
                IsEmpty());
}

TEST(AnimatedEntities, StandIdleInGltf) {
    const std::string glb =
        PropGame(kArmModel, arm_files()).compile(room_with_monster(), {.emit_gltf = true}).result.gltf;

    const formats::Model model = formats::read_model("a.glb", glb).model.value();
    const auto part =
        std::ranges::find_if(model.parts, [](const auto& each) { return each.material.ends_with("crate"); });
    ASSERT_NE(part, model.parts.end());
    const Box bounds = bounds_of_all(part->vertices, [](const auto& vertex) { return from_floats(vertex.position); });
    EXPECT_LT((bounds.max() - Vec3(16, 8, 80)).norm(), 0.01);
}

TEST(AnimatedEntities, OfAnEngineGetOnlyTheClipsThatAreAskedForIfTheyHaveMany) {
    std::string many = "model many { mesh arm.md5mesh anim idle1 idle.md5anim anim run swing.md5anim\n";
    for (int clip = 0; clip < 31; ++clip) {
        many += fmt::format("anim pain{} swing.md5anim\n", clip);
    }
    many += "}";
    const auto map_with = [&](Keys keys, DialectId dialect = DialectId::darkmod) {
        keys.emplace_back("model", "many");
        return place_monster(keys, many, {}, dialect).map;
    };

    EXPECT_THAT(clip_names(map_with({})), ElementsAre("idle1"));
    EXPECT_THAT(clip_names(map_with({{"anim", "pain"}, {"bake_clips", "run pain3*"}})),
                ElementsAre("idle1", "run", "pain0", "pain3", "pain30"));
    EXPECT_THAT(clip_names(map_with({{"bake_clips", "*"}})), SizeIs(33));
    EXPECT_THAT(clip_names(map_with({}, DialectId::native)), SizeIs(33));
    EXPECT_THAT(clip_names(place_monster({}, "", {}, DialectId::darkmod).map), SizeIs(2));
    loader::World world(map_with({}));
    EXPECT_THAT([&] { world.play({}, "run", 0); },
                ::testing::ThrowsMessage<std::out_of_range>(HasSubstr("another 32, which the key 'bake_clips' adds")));
}

TEST(AnimatedEntities, TakeClipsFromGltfFiles) {
    formats::SkinnedGltf file;
    file.animate("Rig|Idle", 2, "translation", "STEP", {0}, {1, 1, 0})
        .animate("Hop", 1, "translation", "STEP", {0}, {0, 1, 0});
    // Its joints have other numbers, and it has no mesh.
    formats::SkinnedGltf other;
    other.animate("Take", 0, "translation", "STEP", {0}, {2, 1, 0})
        .set("nodes", R"({"name":"head"})")
        .set("scenes", R"({"nodes":[0]})");
    const auto start = [&](const Keys& keys) {
        const PropResult placed = place_monster(keys, "model g { mesh a.glb anim jump a.hop.glb anim nod b.glb }",
                                                {{"a.glb", file.glb()}, {"b.glb", other.glb()}});
        EXPECT_THAT(placed.rules(), IsEmpty());
        return posed_vertices(loader::World(placed.map), 0);
    };

    EXPECT_THAT(start({{"model", "a.glb"}}), has_vertex_at(Vec3(1, 0, 2) / 0.0254));
    EXPECT_THAT(start({{"model", "g"}, {"anim", "jump"}}), has_vertex_at(Vec3(0, 0, 3) / 0.0254));
    EXPECT_THAT(start({{"model", "g"}, {"anim", "nod"}}), has_vertex_at(Vec3(2, 0, 2) / 0.0254));
}

TEST(AnimationFaults, AClipOrJointThatIsNotThereIsAnError) {
    expect_error(place_monster({{"anim", "swnig"}}), "unknown-clip", "no clip 'swnig'; did you mean 'swing'?");
    expect_error(place_monster({{"bake_clips", "fly"}}), "unknown-clip", "no clip 'fly'; it has swing, idle");
    expect_error(place_monster({{"model", "m"}}, "model m { inherit arm anim bad bad.md5anim }",
                               {{"bad.md5anim", formats::arm_clip({{}}, "knee")}}),
                 "unknown-joint", "'bad.md5anim': it moves the joint 'knee', which the mesh does not have");
    expect_error(
        PropGame(kArmModel, arm_files())
            .compile(
                room_with_monster({{"name", "m"}}).add(prop({0, 0, 64}, {{"bind", "m"}, {"bindToJoint", "hand"}}))),
        "unknown-joint", "the model 'arm' has no joint 'hand'");
}

TEST(AnimationFaults, AClipKeyThatTheEngineIgnoresIsAWarning) {
    const auto place = [](const Keys& keys) {
        const std::string puppet = R"(entityDef puppet { "spawnclass" "idAnimated" "model" "arm" })";
        return PropGame(kArmModel + puppet, arm_files(), DialectId::darkmod)
            .compile(one_room().add(TestEntity{keys, Vec3(0, 0, 64)}));
    };

    for (const Keys& keys :
         {Keys{{"classname", "monster"}, {"anim", "fly"}}, Keys{{"classname", "monster"}, {"start_anim", "fly"}},
          Keys{{"classname", "puppet"}, {"anim", "fly"}, {"num_anims", "2"}}}) {
        const PropResult placed = place(keys);
        ASSERT_THAT(placed.rules(), ElementsAre("invalid-key"));
        EXPECT_THAT(placed.diagnostics[0].message, HasSubstr("no clip 'fly'"));
        EXPECT_THAT(posed_vertices(loader::World(placed.map), 0), leans(90));
    }
    for (const Keys& keys : {Keys{{"classname", "puppet"}, {"anim", "fly"}},
                             Keys{{"classname", "func_animate"}, {"model", "arm"}, {"start_anim", "fly"}},
                             Keys{{"classname", "monster"}, {"anim", "fly"}, {"bake_clips", "*"}},
                             Keys{{"classname", "monster"}, {"anim_blend", "fly"}}}) {
        expect_error(place(keys), "unknown-clip", "no clip 'fly'");
    }
}

/// The elbow has no parent, so it stays put while the origin rises. The origin is turned, too.
std::string clip_with_loose_elbow(const std::vector<formats::ArmFrame>& frames) {
    const std::string clip = formats::replaced(formats::arm_clip(frames), "\"elbow\" 0", "\"elbow\" -1");
    return formats::replaced(clip, "( 0 0 0 )\n( 0 0 16 )", "( 0.5 0 0 )\n( 0 0 16 )");
}

TEST(AnimatedEntities, FollowAClipWhoseJointsHaveOtherParents) {
    const std::string model = "model m { inherit arm anim idle loose.md5anim }";
    const support::Files files{{"loose.md5anim", clip_with_loose_elbow({{90, 0, 4}, {30, 0, 9}, {90, 0, 4}})}};
    const PropResult placed = place_monster({{"model", "m"}}, model, files);

    ASSERT_THAT(placed.rules(), IsEmpty());
    EXPECT_THAT(posed_vertices(loader::World(placed.map), 0), leans(90));
    EXPECT_THAT(posed_vertices(loader::World(placed.map), 1), leans(30));
    EXPECT_THAT(posed_vertices(loader::World(placed.map), 1), has_vertex_at({0, 0, 9}));
    expect_error(place_monster({{"model", "m"}}, model, files, DialectId::doom3), "unknown-joint", "another parent");
}

TEST(AnimationFaults, AClipWithOtherParentsHasALimitOfKeys) {
    std::string in_mesh;
    std::string in_clip;
    std::string base;
    for (int joint = 2; joint < 4000; ++joint) {
        in_mesh += fmt::format("\"j{}\" 0 ( 0 0 0 ) ( 0 0 0 )\n", joint);
        in_clip += fmt::format("\"j{}\" 0 0 0\n", joint);
        base += "( 0 0 0 ) ( 0 0 0 )\n";
    }
    std::vector<formats::ArmFrame> frames(1001);
    frames[1].lean = 90;
    const auto grown = [](const std::string& text, const std::string& before, const std::string& more) {
        return formats::replaced(formats::replaced(text, "numJoints 2\n", "numJoints 4000\n"), before, more + before);
    };
    const std::string clip = grown(grown(clip_with_loose_elbow(frames), "}\nbounds", in_clip), "}\nframe 0 ", base);

    expect_error(place_monster({{"model", "m"}}, "model m { mesh big.md5mesh anim idle big.md5anim }",
                               {{"big.md5mesh", grown(formats::kArmMesh, "}\nmesh", in_mesh)}, {"big.md5anim", clip}}),
                 "unknown-joint", "another parent");
}

TEST(AnimationFaults, AnEnginePlaysAnInheritedClipByTheJointsNumbers) {
    const PropResult placed =
        place_monster({{"model", "m"}}, "model m { inherit arm mesh leg.md5mesh }",
                      {{"leg.md5mesh", formats::replaced(formats::kArmMesh, "elbow", "knee")}}, DialectId::doom3);

    EXPECT_THAT(placed.rules(), IsEmpty());
    EXPECT_THAT(posed_vertices(loader::World(placed.map), 0), leans(90));
}

TEST(AnimationFaults, AFileThatCannotBeHadIsAWarning) {
    const PropResult clips =
        place_monster({{"model", "m"}}, "model m { inherit arm anim idle gone.md5anim anim b b.md5anim }",
                      {{"b.md5anim", "MD5Version 11"}});
    EXPECT_THAT(clips.rules(), ElementsAre("missing-model", "bad-clip"));
    EXPECT_THAT(clip_names(clips.map), ElementsAre("swing"));
    EXPECT_EQ(clips.map.animation.skeletons.at(0).clips_left_out, 0);

    for (const auto& [body, rule] :
         {std::pair{"mesh gone.md5mesh", "missing-model"}, {"offset ( 0 0 1 )", "bad-model"}}) {
        const PropResult placed = place_monster({{"model", "m"}}, fmt::format("model m {{ {} }}", body));
        EXPECT_THAT(placed.rules(), ElementsAre(rule));
        EXPECT_EQ(placed.map.meshes.at(0).flags, bmap::Mesh::kPlaceholder);
    }
}

}  // namespace
}  // namespace bspc::testing

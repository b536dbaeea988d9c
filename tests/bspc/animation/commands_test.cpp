#include "bspc/animation/arm_game.hpp"

namespace bspc::testing {
namespace {

using support::Outcome;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class AnimationCommands : public ::testing::Test {
protected:
    const support::GameFolder game{arm_files(
        {{"bspc.cfg", "dialect = native\n"},
         {"def/a.def", kArmModel},
         {"def/a.object", "toy { model arm }"},
         {"materials/a.mtr", "crate { diffusemap _white\n}\nwall { diffusemap _white }\nfloor { diffusemap _white }"},
         {"spare/unused.md5anim", formats::arm_clip({{}})},
         {"maps/a.map", room_with_monster().text()}})};

    [[nodiscard]] loader::World open(const std::string& name) const {
        return loader::World(bmap::read(game.read(name)).map.value());
    }

    [[nodiscard]] loader::World preview(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"preview", "-o", "p.bmap"});
        EXPECT_EQ(game.run(arguments).err, "");
        return open("p.bmap");
    }
};

TEST_F(AnimationCommands, ACompileFollowsAChangedClipAndIsTheSameFromTheCache) {
    ASSERT_EQ(game.run({"maps/a.map", "--depfile", "a.d"}).status, 0);
    EXPECT_THAT(game.read("a.d"),
                AllOf(HasSubstr("arm.md5mesh"), HasSubstr("swing.md5anim"), Not(HasSubstr("unused"))));

    game.write("idle.md5anim", formats::arm_clip({{30}}));
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    EXPECT_THAT(posed_vertices(open("maps/a.bmap"), 0), leans(30));
    ASSERT_EQ(game.run({"maps/a.map", "--no-cache", "-o", "fresh.bmap"}).status, 0);
    EXPECT_EQ(game.read("maps/a.bmap"), game.read("fresh.bmap"));
}

TEST_F(AnimationCommands, AssetsFollowsAnObjectToItsClips) {
    game.write("maps/a.map", one_room().add(prop({0, 0, 64}, {{"object", "toy"}})).text());

    EXPECT_THAT(game.run({"assets", "list"}).out,
                AllOf(HasSubstr("arm.md5mesh"), HasSubstr("swing.md5anim"), Not(HasSubstr("missing"))));
    EXPECT_THAT(game.run({"assets", "orphans"}).out, AllOf(HasSubstr("unused.md5anim"), Not(HasSubstr("swing"))));
    const support::GameFolder release;
    ASSERT_EQ(game.run({"assets", "pack", "-o", (release.path() / "a.pk4").string()}).status, 0);
    EXPECT_THAT(release.read("a.pk4"), AllOf(HasSubstr("swing.md5anim"), Not(HasSubstr("unused"))));
}

TEST_F(AnimationCommands, CheckReadsTheFilesOfADeclarationThatNoMapUses) {
    EXPECT_EQ(game.run({"check", ".", "--werror"}).status, 0);

    game.write("def/b.def", "model b {\n  inherit arm\n  anim kick kick.md5anim\n}\nmodel c { mesh c.md5mesh }\n");
    game.write("kick.md5anim", formats::arm_clip({{}}, "knee"));
    game.write("c.md5mesh", "MD5Version 10\nnumJoints none");
    const Outcome outcome = game.run({"check", "."});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out + outcome.err,
                AllOf(HasSubstr("b.def:3:13: error: "), HasSubstr("the joint 'knee'"),
                      HasSubstr("b.def:5:16: warning: "), HasSubstr("line 2: expected a count, found 'none'")));
}

TEST_F(AnimationCommands, PreviewPlaysAndBlendsClips) {
    for (const char* asset : {"arm", "toy", "arm.md5mesh", "def/a.def"}) {
        EXPECT_THAT(posed_vertices(preview({asset}), 0), leans(90)) << asset;
    }
    EXPECT_THAT(posed_vertices(preview({"arm", "--play", "swing"}), 0.5), leans(45));
    EXPECT_THAT(posed_vertices(preview({"arm", "--play", "swing,idle", "--blend", "0.25"}), 0), leans(22.5));

    // With no declaration, the clips beside the mesh that fit it.
    game.write("spare/b.md5mesh", formats::kArmMesh);
    game.write("spare/other.md5anim", formats::arm_clip({{}}, "knee"));
    for (const char* dialect : {"native", "doom3", "bfg", "darkmod", "xreal"}) {
        const loader::World world = preview({"spare/b.md5mesh", "--dialect", dialect});
        EXPECT_EQ(world.skeleton_of({}).clips().size(), 1);
        EXPECT_EQ(world.animation_of({}).first.clip, world.skeleton_of({}).clip("unused"));
    }
}

TEST_F(AnimationCommands, PreviewRefusesAClipThatIsNotThere) {
    const Outcome outcome = game.run({"preview", "arm", "--play", "idle,fly", "-o", "p.bmap"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the model 'arm' has no clip 'fly'; it has swing, idle"));
    EXPECT_FALSE(game.has("p.bmap"));
    EXPECT_THAT(game.run({"preview", "crate", "--play", "idle"}).err, HasSubstr("has no clip 'idle'"));
    EXPECT_EQ(game.run({"preview", "arm", "--play", "idle", "--blend", "0.5"}).status, 2);
    EXPECT_EQ(game.run({"preview", "arm", "--play", "idle,swing", "--blend", "2"}).status, 2);
}

TEST_F(AnimationCommands, TheDemosFigureWalksWithoutSlidingItsFeet) {
    loader::World world = preview({"demo/figure", "--game", BSPC_DEMO_FOLDER, "--play", "walk"});
    const bmap::Clip& walk = world.skeleton_of({}).clips()[world.skeleton_of({}).clip("walk")];
    const double speed = walk.travel[0] / walk.duration;
    const auto foot = [&](double time) {
        return Vec3(to_vector(world.joint_placement({}, "left_foot", time).origin) + speed * time * Vec3::UnitX());
    };

    EXPECT_NEAR(speed, 60, 1e-3);
    EXPECT_LT((foot(0.1) - foot(0.22)).norm(), 0.2);
}

}  // namespace
}  // namespace bspc::testing

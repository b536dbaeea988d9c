#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "bspc/pipeline/sample_game.hpp"
#include "bspc/support/test_map.hpp"

namespace bspc::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string sizes_with_step(const std::string& step) {
    return R"(entityDef aas_types { "type0" "aas32" "type1" "aas_rat" }
        entityDef aas32 {
            "fileExtension" "aas32" "mins" "-16 -16 0" "maxs" "16 16 64" "usePatches" "0" "writeBrushMap" "0"
            "playerFlood" "0" "allowSwimReachabilities" "0" "allowFlyReachabilities" "0" "gravity" "0 0 -1000"
            "maxBarrierHeight" "48" "maxWaterJumpHeight" "20" "maxFallHeight" "64" "minFloorCos" "0.7"
            "tt_barrierJump" "100" "tt_startCrouching" "100" "tt_waterJump" "100" "tt_startWalkOffLedge" "100"
            "maxStepHeight" ")" +
           step + R"(" }
        entityDef aas_rat { "inherit" "aas32" "fileExtension" "aas_rat" "mins" "-6 -6 0" "maxs" "6 6 10" }
        entityDef guard { "use_aas" "aas32" "size" "32 32 64" }
        entityDef rat { "use_aas" "aas_rat" "size" "12 12 10" })";
}

TestMap room_with_ais(std::initializer_list<const char*> classes) {
    TestMap map = one_room();
    for (const char* classname : classes) {
        map.add(TestEntity{{{"classname", classname}}, Vec3(0, 0, 1)});
    }
    return map;
}

class AasFiles : public ::testing::Test {
protected:
    const GameFolder game{{"def/ai.def", sizes_with_step("18")},
                          {"materials/a.mtr", "wall { diffusemap _white }"},
                          {"maps/a.map", room_with_ais({"guard", "rat"}).text()}};
};

TEST_F(AasFiles, DmapWritesEachSizeAndTheDepfileNamesThem) {
    EXPECT_THAT(game.run({"dmap", "a"}).out, StartsWith("maps/a.proc, maps/a.cm, maps/a.aas32, maps/a.aas_rat: "));
    EXPECT_THAT(game.run({"dmap", "a", "--depfile=a.d"}).out, HasSubstr("up to date"));
    EXPECT_THAT(game.read("a.d"), StartsWith("maps/a.proc maps/a.cm maps/a.aas32 maps/a.aas_rat:"));
    EXPECT_THAT(game.run({"maps/a.map", "--emit=cm,aas", "-o", "out/b.bmap"}).out,
                StartsWith("out/b.cm, out/b.aas32, out/b.aas_rat: "));
    EXPECT_EQ(game.read("out/b.aas32"), game.read("maps/a.aas32"));
}

TEST_F(AasFiles, AMissingFileOrAChangedSizeIsCompiledAgain) {
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    const std::string first = game.read("maps/a.aas_rat");
    std::filesystem::remove(game.path() / "maps/a.aas_rat");
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    EXPECT_EQ(game.read("maps/a.aas_rat"), first);
    game.write("def/ai.def", sizes_with_step("12"));
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    EXPECT_NE(game.read("maps/a.aas_rat"), first);
}

TEST_F(AasFiles, ASizeThatIsNoLongerUsedIsRemovedButNoOtherFileIs) {
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    game.write("maps/a.aas32_backup", game.read("maps/a.aas32"));
    game.write("maps/a.aas32", "notes");
    game.write("maps/a.map", room_with_ais({}).text());
    ASSERT_EQ(game.run({"dmap", "noAAS", "a"}).status, 0);
    EXPECT_TRUE(game.has("maps/a.aas_rat"));
    EXPECT_THAT(game.run({"dmap", "a"}).err, HasSubstr("maps/a.aas_rat: note: removed"));
    EXPECT_FALSE(game.has("maps/a.aas_rat"));
    EXPECT_TRUE(game.has("maps/a.aas32") && game.has("maps/a.aas32_backup"));
}

TEST_F(AasFiles, ARegionOrAFailureLeavesTheOldFilesWhole) {
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    const std::string proc = game.read("maps/a.proc");
    const std::string first = game.read("maps/a.aas32");
    game.write("maps/a.map", room_with_ais({"guard"}).add_light({0, 0, 999}).text());
    EXPECT_THAT(game.run({"dmap", "a"}).err, HasSubstr("maps/a.aas32: note: this file is from an earlier compile"));

    const TestMap changed = room_with_ais({"guard", "rat"}).add(box({64, 64, 0}, {96, 96, 32}));
    game.write("maps/a.map", changed.text());
    std::filesystem::remove(game.path() / "maps/a.aas_rat");
    game.write("maps/a.aas_rat/in_the_way", "");
    EXPECT_EQ(game.run({"dmap", "a"}).status, 1);
    EXPECT_EQ(game.read("maps/a.proc"), proc);

    game.write("maps/a.reg", changed.text());
    EXPECT_THAT(game.run({"dmap", "a.reg"}).out, Not(HasSubstr(".aas")));
    EXPECT_EQ(game.read("maps/a.aas32"), first);
}

#ifndef _WIN32
TEST_F(AasFiles, APipeThatCameWithTheGameIsRefused) {
    ASSERT_EQ(mkfifo((game.path() / "maps/a.aas32").c_str(), S_IRUSR | S_IWUSR), 0);
    EXPECT_THAT(game.run({"dmap", "a"}).err, HasSubstr("'maps/a.aas32' is not an .aas"));
}
#endif

}  // namespace
}  // namespace bspc::testing

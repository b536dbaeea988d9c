#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>

#include "bspc/pipeline/sample_game.hpp"
#include "formats/map.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

class EngineFilesTest : public ::testing::Test {
protected:
    EngineFilesTest() {
        for (const char* name : kStale) {
            game.write(name, "stale");
        }
    }

    static constexpr std::array kStale{"maps/a.reg", "maps/A.cm", "generated/maps/a.bproc", "generated/maps/a.bcm"};
    const GameFolder game{sample_files()};

    [[nodiscard]] std::vector<std::string> left() const {
        std::vector<std::string> names;
        // On Windows, a new `a.cm` answers to the name `A.cm`.
        std::ranges::copy_if(kStale, std::back_inserter(names),
                             [&](const char* name) { return game.has(name) && game.read(name) == "stale"; });
        return names;
    }
};

TEST_F(EngineFilesTest, DmapRemovesWhatThatEnginesDmapDoesAndSaysSo) {
    EXPECT_THAT(game.run({"dmap", "a", "--dialect=doom3"}).err, HasSubstr("maps/a.reg: note: removed"));
    EXPECT_THAT(left(), ::testing::ElementsAre("generated/maps/a.bproc", "generated/maps/a.bcm"));
    ASSERT_EQ(game.run({"dmap", "a", "--dialect=bfg"}).status, 0);
    EXPECT_THAT(left(), ::testing::IsEmpty());
    game.write("generated/maps/a.bproc", "stale");
    EXPECT_THAT(game.run({"dmap", "a", "--dialect=bfg"}).out, HasSubstr("up to date"));
    EXPECT_THAT(left(), ::testing::IsEmpty());
}

TEST_F(EngineFilesTest, NothingIsRemovedByAFailureOrAPlainCompileOrOneToAnotherFolder) {
    const std::string warnings = game.run({"maps/a.map", "--emit=proc"}).err;
    EXPECT_THAT(warnings, HasSubstr("maps/a.reg: warning: the engine loads this file in place of 'maps/a.map'"));
    EXPECT_THAT(warnings, HasSubstr("a.bproc: warning: the engine loads this file in place of 'maps/a.proc'"));
    EXPECT_EQ(game.run({"dmap", "a", "-o", "elsewhere/"}).status, 0);
    game.write("maps/a.map", SampleMap{.leaks = true}.text());
    EXPECT_EQ(game.run({"dmap", "a"}).status, 1);
    EXPECT_EQ(left().size(), kStale.size());
}

TEST_F(EngineFilesTest, NoCmLeavesNoOldCollisionAndNoAasKeepsTheOldNavigation) {
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    EXPECT_TRUE(game.has("maps/a.cm"));
    game.write("maps/a.aas48", "DewmAAS \"1.07\" 1");
    const Outcome outcome = game.run({"dmap", "noCM", "noAAS", "a"});
    EXPECT_THAT(outcome.out, HasSubstr("maps/a.proc: "));
    EXPECT_THAT(outcome.err, HasSubstr("maps/a.aas48: warning"));
    EXPECT_FALSE(game.has("maps/a.cm"));
    EXPECT_TRUE(game.has("maps/a.aas48"));
}

TEST_F(EngineFilesTest, CollisionAloneClearsOnlyItsOwnCopies) {
    EXPECT_THAT(game.run({"maps/a.map", "--emit=cm"}).err,
                HasSubstr("a.bcm: warning: the engine loads this file in place of 'maps/a.cm'"));
    ASSERT_EQ(game.run({"dmap", "a", "--emit=cm"}).status, 0);
    EXPECT_THAT(left(), ::testing::ElementsAre("maps/a.reg", "generated/maps/a.bproc"));
    EXPECT_FALSE(game.has("maps/a.proc"));
}

TEST_F(EngineFilesTest, AChangedOrMissingCmIsWrittenAgain) {
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    const std::string written = game.read("maps/a.cm");
    game.write("maps/a.cm", "the engine's");
    EXPECT_THAT(game.run({"dmap", "a", "--depfile=a.d", "--report=a.json"}).out, Not(HasSubstr("up to date")));
    EXPECT_EQ(game.read("maps/a.cm"), written);
    EXPECT_THAT(game.read("a.d"), ::testing::StartsWith("maps/a.proc maps/a.cm:"));
    EXPECT_THAT(game.read("a.json"), HasSubstr(R"("outputs":["maps/a.proc","maps/a.cm"])"));
}

TEST_F(EngineFilesTest, QuakesDialectsHaveOnlyTheProc) {
    game.write("maps/q.map", SampleMap().text());
    const Outcome refused = game.run({"maps/q.map", "--dialect=xreal", "--emit=cm"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("loads no .cm"));
    EXPECT_THAT(game.run({"dmap", "noFlood", "q", "--dialect=xreal"}).out, HasSubstr("maps/q.proc: "));
}

TEST_F(EngineFilesTest, AskingForNavigationInAGameWithNoSizesGetsAWarning) {
    const Outcome outcome = game.run({"maps/a.map", "--emit=aas", "--depfile=a.d"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("[no-aas-types]"));
    EXPECT_THAT(game.read("a.d"), ::testing::StartsWith("a.d:"));
    EXPECT_THAT(game.run({"dmap", "a"}).err, Not(HasSubstr("[no-aas-types]")));
    EXPECT_EQ(game.run({"maps/a.map", "--report=maps/a.aas48"}).status, 2);
}

TEST_F(EngineFilesTest, APackTakesTheSizesAndWarnsOfStaleFiles) {
    game.write("def/sizes.def", R"(entityDef aas_types { "type0" "small" })");
    game.write("def/small.def", R"(entityDef small { "fileExtension" "aas32" })");
    game.write("maps/a.aas32", "DewmAAS \"1.07\" 1");
    EXPECT_THAT(game.run({"assets", "list"}).out, HasSubstr("def/small.def"));
    const std::string warnings = game.run({"assets", "pack", "-o", "out/p.pk4"}).err;
    EXPECT_THAT(warnings, HasSubstr("[stale-navigation]"));
    EXPECT_THAT(warnings, HasSubstr("[stale-collision]"));
}

TEST_F(EngineFilesTest, AStrangersGameCannotHaveFilesRemovedOutsideIt) {
    const GameFolder other{{"maps/a.cm", "theirs"}, {"maps/a.bproc", "theirs"}};
    fs::remove_all(game.path() / "generated");
    support::make_link(other.path(), game.path() / "generated");
    ASSERT_EQ(game.run({"dmap", "a"}).status, 0);
    game.write("bspc.cfg", "out-dir = " + other.path().string());
    ASSERT_EQ(game.run({"dmap", "noCM", "a"}).status, 0);
    EXPECT_TRUE(other.has("maps/a.cm") && other.has("maps/a.bproc"));
}

TEST_F(EngineFilesTest, ARegionIsCompiledWhenItIsNamed) {
    game.write("maps/a.reg", SampleMap{.has_portal = false}.text());
    const Outcome outcome = game.run({"dmap", "a.reg"});
    EXPECT_THAT(outcome.out, HasSubstr("maps/a.proc, maps/a.cm: 1 area,"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("engine-loads-other")));
    EXPECT_TRUE(game.has("maps/a.reg"));
}

TEST_F(EngineFilesTest, OneInAnArchiveGetsAWarning) {
    game.write_archive("p.pk4", {{"maps/a.reg", "stale"}});
    fs::remove(game.path() / "maps/a.reg");
    EXPECT_THAT(game.run({"dmap", "a"}).err, HasSubstr("p.pk4/maps/a.reg: warning"));
}

TEST_F(EngineFilesTest, NoOutputIsPutWhereTheEngineWouldLoadItAsTheMap) {
    game.write("bspc.cfg", "dialect = bfg");
    EXPECT_EQ(game.run({"maps/a.map", "--emit=gltf"}).status, 0);
    EXPECT_TRUE(game.has("maps/a_export.glb"));
    EXPECT_EQ(game.run({"maps/a.map", "--emit=gltf", "-o", "maps/a.glb"}).status, 2);
    EXPECT_EQ(game.run({"maps/a.map", "--report", "maps/hills.json"}).status, 2);
    EXPECT_EQ(game.run({"check", "materials", "--write-baseline", "maps/hills.json"}).status, 2);
    EXPECT_FALSE(game.has("maps/a.glb") || game.has("maps/hills.json"));
}

std::uint32_t checksum_of(const std::string& text, decl::DialectId dialect = decl::DialectId::doom3) {
    decl::Diagnostics diagnostics;
    return formats::engine_checksum(formats::parse_map({"a.map", text}, diagnostics).value(), dialect);
}

TEST_F(EngineFilesTest, NavigationThatIsNotTheMapsGetsAWarningEvenWhenTheMapIsUpToDate) {
    const std::uint32_t sum = checksum_of(SampleMap().text());
    game.write("maps/a.aas48", "DewmAAS \"1.07\"\n\n" + std::to_string(sum));
    EXPECT_THAT(game.run({"maps/a.map", "--emit=proc"}).err, Not(HasSubstr("[stale-navigation]")));
    game.write("maps/a.aas_rat", "DewmAAS \"1.07\"\n\n" + std::to_string(sum + 1));
    const Outcome outcome = game.run({"maps/a.map", "--emit=proc"});
    EXPECT_THAT(outcome.out, HasSubstr("up to date"));
    EXPECT_THAT(outcome.err, HasSubstr("maps/a.aas_rat: warning"));
}

TEST(EngineChecksum, IsTheXorOfPlanesControlPointsAndNames) {
    constexpr std::uint32_t kOne = 0x3f80'0000;
    constexpr std::uint32_t kMinusTwo = 0xc000'0000;
    constexpr std::uint32_t kMinusZero = 0x8000'0000;
    constexpr std::uint32_t kName = 'a' ^ ('b' << 1);
    EXPECT_EQ(checksum_of(R"(Version 2 { { brushDef3 { ( 1 -0 0 -2 ) ( ( 1 0 0 ) ( 0 1 0 ) ) "ab" 0 0 0 } } })"),
              kOne ^ kMinusZero ^ kMinusTwo ^ kName);
    const std::string row = "( ( 5 0 0 0 0 ) ( 5 0 0 0 0 ) ( 5 0 0 0 0 ) )";
    EXPECT_EQ(checksum_of(R"(Version 2 { } { "origin" "4 0 0" { patchDef3 { "ab" ( 3 3 4 2 0 0 0 ) ( )" + row + row +
                          row + " ) } } }"),
              kOne ^ kName ^ 4U ^ 2U);
}

TEST(EngineChecksum, RoundsANumberBetweenTwoFloatsAsTheEnginesLexerDoes) {
    const auto sum_with = [](const std::string& distance) {
        return checksum_of("Version 2 { { brushDef3 { ( 0 0 0 " + distance + R"( ) ( ( 1 0 0 ) ( 0 1 0 ) ) "" } } })");
    };
    EXPECT_EQ(sum_with("32.03126335144043"), std::bit_cast<std::uint32_t>(32.0312614F));
    EXPECT_NE(static_cast<float>(32.03126335144043), 32.0312614F);
}

TEST(EngineChecksum, DerivesAPlaneFromThreePointsInTheEntitysSpace) {
    const auto map_with = [](const std::string& keys, const std::string& texturing) {
        return "{ } { " + keys + " {\n( 0 0 8 ) ( 0 7 8 ) ( 3 0 8 ) a " + texturing + " 0 1 1\n} }";
    };
    const auto sum_of_plane = [](const std::string& plane) {
        return checksum_of("Version 2 { { brushDef3 { ( " + plane + R"( ) ( ( 1 0 0 ) ( 0 1 0 ) ) "textures/a" } } })");
    };
    EXPECT_EQ(checksum_of(map_with("", "0 0")), sum_of_plane("0 0 1 -8"));
    EXPECT_EQ(checksum_of(map_with(R"("origin" "0 0 2")", "0 0")), sum_of_plane("0 0 1 -6"));
    EXPECT_EQ(checksum_of(map_with("", "[ 1 0 0 0 ] [ 0 1 0 0 ]"), decl::DialectId::bfg),
              checksum_of(map_with("", "0 0")));
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/pipeline/sample_game.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// Its walls are the base game's.
support::Files mission_at(const std::string& folder) {
    return {{folder + "darkmod.txt", "Title: A mission"},
            {folder + "maps/a.map", SampleMap().text()},
            {folder + "materials/own.mtr", "own { { map textures/of_the_base  rgb baseTable[time] } }"}};
}

TEST(Mission, TakesItsDialectAndItsBaseGameFromWhereItLies) {
    const GameFolder game(mission_at("fms/ours/"));
    game.write_archive("tdm_base01.pk4", sample_files());
    const Outcome outcome = game.run({"fms/ours/maps/a.map", "--emit=proc"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("(darkmod dialect)"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("'wall'")));
}

TEST(Mission, WithoutItsBaseGameHasThatAsItsOneFault) {
    const GameFolder game(mission_at("a/b/"));
    game.write("a/b/maps/b.map", SampleMap().text());
    game.write("a/b/bspc.cfg", "game = ../..");
    for (const char* command : {"check", "compile"}) {
        const Outcome outcome = game.run({command, "a/b", "--format=json"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(json_column(outcome.out, "/diagnostics", "rule"), ElementsAre("no-base-game")) << command;
    }
    EXPECT_FALSE(game.has("a/b/maps/a.bmap"));
    EXPECT_THAT(game.run({"check", "a/b", "--rule", "no-base-game=off"}).err, HasSubstr("[leak]"));
}

TEST(Check, ReportsAllThatACompileDoesAndEachFaultOnce) {
    const GameFolder game(sample_files());
    game.write("maps/a.map", SampleMap{.skin = "gone"}.text());
    for (const auto& [name, bytes] : sample_files()) {
        if (name.ends_with(".png") || name.ends_with(".tga") || name.ends_with(".obj") || name.ends_with(".ase")) {
            game.write(name, "damaged");
        }
    }
    const auto messages = [&](const char* command) {
        return json_column(game.run({command, "maps/a.map", "--format=json"}).out, "/diagnostics", "message");
    };
    const std::vector<std::string> checked = messages("check");
    const std::vector<std::string> compiled = messages("compile");
    EXPECT_THAT(compiled, ::testing::Contains(HasSubstr("a placeholder takes its place")));
    EXPECT_THAT(checked, ::testing::IsSupersetOf(compiled));
    EXPECT_THAT(checked, ::testing::Contains(HasSubstr("the skin 'gone'")).Times(1));
}

TEST(Mission, IsKnownInAnArchive) {
    const GameFolder game;
    game.write_archive("ours.pk4", mission_at(""));
    EXPECT_THAT(json_column(game.run({"check", "ours.pk4", "--format=json"}).out, "/diagnostics", "rule"),
                ElementsAre("no-base-game"));
}

TEST(Mission, FindsItsBaseGameWhenLinkedPackedOrOverridden) {
    const GameFolder game(mission_at("repository/"));
    game.write_archive("tdm/tdm_base01.pk4", sample_files());
    game.write_archive("tdm/fms/packed/ours.pk4", mission_at(""));
    game.write_archive("tdm/fms/dropped.pk4", mission_at(""));
    game.write("staging/materials/new.mtr", "");
    support::make_link("../../repository", game.path() / "tdm/fms/ours");
    const std::vector<std::vector<std::string>> commands{
        {"tdm/fms/ours/maps/a.map"},
        {"maps/a.map", "--game=tdm/fms/ours", "--game=staging"},
        {"maps/a.map", "--game=tdm/fms/packed/ours.pk4", "-o", "a.bmap"},
        {"maps/a.map", "--game=tdm/fms/dropped.pk4", "-o", "a.bmap"}};
    for (const auto& command : commands) {
        const Outcome outcome = game.run(command);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, Not(HasSubstr("'wall'")));
    }
    EXPECT_THAT(game.run({"maps/a.map", "--game=repository", "--game=staging"}).err, HasSubstr("[no-base-game]"));
}

TEST(Mission, IsMarkedInAnyLetterCaseByAFileThatIsNoOrphan) {
    const GameFolder game{{"fms/ours/Darkmod.txt", ""}, {"fms/ours/maps/a.map", SampleMap().text()}};
    game.write_archive("tdm_base01.pk4", sample_files());
    EXPECT_THAT(game.run({"check", "fms"}).err, HasSubstr("(darkmod dialect)"));
    const Outcome outcome = game.run({"assets", "orphans", "fms/ours"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "");
}

}  // namespace
}  // namespace bspc::testing

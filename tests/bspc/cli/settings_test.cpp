#include <gmock/gmock.h>

#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::cli {
namespace {

using namespace std::string_literals;
using support::GameFolder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Doom 3 groups from the right.
bool reads_as_doom3(const GameFolder& game, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"eval", "8 - 4 - 2"});
    const auto outcome = game.run(options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out == "6\n";
}

TEST(Settings, OfALaterGameWinAndTheCommandLineBeatsAll) {
    const GameFolder game({{"bspc.cfg", "dialect = doom3"},
                           {"d3/bspc.cfg", "dialect = doom3"},
                           {"tdm/bspc.cfg", "dialect = darkmod"},
                           {"bare/readme", ""}});
    EXPECT_TRUE(reads_as_doom3(game));
    EXPECT_FALSE(reads_as_doom3(game, {"--game", "bare"}));
    EXPECT_TRUE(reads_as_doom3(game, {"--game", "tdm", "--game", "d3", "--game", "bare"}));
    EXPECT_FALSE(reads_as_doom3(game, {"--game", "d3", "--game", "tdm"}));
    EXPECT_FALSE(reads_as_doom3(game, {"--dialect", "native", "--game", "d3"}));
}

TEST(Settings, AreReadHoweverTheyWereTyped) {
    for (const std::string& text : {"# Ours\r\n\r\ndialect=doom3 # id's\r\n"s, "\xef\xbb\xbf\tDialect = \"DOOM3\""s,
                                    "dialect\xc2\xa0=\xa0 doom3\nthreads = 2\nwerror = no"s}) {
        EXPECT_TRUE(reads_as_doom3(GameFolder({{"bspc.cfg", text}}))) << text;
    }
}

TEST(Settings, InUtf16WithNoMarkAreRefusedByName) {
    const auto outcome = GameFolder({{"bspc.cfg", "v\0i\0s\0=\0f\0u\0l\0l\0"s}}).run({"eval", "1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("byte order mark"));
}

TEST(Settings, NameABaseGameRelativeToTheirFile) {
    const GameFolder game({{"base/bspc.cfg", "dialect = doom3\ngame = ../mod"},
                           {"base/t/a.tga", ""},
                           {"mod/bspc.cfg", "game = ..\\base\nformat = json"},
                           {"mod/materials/a.mtr", "m { diffuseMap t/a GLASS_MACRO }"}});
    EXPECT_THAT(support::json_column(game.run({"check", "mod"}).out, "/diagnostics", "rule"),
                ElementsAre("wrong-dialect"));
}

TEST(Settings, SetTheLevelOfARule) {
    const GameFolder game({{"bspc.cfg", "rule = missing-image = off\nrule = unknown-keyword=warning"},
                           {"materials/a.mtr", "m { diffuseMap absent bad }"}});
    const auto levels = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"check", ".", "--format=json"});
        return support::json_column(game.run(options).out, "/diagnostics", "severity");
    };
    EXPECT_THAT(levels({}), ElementsAre("warning"));
    EXPECT_THAT(levels({"--rule", "missing-image=error"}), ElementsAre("error", "warning"));
    EXPECT_THAT(levels({"--rule", "missing-image=note", "--werror"}), ElementsAre("note", "error"));
    EXPECT_THAT(levels({"--rule", "unknown-keyword=off", "--werror"}), IsEmpty());
}

TEST(Settings, ThatAreWrongAreReportedAtTheirLine) {
    for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"\ndailect = doom3", "bspc.cfg:2: unknown option 'dailect'; did you mean 'dialect'?"},
             {"dialect = source", "bspc.cfg:1: unknown dialect 'source'; choose from native, doom3"},
             {"dialect doom3", "bspc.cfg:1: expected 'option = value'"},
             {"[bspc]", "bspc.cfg:1: expected 'option = value'"},
             {"werror = maybe", "bspc.cfg:1: expected true or false"},
         }) {
        const auto outcome = GameFolder({{"bspc.cfg", text}}).run({"eval", "1"});
        EXPECT_EQ(outcome.status, 2) << text;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(CommandLine, ThatIsWrongGivesStatus2AndTheFix) {
    const GameFolder game({{"a.mtr", ""}});
    for (const auto& [arguments, message] : std::initializer_list<std::pair<std::vector<std::string>, const char*>>{
             {{}, "usage: bspc COMMAND"},
             {{"chekc", "."}, "did you mean 'check'?"},
             {{"check"}, "name a file"},
             {{"check", ".", "--werorr"}, "did you mean '--werror'?"},
             {{"check", ".", "--format"}, "--format"},
             {{"check", ".", "--format=xml"}, "choose from text, json, sarif, github"},
             {{"check", ".", "--rule", "missing-images=off"}, "did you mean 'missing-image'?"},
             {{"check", ".", "--rule", "syntax"}, "expected RULE=LEVEL"},
             {{"check", ".", "--threads", "0"}, "a whole number from 1"},
             {{"eval", "1", "+", "2"}, "in quotes"},
             {{"eval", "1", "--set", "time=soon"}, "NAME=NUMBER"},
         }) {
        const auto outcome = game.run(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(CommandLine, HelpListsACommandsOwnOptionsAndTheCommonOnes) {
    const auto outcome = GameFolder().run({"check", "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("--write-baseline FILE"), HasSubstr("--dialect native|doom3|")));
}

}  // namespace
}  // namespace bspc::cli

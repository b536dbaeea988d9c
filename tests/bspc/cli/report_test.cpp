#include <gmock/gmock.h>

#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::cli {
namespace {

using support::GameFolder;
using support::json_at;
using support::json_column;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kMisspelt = "wall\n{\n\t{ map _white\tblned add }\n}\n";

TEST(Report, AsTextHasAPlaceASourceLineAndACaret) {
    const auto outcome = GameFolder({{"materials/a.mtr", kMisspelt}}).run({"check", "."});
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.err,
              "materials/a.mtr:3:15: error: unknown stage keyword 'blned'; did you mean 'blend'? [unknown-keyword]\n"
              "    3 |     { map _white    blned add }\n"
              "      |                     ^~~~~\n"
              "Checked 1 file: 1 error, 0 warnings (native dialect).\n");
}

TEST(Report, AsQuietTextHasOnlyErrors) {
    const GameFolder game({{"materials/a.mtr", "m { diffuseMap absent }"}});
    EXPECT_EQ(game.run({"check", ".", "-q"}).err, "");
    EXPECT_THAT(game.run({"check", ".", "-q", "--werror"}).err, HasSubstr("[missing-image]"));
}

TEST(Report, AsJsonIsOneObjectOnStandardOutput) {
    const auto outcome = GameFolder({{"materials/a.mtr", kMisspelt}}).run({"check", ".", "--format", "json"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(json_at(outcome.out, ""),
              R"({"diagnostics":[{"column":15,"decl":"wall","file":"materials/a.mtr","fixes":[{"certain":false,)"
              R"("edits":[{"column":15,"end_column":20,"end_line":3,"line":3,"text":"blend"}],)"
              R"("title":"Write 'blend'"}],"line":3,)"
              R"("message":"unknown stage keyword 'blned'; did you mean 'blend'?",)"
              R"("rule":"unknown-keyword","severity":"error"}]})");
    EXPECT_EQ(GameFolder({{"a.mtr", ""}}).run({"check", ".", "--format", "json"}).out, "{\"diagnostics\":[]}\n");
}

TEST(Report, AsSarifHasRulesAndPathsFromTheRepository) {
    const GameFolder game({{".git/HEAD", ""}, {"my mod/materials/a#1.mtr", kMisspelt}});
    const std::string out = game.run({"check", game.path().string(), "--format", "sarif"}).out;

    EXPECT_EQ(json_at(out, "/version"), "2.1.0");
    EXPECT_THAT(json_column(out, "/runs/0/tool/driver/rules", "id"), testing::Contains("unknown-keyword"));
    EXPECT_THAT(json_column(out, "/runs/0/results", "ruleId"), ElementsAre("unknown-keyword"));
    EXPECT_EQ(json_at(out, "/runs/0/results/0/locations/0/physicalLocation"),
              R"({"artifactLocation":{"uri":"my%20mod/materials/a%231.mtr"},)"
              R"("region":{"endColumn":20,"startColumn":15,"startLine":3}})");
}

TEST(Report, AsWorkflowCommandsCannotStartAnother) {
    const GameFolder game({{"a,b:\n::stop.mtr", "m { diffuseMap \"5%0A,\" }"}});
    EXPECT_EQ(game.run({"check", ".", "--format", "github", "--rule", "missing-image=note"}).out,
              "::notice file=a%2Cb%3A%0A%3A%3Astop.mtr,line=1,col=16,title=missing-image::"
              "the image '5%250A,' is not in the game folders\n");
}

TEST(Report, SendsNoControlCodeInAnyFormat) {
    // A colour change, a bell, DEL, a C1 code in Latin-1 and in UTF-8, a quote, and a right-to-left override.
    const std::string name = std::string("\x1b[31m\a\x7f\x9b\xc2\x9b'") + std::string{'\xe2', '\x80', '\xae'};
    const GameFolder game({{name + ".mtr", '"' + name + "\" { diffuseMap \"" + name + "\" }"}});
    const auto is_plain = [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); };
    for (const std::vector<std::string>& arguments : std::initializer_list<std::vector<std::string>>{
             {"check", "."},
             {"check", ".", "--format=json"},
             {"check", ".", "--format=sarif"},
             {"check", ".", "--format=github"},
             {"check", ".", "--dialect", name},
             {"dump", "."},
             {"eval", '"' + name + '"'},
         }) {
        const auto outcome = game.run(arguments);
        EXPECT_THAT(outcome.out + outcome.err, HasSubstr("[31m"));
        EXPECT_TRUE(std::ranges::all_of(outcome.out + outcome.err, is_plain)) << testing::PrintToString(arguments);
    }
    EXPECT_THAT(json_at(game.run({"check", ".", "--format=json"}).out, "/diagnostics/0/message"),
                HasSubstr("\x1b[31m\a\x7f\xc2\x9b\xc2\x9b'"));
}

std::vector<std::string> new_faults(const GameFolder& game, const std::string& folder) {
    const auto outcome = game.run({"check", folder, "--baseline", folder + "/known.json", "--format=json"});
    std::vector<std::string> lines = json_column(outcome.out, "/diagnostics", "line");
    EXPECT_EQ(outcome.status, lines.empty() ? 0 : 1);
    return lines;
}

TEST(Baseline, ExcusesEachKnownFaultOnceWhereverItMoves) {
    const GameFolder game({{"old/materials/a.mtr", "m { caf\xe9 }"}});
    EXPECT_EQ(game.run({"check", "old", "--write-baseline", "old/known.json"}).status, 0);
    EXPECT_THAT(new_faults(game, "old"), IsEmpty());

    std::filesystem::rename(game.path() / "old", game.path() / "new");
    game.write("new/materials/a.mtr", "other { caf\xe9 }\nm {\nwrong\n   caf\xe9\ncaf\xe9\n}");
    EXPECT_THAT(new_faults(game, "new"), ElementsAre("1", "3", "5"));
}

TEST(Baseline, IsNeverWrittenOverASource) {
    for (const std::string source : {"a.mtr", "a.DEF", "a.map", "bspc.cfg", "other/a.pk4"}) {
        const GameFolder game({{source, "\n"}, {"b.mtr", "m { }"}});
        const auto outcome = game.run({"check", "--write-baseline", source, "b.mtr"});

        EXPECT_EQ(outcome.status, 2) << source;
        EXPECT_THAT(outcome.err, testing::HasSubstr("would write over"));
        EXPECT_EQ(game.read(source), "\n");
    }
}

TEST(Baseline, IsNeverWrittenAtTheWordOfWhatIsBeingChecked) {
    const GameFolder game({{"game/bspc.cfg", "write-baseline = ../notes"}, {"game/a.mtr", "m { wrong }"}});
    const auto outcome = game.run({"check", "game"});

    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("bspc.cfg:1: write-baseline is only for the command line"));
    EXPECT_FALSE(game.has("notes"));
}

TEST(Baseline, NeverHidesThatAFileCouldNotBeRead) {
    const GameFolder game({{"a.mtr", "m { }"}, {"damaged.json", "{\"version\":1}"}});
    EXPECT_EQ(game.run({"check", "absent.mtr", "--write-baseline", "known.json"}).status, 1);
    EXPECT_EQ(json_at(game.read("known.json"), "/faults"), "[]");
    for (const std::string baseline : {"absent.json", "damaged.json"}) {
        const auto outcome = game.run({"check", "a.mtr", "--baseline", baseline});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::StartsWith(baseline + ": error"));
    }
}

TEST(Sarif, PlacesEveryResultAndKeepsUsersTextFromBeingMarkup) {
    const GameFolder game({{"materials/a.mtr", "a { diffusemap \"[x](y){0}\" }"}});
    const std::string results = support::json_at(game.run({"check", ".", "--format=sarif"}).out, "/runs/0/results");
    EXPECT_THAT(results, HasSubstr(R"(\\[x\\](y){{0}})"));
    const std::string dmap = game.run({"dmap", "--format=sarif", "noAAS", "absent"}).out;
    EXPECT_EQ(support::json_at(dmap, "/runs/0/results/0/locations/0/physicalLocation"),
              R"({"artifactLocation":{"uri":"maps/absent.map"},"region":{"startLine":1}})");
}

TEST(Sarif, KeepsToGitHubsLimitAndKeepsTheErrors) {
    std::string text;
    for (int i = 0; i < 25'100; ++i) {
        text += "m" + std::to_string(i) + " { diffusemap absent }\n";
    }
    const GameFolder game({{"materials/a.mtr", text + "last { blned }"}});
    const auto levels =
        support::json_column(game.run({"check", ".", "--format=sarif"}).out, "/runs/0/results", "level");
    EXPECT_EQ(levels.size(), 25'000U);
    EXPECT_EQ(levels.front(), "error");
}

TEST(Text, PutsErrorsLastAndThenNamesTheDialect) {
    const GameFolder game({{"materials/a.mtr", "a { blned }\nb { diffusemap absent }"}});
    const std::string text = game.run({"check", ".", "--dialect=doom3"}).err;
    EXPECT_LT(text.find("warning:"), text.find("error:"));
    EXPECT_THAT(text, testing::EndsWith("1 error, 1 warning (doom3 dialect).\n"));
}

}  // namespace
}  // namespace bspc::cli

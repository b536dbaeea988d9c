#include <gmock/gmock.h>

#include <set>

#include "bspc/lsp/editor.hpp"

namespace bspc::lsp {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

support::Files lamp_game() {
    return {{"bspc.cfg", "dialect = doom3\n"},
            {"materials/tables.mtr", "table flicker { { 0, 1 } }\n"},
            {"materials/lamps.mtr", "lamp { { map _white\nrgb flicker[time] } }\n"}};
}

TEST(LspDiagnostics, FollowUnsavedTextAcrossFiles) {
    Editor editor(lamp_game());
    editor.open("materials/tables.mtr");
    EXPECT_THAT(editor.faults("materials/lamps.mtr"), IsEmpty());

    editor.edit("materials/tables.mtr", {0, 12}, {0, 13}, "");
    EXPECT_THAT(editor.faults("materials/lamps.mtr"), ElementsAre("1:4-11 unknown-table"));
    EXPECT_THAT(editor.diagnostics[editor.uri("materials/lamps.mtr")][0]["message"], HasSubstr("'flicke'?"));

    editor.close("materials/tables.mtr");
    EXPECT_THAT(editor.faults("materials/lamps.mtr"), IsEmpty());
    EXPECT_THAT(editor.complaints, IsEmpty());
}

TEST(LspDiagnostics, AreThoseOfCheckUnderTheSameSettings) {
    const support::Files files{
        {"bspc.cfg", "dialect = doom3\nrule = missing-image=off\nrule = duplicate-key=error\ngame = base\n"},
        {"base/materials/base.mtr", "theirs { nonsense }\nshared { }"},
        {"materials/a.mtr", "shared { diffuseMap gone }\nb { { blned add } }\nc { frobstage_none }"},
        {"materials/sub/lost.mtr", "lost { }"},
        {"def/a.def", "entityDef e { \"a\" \"1\"\n\"a\" \"2\"\n\"inherit\" \"nobody\" }"},
        {"skins/a.skin", "skin s { a theirs\nb nothing }"}};
    Editor editor(files);
    editor.open("materials/a.mtr");

    std::multiset<std::string> checked;
    const Json report = Json::parse(editor.game.run({"check", "--format=json", "materials", "def", "skins"}).out);
    for (const Json& fault : report["diagnostics"]) {
        checked.insert(editor.uri(fault["file"]) + fault["rule"].dump() + fault["severity"].dump());
    }
    std::multiset<std::string> shown;
    for (const auto& [uri, faults] : editor.diagnostics) {
        for (const Json& fault : faults) {
            shown.insert(uri + fault["code"].dump() + (fault["severity"] == 1 ? "\"error\"" : "\"warning\""));
        }
    }
    EXPECT_GE(checked.size(), 6);
    EXPECT_EQ(shown, checked);
}

TEST(LspDiagnostics, LeaveOutWhatTheBaselineKnows) {
    Editor editor({{"materials/a.mtr", "a { old }\n"}});
    ASSERT_EQ(editor.game.run({"check", ".", "--write-baseline", "known.json"}).status, 0);
    editor.game.write("bspc.cfg", "baseline = known.json\n");
    editor.look_at_disk();
    EXPECT_THAT(editor.faults("materials/a.mtr"), IsEmpty());

    editor.open("materials/a.mtr", "b { fresh }\na { old }\n");
    EXPECT_THAT(editor.faults("materials/a.mtr"), ElementsAre("0:4-9 unknown-keyword"));
}

TEST(LspDiagnostics, SayOnceThatAMissionLacksItsBaseGame) {
    const Editor editor({{"darkmod.txt", ""}, {"materials/a.mtr", "a { diffuseMap stock\nnonsense }"}});

    EXPECT_THAT(editor.faults("darkmod.txt"), ElementsAre("0:0-0 no-base-game"));
    EXPECT_THAT(editor.faults("materials/a.mtr"), ElementsAre("1:0-8 unknown-keyword"));
}

TEST(LspDiagnostics, CountColumnsInTheAgreedEncoding) {
    const auto place_in = [](const Json& encodings, std::size_t column) {
        Editor editor({{"materials/é #1.mtr", ""}}, {{"general", {{"positionEncodings", encodings}}}});
        editor.open("materials/é #1.mtr", "m {\r\n/* é😀 */ metal\r\n}");
        editor.edit("materials/é #1.mtr", {1, column}, {1, column + 1}, "p");
        return editor.initialized["result"]["capabilities"]["positionEncoding"].get<std::string>() + " " +
               editor.faults("materials/é #1.mtr").at(0);
    };

    EXPECT_EQ(place_in(Json::array(), 10), "utf-16 1:10-15 unknown-keyword");
    EXPECT_EQ(place_in(Json::array({"latin-9", "utf-8", "utf-16"}), 13), "utf-8 1:13-18 unknown-keyword");
    EXPECT_EQ(place_in(Json::array({"utf-32"}), 9), "utf-32 1:9-14 unknown-keyword");
}

TEST(LspDiagnostics, AFileKeepsTheEncodingThatItIsSavedIn) {
    using namespace std::string_literals;
    Editor editor({{"materials/a.mtr", "\"caf\xe9\" { }\r\n/* \xe9 */ b { petal }"},
                   {"materials/wide.mtr", "\xff\xfew\0{\0}\0"s},
                   {"skins/a.skin", "skin s { a \"caf\xe9\" }"}});
    EXPECT_THAT(editor.faults("materials/a.mtr"), ElementsAre("1:12-17 unknown-keyword"));

    editor.open("materials/a.mtr", "\"café\" { }\r\n/* é */ b { petal }");
    editor.open("materials/wide.mtr", "w{}");

    EXPECT_THAT(editor.faults("materials/a.mtr"), ElementsAre("1:12-17 unknown-keyword"));
    EXPECT_THAT(editor.faults("skins/a.skin"), IsEmpty());
    EXPECT_THAT(editor.faults("materials/wide.mtr"), ElementsAre("0:0-0 encoding"));
}

TEST(LspDiagnostics, FollowTheDisk) {
    Editor editor(lamp_game());
    editor.open("materials/lamps.mtr", "lamp { { map textures/new\nrgb glow[time] } }");
    ASSERT_THAT(editor.faults("materials/lamps.mtr"), ElementsAre("0:13-25 missing-image", "1:4-8 unknown-table"));

    editor.game.write("textures/new.tga", "");
    editor.look_at_disk();
    EXPECT_THAT(editor.faults("materials/lamps.mtr"), ElementsAre("1:4-8 unknown-table"));

    editor.game.write("materials/tables.mtr", "table glow { { 0, 1 } } stray");
    editor.notify("workspace/didChangeWatchedFiles", Json::object());
    EXPECT_THAT(editor.faults("materials/lamps.mtr"), IsEmpty());
    EXPECT_THAT(editor.faults("materials/tables.mtr"), ElementsAre("0:24-29 syntax"));

    std::filesystem::remove(editor.game.path() / "materials/tables.mtr");
    editor.look_at_disk();
    EXPECT_THAT(editor.faults("materials/lamps.mtr"), ElementsAre("1:4-8 unknown-table"));
    EXPECT_THAT(editor.faults("materials/tables.mtr"), IsEmpty());
}

TEST(LspDiagnostics, TakeInAFileThatHasNeverBeenSaved) {
    Editor editor({{"skins/a.skin", "skin s { a fresh }"}});

    editor.open("materials/new.mtr", "fresh { petal }");
    EXPECT_THAT(editor.faults("skins/a.skin"), IsEmpty());
    EXPECT_THAT(editor.faults("materials/new.mtr"), ElementsAre("0:8-13 unknown-keyword"));

    editor.close("materials/new.mtr");
    EXPECT_THAT(editor.faults("skins/a.skin"), ElementsAre("0:11-16 unknown-material"));
    EXPECT_THAT(editor.faults("materials/new.mtr"), IsEmpty());
}

TEST(LspDiagnostics, AnEditInABaseGameReachesItsMod) {
    Editor editor({{"bspc.cfg", "game = base\n"},
                   {"base/bspc.cfg", ""},
                   {"base/materials/a.mtr", "stock { }"},
                   {"skins/a.skin", "skin s { a stock }"}});

    editor.open("base/materials/a.mtr", "other { }");

    EXPECT_THAT(editor.faults("skins/a.skin"), ElementsAre("0:11-16 unknown-material"));
}

TEST(LspDiagnostics, ABadConfigurationIsShownOnceAndCanBeMended) {
    Editor editor({{"bspc.cfg", "dialect = doom4\n"}, {"materials/a.mtr", "a { petal }"}});
    editor.open("materials/a.mtr");
    editor.look_at_disk();
    EXPECT_THAT(editor.complaints, ElementsAre(HasSubstr("bspc.cfg:1")));

    editor.game.write("bspc.cfg", "dialect = doom3\n");
    editor.look_at_disk();
    EXPECT_THAT(editor.faults("materials/a.mtr"), ElementsAre("0:4-9 unknown-keyword"));
}

TEST(LspDiagnostics, AFloodOfWarningsHidesNoError) {
    std::string text;
    for (int i = 0; i < 1200; ++i) {
        text.append("m").append(std::to_string(i)).append(" { diffuseMap gone }\n");
    }
    const Editor editor({{"materials/a.mtr", text + "last { petal }"}});

    const Strings faults = editor.faults("materials/a.mtr");
    ASSERT_EQ(faults.size(), 1001);
    EXPECT_EQ(faults[999], "1200:7-12 unknown-keyword");
    EXPECT_THAT(editor.diagnostics.begin()->second.back()["message"], HasSubstr("201 faults more"));
}

TEST(LspFixes, OfferTheEditsOfTheFaultsOnALine) {
    Editor editor(lamp_game());
    editor.open("materials/lamps.mtr", "a { metl }\nb { { map _white /* 😀 */ blned add } }");
    Json params = editor.document("materials/lamps.mtr");
    params["range"] = Json::parse(R"({"start":{"line":1,"character":0},"end":{"line":1,"character":0}})");

    const Json actions = editor.request("textDocument/codeAction", params)["result"];

    ASSERT_THAT(column(actions, "kind"), ElementsAre("quickfix"));
    EXPECT_EQ(actions[0]["edit"]["changes"][editor.uri("materials/lamps.mtr")], Json::parse(R"([{"newText":"blend",
        "range":{"start":{"line":1,"character":26},"end":{"line":1,"character":31}}}])"));
}

TEST(LspFixes, FixAllMakesOnlyTheCertainEdits) {
    Editor editor({{"textures/wall.tga", ""}, {"materials/a.mtr", "a { metl\ndiffuseMap textures/Wall }"}});
    editor.open("materials/a.mtr");
    Json params = editor.document("materials/a.mtr");
    params["range"] = Json::parse(R"({"start":{"line":0,"character":0},"end":{"line":0,"character":0}})");
    params["context"]["only"][0] = "source.fixAll";

    const Json actions = editor.request("textDocument/codeAction", params)["result"];

    ASSERT_EQ(actions.size(), 1);
    EXPECT_THAT(column(actions[0]["edit"]["changes"].front(), "newText"), ElementsAre("textures/wall"));
}

}  // namespace
}  // namespace bspc::lsp

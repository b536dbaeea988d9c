#include <gmock/gmock.h>

#include "bspc/lsp/editor.hpp"
#include "lsp/protocol/uri.hpp"
#include "platform/system.hpp"

namespace bspc::lsp {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr const char* kNew = "materials/new.mtr";

support::Files small_game() {
    return {{"bspc.cfg", "dialect = doom3\n"},
            {"materials/a.mtr",
             "table Ramp { { 0, 4 } }\n"
             "textures/wall {\n"
             "  { map textures/brick.tga\n"
             "    rgb ramp[time] } // ramp\n"
             "}\n"
             "ramp { }\n"},
            {"def/a.def", "entityDef monster { \"health\" \"5\" }\n"},
            {"skins/a.skin", "skin dark { old \"TEXTURES\\wall\" }\n"},
            {"textures/brick.tga", ""},
            {"dds/textures/stone.dds", ""},
            {"textures/notes.txt", ""}};
}

TEST(LspCompletion, OffersKeywordsWithTheirMeanings) {
    const Json items = Editor(small_game()).ask("completion", kNew, "m { {\n  alphaT| } }")["items"];

    const auto item = std::ranges::find(items, "alphaTest", [](const Json& each) { return each["label"]; });
    ASSERT_NE(item, items.end());
    EXPECT_THAT((*item)["documentation"], HasSubstr("holes"));
    EXPECT_EQ((*item)["textEdit"]["range"]["start"], Json::parse(R"({"line":1,"character":2})"));
    EXPECT_THAT(column(items, "label"), Not(Contains("rgbGen")));
}

TEST(LspCompletion, OffersTheGamesNames) {
    Editor editor(small_game());
    const auto labels = [&](const char* name, const char* text) {
        return column(editor.ask("completion", name, text)["items"], "label");
    };

    EXPECT_THAT(labels(kNew, "m { { rgb r|[time] } }"), ElementsAre("Ramp"));
    EXPECT_THAT(labels(kNew, "m { qer_editorImage textures/|\n}"), ElementsAre("textures/brick.tga", "textures/stone"));
    EXPECT_THAT(labels("skins/new.skin", "skin s { a wal| }"), ElementsAre("textures/wall"));
    EXPECT_THAT(labels("def/new.def", "entityDef e { \"inherit\" \"mo|\" }"), ElementsAre("monster"));
}

TEST(LspCompletion, SaysWhenThereAreMoreNamesThanItLists) {
    std::string tables;
    for (int i = 0; i < 300; ++i) {
        tables.append("table t").append(std::to_string(i)).append(" { { 1 } }\n");
    }
    Editor editor({{"materials/a.mtr", tables}});

    EXPECT_EQ(editor.ask("completion", kNew, "m { { rgb t|[0] } }")["isIncomplete"], true);
    EXPECT_THAT(column(editor.ask("completion", kNew, "m { { rgb t299|[0] } }")["items"], "label"),
                ElementsAre("t299"));
}

TEST(LspHover, SaysWhatAWordIsAndWhatAnExpressionGives) {
    Editor editor(small_game());
    const auto hover = [&](const char* text) {
        const Json result = editor.ask("hover", kNew, text);
        return result.is_null() ? "" : result["contents"]["value"].get<std::string>();
    };

    EXPECT_THAT(hover("m { no|shadows }"), AllOf(HasSubstr("noShadows"), HasSubstr("from casting shadows.")));
    // Doom 3 groups from the right.
    EXPECT_EQ(hover("m { { rgb 10 -| 3 - 2 } }"), "Value: 9");
    EXPECT_THAT(hover("m { { rgb ra|mp[time] * parm0 } }"),
                AllOf(HasSubstr("// materials/a.mtr:1\ntable Ramp { { 0, 4 } }"),
                      HasSubstr("Value: 0, 2, 4, 2 and 0 at times 0, 0.25, 0.5, 0.75 and 1, with parm0 = 1")));
    EXPECT_THAT(hover("m { diffuseMap textures/st|one }"), HasSubstr("dds/textures/stone.dds"));
    EXPECT_EQ(hover("m { // no|shadows\n}"), "");
}

TEST(LspHover, KeepsADeclarationsTextInsideItsFence) {
    const Json result = Editor(small_game()).ask("hover", kNew, "|m { /*\n```\n![](x)\n*/ }");

    EXPECT_THAT(result["contents"]["value"], AllOf(testing::StartsWith("``````"), testing::EndsWith("}\n``````")));
}

TEST(LspNavigation, GoesToDefinitions) {
    Editor editor(small_game());
    const auto go = [&](const char* name, const char* text) {
        return editor.places(editor.ask("definition", name, text));
    };

    EXPECT_THAT(go(kNew, "m { { rgb RA|MP[0] } }"), ElementsAre("materials/a.mtr 0:6-10"));
    EXPECT_THAT(go(kNew, "m { diffuseMap textures/br|ick }"), ElementsAre("textures/brick.tga 0:0-0"));
    EXPECT_THAT(go("skins/new.skin", "skin s { a ra|mp }"), ElementsAre("materials/a.mtr 5:0-4"));
    EXPECT_THAT(go("def/new.def", "entityDef e { \"inherit\" \"mon|ster\" }"), ElementsAre("def/a.def 0:10-17"));
    EXPECT_THAT(go(kNew, "m { { rgb no|ne[0] } }"), ElementsAre());
}

TEST(LspNavigation, FindsReferencesByTheirMeaningAndNotTheirSpelling) {
    Editor editor(small_game());

    EXPECT_THAT(editor.places(editor.ask("references", kNew, "m { { rgb ra|mp[0] } }")),
                UnorderedElementsAre("materials/a.mtr 0:6-10", "materials/a.mtr 3:8-12", "materials/new.mtr 0:10-14"));
    EXPECT_THAT(editor.places(editor.ask("references", kNew, "textures/w|all { }")),
                UnorderedElementsAre("materials/a.mtr 1:0-13", "materials/new.mtr 0:0-13", "skins/a.skin 0:16-31"));
    EXPECT_THAT(editor.places(editor.ask("references", kNew, "m { bumpMap textures/b|rick }")),
                UnorderedElementsAre("materials/a.mtr 2:8-26", "materials/new.mtr 0:12-26"));
}

TEST(LspNavigation, ShowsADefinitionInAnArchiveInAReadOnlyCopy) {
    Path copy;
    {
        Editor editor(small_game());
        const std::string packed = "table wobble { { 1, 2 } }\r\nm2 { { map _white rgb ramp[0] } }";
        editor.game.write_archive("pak0.pk4", {{"materials/packed.mtr", packed}});
        editor.look_at_disk();

        const Json location = editor.ask("definition", kNew, "m { { rgb wob|ble[0] } }").at(0);
        copy = path_of_uri(location["uri"].get<std::string>()).value();
        EXPECT_THAT(copy.string(), testing::EndsWith("/materials/packed.mtr"));
        EXPECT_THAT(formats::read_file(copy), testing::StartsWith("table wobble"));
        // Windows has only a mark for read-only, which shows as that for everyone.
        EXPECT_EQ(std::filesystem::status(copy).permissions(),
                  std::filesystem::perms(platform::kIsWindows ? 0444 : 0400));

        const Json onward = editor.ask("definition", copy.string(), "\nm2 { { map _white rgb ra|mp[0] } }");
        EXPECT_THAT(editor.places(onward), ElementsAre("materials/a.mtr 0:6-10"));
    }
    EXPECT_FALSE(std::filesystem::exists(copy));
}

TEST(LspSymbols, ListAFileAndSearchTheGame) {
    Editor editor(small_game());
    const Json found = editor.request("workspace/symbol", {{"query", "Wal"}})["result"];
    editor.open("materials/a.mtr");
    const Json outline = editor.request("textDocument/documentSymbol", editor.document("materials/a.mtr"))["result"];

    ASSERT_THAT(column(found, "name"), ElementsAre("textures/wall"));
    EXPECT_THAT(editor.places(Json::array({found[0]["location"]})), ElementsAre("materials/a.mtr 1:0-13"));
    EXPECT_THAT(column(outline, "name"), ElementsAre("Ramp", "textures/wall", "ramp"));
    EXPECT_THAT(column(outline, "containerName"), ElementsAre("table", "material", "material"));
    EXPECT_EQ(outline[1]["location"]["range"]["end"]["line"], 4);
}

TEST(LspRequests, HaveNoAnswerForAFileOfAnotherKind) {
    Editor editor(small_game());

    for (const char* method : {"hover", "completion", "definition", "references", "documentSymbol"}) {
        EXPECT_EQ(editor.ask(method, "textures/notes.txt", "m { |metal }"), nullptr) << method;
    }
    EXPECT_THAT(editor.complaints, ElementsAre());
}

}  // namespace
}  // namespace bspc::lsp

#include <gmock/gmock.h>

#include "bspc/lsp/editor.hpp"
#include "support/quake_files.hpp"

namespace bspc::lsp {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr const char* kMap = "maps/a.map";

support::Files lit_game() {
    return {{"def/a.def",
             "entityDef worldspawn { }\n"
             "entityDef lamp { \"editor_float Flicker\" \"How *fast* it flickers.\" }\n"},
            {"materials/a.mtr", "textures/wall { diffuseMap _white }\n"},
            {"skins/a.skin", "skin dark { a textures/wall }\n"},
            {"models/lamp.lwo", ""}};
}

/// The world is on line 1, and the entities start on line 2.
std::string map_of(const std::string& entities, const std::string& world = "") {
    return "Version 2\n{ \"classname\" \"worldspawn\" " + world + "}\n" + entities;
}

std::string block_of(const std::string& material) {
    std::string brush = "{ brushDef3 {";
    for (const char* normal : {"1 0 0", "-1 0 0", "0 1 0", "0 -1 0", "0 0 1", "0 0 -1"}) {
        brush.append(" ( ").append(normal).append(" -8 ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"");
        brush.append(brush.find("textures/") == std::string::npos ? material : "textures/wall").append("\" 0 0 0");
    }
    return brush + " } }";
}

TEST(LspMaps, CheckEntitiesAsTheyAreTyped) {
    Editor editor(lit_game());

    editor.open(kMap, map_of("{ \"classname\" \"lmap\" }\n{ \"classname\" \"lamp\" \"skin\" \"light\" }"));
    EXPECT_THAT(editor.faults(kMap), ElementsAre("2:14-20 unknown-class", "3:28-35 unknown-skin"));

    editor.open("skins/a.skin", "skin light { a textures/wall }");
    EXPECT_THAT(editor.faults(kMap), ElementsAre("2:14-20 unknown-class"));

    editor.set_text(kMap, map_of("{ \"classname\""));
    EXPECT_THAT(editor.faults(kMap), ElementsAre(EndsWith("map-syntax")));

    editor.close(kMap);
    EXPECT_THAT(editor.faults(kMap), IsEmpty());
    EXPECT_THAT(editor.complaints, IsEmpty());
}

TEST(LspMaps, ASavedMapGetsAllThatCheckFinds) {
    Editor editor(lit_game());
    const std::string leaking =
        map_of("{ \"classname\" \"lamp\" \"origin\" \"64 0 0\" \"skin\" \"light\" }", block_of("textures/wall"));
    editor.game.write(kMap, leaking);
    const Json report = Json::parse(editor.game.run({"check", "--format=json", kMap}).out);

    editor.open(kMap);
    EXPECT_THAT(column(editor.diagnostics[editor.uri(kMap)], "code"),
                testing::UnorderedElementsAreArray(column(report["diagnostics"], "rule")));
    EXPECT_THAT(editor.faults(kMap), Contains(EndsWith(" leak")));

    editor.set_text(kMap, "\n" + leaking);
    EXPECT_THAT(editor.faults(kMap), ElementsAre(EndsWith("unknown-skin")));

    editor.game.write(kMap, "\n" + leaking);
    editor.notify("textDocument/didSave", editor.document(kMap));
    EXPECT_THAT(editor.faults(kMap), Contains(EndsWith(" leak")));

    // A level editor saves it, and the text editor reloads it.
    editor.game.write(kMap, leaking);
    editor.set_text(kMap, leaking);
    editor.look_at_disk();
    EXPECT_THAT(editor.faults(kMap), Contains(EndsWith(" leak")));
}

TEST(LspMaps, CompleteClassesKeysAndNames) {
    Editor editor(lit_game());
    const auto labels = [&](const std::string& keys, const std::string& world = "") {
        const std::string entities = "{ \"classname\" \"lamp\" \"name\" \"hall\" }\n{\n" + keys + "\n}";
        return column(editor.ask("completion", kMap, map_of(entities, world))["items"], "label");
    };

    EXPECT_THAT(labels("\"classname\" \"lam|"), ElementsAre("lamp"));
    EXPECT_THAT(labels("\"classname\" \"lamp\"\n\"|\""), ElementsAre("Flicker"));
    EXPECT_THAT(labels("\"classname\" \"lamp\"\n\"skin\" \"|\""), ElementsAre("dark"));
    EXPECT_THAT(labels("\"classname\" \"lamp\"\n\"model\" \"|\""), ElementsAre("models/lamp.lwo"));
    EXPECT_THAT(labels("\"classname\" \"lamp\"\n\"target\" \"|\""), ElementsAre("hall"));
    EXPECT_THAT(labels("\"classname\" \"lamp\"", block_of("textures/|")), ElementsAre("textures/wall"));
}

TEST(LspMaps, AQuakeMapHasTheClassesOfItsFgdAndShortTextureNames) {
    Editor editor({{"bspc.cfg", ""},
                   {"game.fgd", "@PointClass = monster_dog : \"A dog.\" [ health(integer) ]"},
                   {"textures/brick.png", ""}});
    const std::string world = "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) ";
    const auto entity = [&](const std::string& keys) { return world + "brick 0 0 0 1 1\n}\n}\n{\n" + keys + "\n}"; };
    const auto labels = [&](const std::string& text) {
        return column(editor.ask("completion", kMap, text)["items"], "label");
    };

    EXPECT_THAT(labels(world + "br| 0 0 0 1 1\n}\n}"), ElementsAre("brick"));
    EXPECT_THAT(labels(entity("\"classname\" \"|\"")), ElementsAre("monster_dog"));
    EXPECT_THAT(labels(entity("\"classname\" \"monster_dog\"\n\"|")), ElementsAre("health"));
    EXPECT_THAT(editor.ask("hover", kMap, entity("\"classname\" \"mon|ster_dog\"")).dump(), HasSubstr("A dog."));
    EXPECT_THAT(editor.places(editor.ask("definition", kMap, world + "br|ick 0 0 0 1 1\n}\n}")),
                ElementsAre("textures/brick.png 0:0-0"));
}

/// A cube with nothing round it, whose first face has this texture.
std::string quake_cube(const std::string& texture, const std::string& entities = "") {
    std::string text = "{\n\"classname\" \"worldspawn\"\n\"wad\" \"gfx/a.wad\"\n{\n";
    for (const char* points :
         {"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ", "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) ", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) ",
          "( 8 8 8 ) ( 8 9 8 ) ( 9 8 8 ) ", "( 8 8 8 ) ( 9 8 8 ) ( 8 8 9 ) ", "( 8 8 8 ) ( 8 8 9 ) ( 8 9 8 ) "}) {
        const bool is_first = text.ends_with("{\n");
        text.append(points).append(is_first ? texture : "brick").append(" 0 0 0 1 1\n");
    }
    return text + "}\n}\n" + entities;
}

support::Files game_with_wad() {
    return {{"bspc.cfg", ""},
            {"gfx/palette.lmp", support::test_palette()},
            {"gfx/a.wad", support::wad_file({{"brick", {1}}, {"*water", {2}}})}};
}

TEST(LspMaps, CompleteTheTexturesOfTheirWads) {
    Editor editor(game_with_wad());

    EXPECT_THAT(column(editor.ask("completion", kMap, quake_cube("|"))["items"], "label"),
                UnorderedElementsAre("brick", "*water"));
}

TEST(LspMaps, AreCheckedAgainWhenAWadChanges) {
    Editor editor(game_with_wad());
    editor.game.write("maps/b_cube.map", quake_cube("slate"));
    editor.open("maps/b_cube.map");
    editor.look_at_disk();
    EXPECT_THAT(editor.faults("maps/b_cube.map"), Contains(EndsWith("undeclared-material")));

    editor.game.write("gfx/a.wad", support::wad_file({{"brick", {1}}, {"slate", {2}}, {"other", {2}}}));
    editor.look_at_disk();
    EXPECT_THAT(editor.faults("maps/b_cube.map"), Not(Contains(EndsWith("undeclared-material"))));
}

TEST(LspMaps, APrefabNeedNotBeSealed) {
    Editor editor(game_with_wad());
    editor.game.write(kMap, quake_cube("brick", R"({ "classname" "misc_external_map" "_external_map" "placed.map" })"));
    for (const char* name : {"maps/placed.map", "maps/prefabs/cube.map", "maps/level.map"}) {
        editor.game.write(name, quake_cube("brick"));
        editor.open(name);
    }

    EXPECT_THAT(editor.faults("maps/placed.map"), IsEmpty());
    EXPECT_THAT(editor.faults("maps/prefabs/cube.map"), IsEmpty());
    EXPECT_THAT(editor.faults("maps/level.map"), ElementsAre(EndsWith("no-entity-inside")));
}

TEST(LspMaps, LeadToDefinitions) {
    Editor editor(lit_game());
    const auto go = [&](const std::string& text) { return editor.places(editor.ask("definition", kMap, text)); };

    EXPECT_THAT(go(map_of("{ \"classname\" \"la|mp\" }")), ElementsAre("def/a.def 1:10-14"));
    EXPECT_THAT(go(map_of("{ \"model\" \"models/|lamp.lwo\" }")), ElementsAre("models/lamp.lwo 0:0-0"));
    EXPECT_THAT(go(map_of("", block_of("textures/|wall"))), ElementsAre("materials/a.mtr 0:0-13"));
    EXPECT_THAT(go(map_of("{ \"name\" \"a\" }\n{ \"target\" \"|a\" }")), ElementsAre("maps/a.map 2:10-11"));
    EXPECT_THAT(editor.ask("hover", kMap, map_of("{\n\"classname\" \"lamp\"\n\"fli|cker\" \"1\"\n}")).dump(),
                HasSubstr("How *fast* it flickers."));
}

TEST(LspMaps, AreSearchedForReferencesWhetherOpenOrNot) {
    Editor editor(lit_game());
    editor.game.write("maps/closed.map", map_of("{ \"skin\" \"dark\" \"name\" \"a\" }"));
    editor.game.write(kMap, map_of("{ \"skin\" \"dark\" }"));
    editor.look_at_disk();
    const std::string unsaved = map_of("{ \"name\" \"a\" }\n{ \"skin\" \"DARK\" \"target\" \"|a\" }");

    EXPECT_THAT(editor.places(editor.ask("references", kMap, unsaved)),
                ElementsAre("maps/a.map 2:10-11", "maps/a.map 3:26-27"));
    EXPECT_THAT(editor.places(editor.ask("references", "skins/a.skin", "skin da|rk { }")),
                UnorderedElementsAre("skins/a.skin 0:5-9", "maps/a.map 3:10-14", "maps/closed.map 2:10-14"));
    EXPECT_THAT(column(editor.request("textDocument/documentSymbol", editor.document(kMap))["result"], "name"),
                ElementsAre("worldspawn", "a", "\"\""));
}

TEST(LspMaps, AGameThatLacksItsBaseIsToldSoOnce) {
    std::string definitions;
    for (int i = 0; i < 60; ++i) {
        definitions.append("entityDef e").append(std::to_string(i)).append(" { \"inherit\" \"stock\" }\n");
    }
    Editor editor({{"bspc.cfg", "dialect = doom3"}, {"def/a.def", definitions}});
    editor.open("def/a.def");

    EXPECT_THAT(editor.complaints, ElementsAre(HasSubstr("base game")));
    EXPECT_THAT(editor.faults("def/a.def"), IsEmpty());
}

}  // namespace
}  // namespace bspc::lsp

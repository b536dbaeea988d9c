// What `bspc check` finds in a map's entities.

#include <gmock/gmock.h>

#include <sstream>

#include "project/checks/map_entities.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc {
namespace {

using support::GameFolder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// From `classname a|name b;classname c`.
std::string entities_text(const std::string& entities) {
    std::string text;
    std::istringstream list(entities);
    for (std::string entity; std::getline(list, entity, ';');) {
        text += "{\n";
        std::istringstream pairs(entity);
        for (std::string key, value; pairs >> key && std::getline(pairs.ignore(), value, '|');) {
            text.append("\"").append(key).append("\" \"").append(value).append("\"\n");
        }
        text += "}\n";
    }
    return text;
}

std::string doom_map(const std::string& entities) {
    return "Version 2\n" + entities_text("classname worldspawn;" + entities);
}

std::string quake_map(const std::string& entities) {
    return R"({ "classname" "worldspawn" "wad" "a.wad" {
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1
} })" + entities_text(entities);
}

struct LoadedGame {
    explicit LoadedGame(const support::Files& contents, decl::DialectId id = decl::DialectId::doom3)
        : folder(contents),
          files({&folder.path(), 1}, ignored),
          library(formats::load_declarations(files, decl::dialect(id), ignored)) {}

    /// Each as `rule underlined-text`.
    std::vector<std::string> faults_of(const std::string& text, Repeats repeats = Repeats::each) {
        std::vector<std::string> found;
        last = check_entities(formats::parse_map({"a.map", text}, ignored).value(), {library, files, "maps/a.map"},
                              repeats)
                   .take();
        found.reserve(last.size());
        for (const decl::Diagnostic& fault : last) {
            found.push_back(fault.rule + ' ' + fault.source_line.substr(std::max(fault.column, 1) - 1, fault.length));
        }
        return found;
    }

    decl::Diagnostics ignored;
    GameFolder folder;
    formats::GameFiles files;
    decl::Library library;
    std::vector<decl::Diagnostic> last;
};

support::Files doom_game() {
    return {{"def/a.def", R"(entityDef worldspawn { }
        entityDef thing { "editor_bool on" "" "editor_int count" "" "editor_float speed" "" "editor_vector way" ""
                          "editor_snd noise" "" }
        entityDef lamp { "inherit" "thing" "model" "models/gone.lwo" }
        model guard { }
        particle fire { })"},
            {"models/box.lwo", ""},
            {"sound/hum.ogg", ""},
            {"maps/a.script", R"(void main() { sys.setSpawnArg("name", "ghost"); $nobody.remove(); })"}};
}

TEST(Entities, NameWhatIsNotThere) {
    LoadedGame game(doom_game());
    EXPECT_THAT(game.faults_of(doom_map("classname thnig;"
                                        "classname thing|model models/no.lwo|skin s|s_shader h|gui g.gui|object o;"
                                        "classname thing|model ash.prt|noise n|target2 nobody|bind b|team t")),
                ElementsAre("unknown-class \"thnig\"", "missing-model \"models/no.lwo\"", "unknown-skin \"s\"",
                            "unknown-sound \"h\"", "missing-gui \"g.gui\"", "unknown-object \"o\"",
                            "unknown-particle \"ash.prt\"", "unknown-sound \"n\"", "unknown-entity \"nobody\"",
                            "unknown-entity \"b\"", "lone-team \"t\""));
    EXPECT_EQ(game.last[0].fixes.at(0).edits.at(0).text, "thing");
}

TEST(Entities, MayNameAllThatTheEngineFinds) {
    EXPECT_THAT(
        LoadedGame(doom_game())
            .faults_of(doom_map("classname THING|name Guard|model guard|team 2|s_shader sound/hum;"
                                "classname thing|name b|model b|target guard|target1 guard_head|team doors;"
                                "classname thing|model fire.prt|target player1|bind worldspawn|team Doors;"
                                "classname lamp|model models\\box.lwo|target ghost|target_offset 0 0 8|skin -")),
        IsEmpty());
}

TEST(Entities, HaveAModelOrAClassForAHead) {
    EXPECT_THAT(LoadedGame(doom_game())
                    .faults_of(doom_map("classname thing|def_head guard;classname thing|def_head thing;"
                                        "classname thing|def_head nothing|def_projectile guard")),
                ElementsAre("unknown-class \"nothing\"", "unknown-class \"guard\""));
}

TEST(Entities, AreCheckedWithTheKeysThatTheyInherit) {
    LoadedGame game(doom_game());
    EXPECT_THAT(game.faults_of(doom_map("classname lamp|model -;classname lamp;classname lamp")),
                ElementsAre("missing-model {"));
    EXPECT_EQ(game.last[0].entity, 2);
    EXPECT_THAT(game.last[0].message, HasSubstr("its class 'lamp', the model 'models/gone.lwo'"));
}

TEST(Entities, NeedValuesOfTheirKeysTypes) {
    LoadedGame game(doom_game());
    EXPECT_THAT(game.faults_of(doom_map("classname thing|on 2|count 3.0|speed -.5f|way 1 2 3")), IsEmpty());
    EXPECT_THAT(
        game.faults_of(doom_map("classname thing|on true|count 1.5|speed 1,5|way 1 2")),
        ElementsAre("invalid-key \"true\"", "invalid-key \"1.5\"", "invalid-key \"1,5\"", "invalid-key \"1 2\""));
    EXPECT_TRUE(game.last[0].fixes.at(0).certain);
    EXPECT_EQ(game.last[2].fixes.at(0).edits.at(0).text, "1.5");
    EXPECT_FALSE(game.last[2].fixes.at(0).certain);
}

TEST(Entities, ShareOneReportAndOneFix) {
    LoadedGame game(doom_game());
    const std::string map = doom_map("classname thing|model models/Box.lwo;classname thing|model models/Box.lwo");
    EXPECT_EQ(game.faults_of(map).size(), 2U);
    EXPECT_THAT(game.faults_of(map, Repeats::first), ElementsAre("file-case \"models/Box.lwo\""));
    EXPECT_THAT(game.last[0].message, HasSubstr("(2 uses)"));
    EXPECT_EQ(game.last[0].fixes.at(0).edits.size(), 2U);
}

TEST(Entities, HaveNoUnknownClassInAGameThatDeclaresNone) {
    EXPECT_THAT(LoadedGame({}).faults_of(doom_map("classname anything")), IsEmpty());
    EXPECT_THAT(LoadedGame({}).faults_of(quake_map("classname anything|noise a.wav")), IsEmpty());
}

TEST(QuakeEntities, AreCheckedByTheGamesFgd) {
    LoadedGame game({{"game.fgd", R"(@include "more/base.fgd"
                        @PointClass base(Named) = door [ wait(integer) next(target_destination) hum(sound) ])"},
                     {"more/base.fgd", "@BaseClass = Named [ label(target_source) ]"},
                     {"sound/a.wav", ""}},
                    decl::DialectId::native);
    EXPECT_THAT(game.faults_of(quake_map("classname door|label a|targetname b|wait 0.5|hum a.wav|skin x;"
                                         "classname func_detail;classname light|target a|killtarget b")),
                IsEmpty());
    EXPECT_THAT(game.faults_of(quake_map("classname dor;classname Named;"
                                         "classname door|targetname b|wait long|next c|hum b.wav|target B")),
                ElementsAre("unknown-class \"dor\"", "unknown-class \"Named\"", "invalid-key \"long\"",
                            "unknown-entity \"c\"", "missing-sound \"b.wav\"", "unknown-entity \"B\""));
}

TEST(QuakeEntities, AreCheckedByTheGamesDef) {
    LoadedGame game({{"scripts/entities.def", "/*QUAKED door (0 0 1) ?\n*/"}, {"sound/door.wav", ""}},
                    decl::DialectId::native);
    EXPECT_THAT(game.faults_of(quake_map("classname door|noise door.wav;classname dor|noise gone.wav")),
                ElementsAre("unknown-class \"dor\"", "missing-sound \"gone.wav\""));
}

TEST(QuakeEntities, InALayerThatIsOmittedAreNotChecked) {
    LoadedGame game({{"scripts/entities.def", "/*QUAKED door (0 0 1) ?\n*/"}}, decl::DialectId::native);
    const std::string layer = "classname func_group|_tb_type _tb_layer|_tb_id 1|_tb_layer_omit_from_export 1";
    EXPECT_THAT(game.faults_of(quake_map(layer + ";classname draft|_tb_layer 1;classname dor")),
                ElementsAre("unknown-class \"dor\""));
}

TEST(QuakeEntities, APrefabIsCheckedAsTheClassThatItBecomes) {
    LoadedGame game({{"game.fgd", "@SolidClass = door [ speed(float) ]"}}, decl::DialectId::native);
    const std::string prefab = "classname misc_external_map|_external_map_classname ";
    EXPECT_THAT(game.faults_of(quake_map(prefab + "func_detail;" + prefab + "dor;" + prefab + "door|speed fast")),
                ElementsAre("unknown-class \"dor\"", "invalid-key \"fast\""));
}

TEST(MapReferences, AreListedWithTheirSpans) {
    LoadedGame game(doom_game());
    const std::string text = doom_map("classname thing|name a|smoke_fly fire-hips|target b") + R"({ {
        patchDef2 { "t/cloth" ( 3 3 0 0 0 ) ( ( (0 0 0 0 0) (0 1 0 0 0) (0 2 0 0 0) )
        ( (1 0 0 0 0) (1 1 0 0 0) (1 2 0 0 0) ) ( (2 0 0 0 0) (2 1 0 0 0) (2 2 0 0 0) ) ) } } })";
    const formats::Map map = formats::parse_map({"a.map", text}, game.ignored).value();
    std::vector<std::string> names;
    for (const MapReference& reference : list_references(map, {game.library, game.files, "maps/a.map"})) {
        EXPECT_EQ(map.source.text(reference.span), reference.name);
        names.push_back(reference.name + (reference.is_definition ? "=" : ""));
    }
    EXPECT_THAT(names, ElementsAre("worldspawn", "thing", "a=", "fire", "b", "t/cloth"));
}

std::vector<std::string> rules_of_check(const GameFolder& game, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(),
                     {"check", ".", "--format=json", "--rule=no-entity-inside=off", "--rule=leak=off"});
    return support::json_column(game.run(arguments).out, "/diagnostics", "rule");
}

TEST(BaseGame, IsNotNeededToFindAMissionsOwnFaults) {
    const GameFolder game({{"darkmod.txt", ""}, {"maps/a.map", doom_map("classname a|model b.lwo|target c")}});
    EXPECT_THAT(rules_of_check(game), ElementsAre("no-base-game", "unknown-entity"));
}

TEST(BaseGame, AnswersForTheStaleKeysOfItsOwnClasses) {
    const GameFolder game({{"base/def/a.def", R"(entityDef old { "snd_a" "stale" })"},
                           {"mod/def/b.def", R"(entityDef new { "inherit" "old" "skin" "gone" })"},
                           {"mod/bspc.cfg", "game = ../base"},
                           {"mod/maps/a.map", doom_map("classname new")}});
    const std::string report = game.run({"check", "mod/maps/a.map"}).err;
    EXPECT_THAT(report, HasSubstr("'gone'"));
    EXPECT_THAT(report, testing::Not(HasSubstr("'stale'")));
}

TEST(BaseGame, IsMissedOnceByAModThatLacksMuch) {
    std::string definitions;
    for (int i = 0; i < 60; ++i) {
        definitions.append("entityDef e").append(std::to_string(i)).append(R"( { "skin" "of_the_base" } )");
    }
    const GameFolder game({{"bspc.cfg", "dialect = doom3"}, {"def/a.def", definitions}});
    EXPECT_THAT(rules_of_check(game), ElementsAre("no-base-game"));
    EXPECT_EQ(game.run({"check", "."}).status, 0);
    EXPECT_EQ(rules_of_check(game, {"--rule=no-base-game=off"}).size(), 60U);

    game.write("def/b.def", "entityDef worldspawn { }");
    EXPECT_EQ(rules_of_check(game).size(), 60U);
}

}  // namespace
}  // namespace bspc

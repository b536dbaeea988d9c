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

TEST(Dump, PrintsWinnersUnderCanonicalNamesEvenWithErrors) {
    const GameFolder game({{"materials/a.mtr", "Textures\\Wall.tga { forceOpaque } broken { bad } particle p { }"},
                           {"materials/b.mtr", "textures/wall { translucent }"}});
    const auto [status, out, err] = game.run({"dump", ".", "--format", "json"});

    EXPECT_EQ(status, 1);
    EXPECT_THAT(json_column(out, "", "name"), ElementsAre("textures/wall", "broken", "p"));
    EXPECT_THAT(json_column(out, "", "type"), ElementsAre("material", "material", "particle"));
    EXPECT_THAT(json_column(out, "", "valid"), ElementsAre("true", "false", "true"));
    EXPECT_EQ(json_at(out, "/0/coverage"), "opaque");
    EXPECT_THAT(json_column(err, "/diagnostics", "rule"), ElementsAre("unknown-keyword", "duplicate-name"));
    EXPECT_EQ(game.run({"dump", "absent.mtr"}).out, "[]\n");
}

TEST(Dump, SpellsOutObjectsAndLooksForTheirModels) {
    const GameFolder game({{"bspc.cfg", "dialect = doom3"},
                           {"models/oak.lwo", ""},
                           {"def/trees.object", R"(object oak { model models/oak.lwo maxHeight 90 to 110.5 mobile
                                lod 500 simplify 0.1  cullDistance never  collision model models/trunk.lwo })"}});
    const auto [status, out, err] = game.run({"dump", ".", "--format", "json"});

    EXPECT_EQ(status, 0);
    EXPECT_THAT(json_column(err, "/diagnostics", "rule"), ElementsAre("missing-model"));
    EXPECT_EQ(json_at(out, "/0/type"), "object");
    EXPECT_EQ(json_at(out, "/0/model"), "models/oak.lwo");
    EXPECT_EQ(json_at(out, "/0/size/kind"), "max_height");
    EXPECT_EQ(json_at(out, "/0/size/to/2"), "110.5");
    EXPECT_EQ(json_at(out, "/0/mobile"), "true");
    EXPECT_EQ(json_at(out, "/0/collision"), "model");
    EXPECT_EQ(json_at(out, "/0/lods/0/fraction"), "0.1");
    EXPECT_EQ(json_at(out, "/0/cull_distance"), "inf");
    EXPECT_EQ(json_at(out, "/0/normal_map_distance"), "null");
}

TEST(Dump, SpellsOutEachKindOfDeclaration) {
    const GameFolder game({{"a.mtr", R"(
        m { areaPortal trigger structural DECAL_MACRO skip backSided
            { map makeAlpha(a) alphaTest 0.1 red t[time] * 2 rotate 0.5 maskDepth screen2 } }
        table t { snap clamp { 0.1, 2 } }
        sound s { volume -3 looping a.ogg }
        skin k { a b }
        entityDef child { "inherit" "parent" }
        entityDef parent { "health" "5" })"}});
    const std::string out = game.run({"dump", "a.mtr"}).out;

    for (const auto& [pointer, value] : std::initializer_list<std::pair<const char*, const char*>>{
             {"/0/line", "2"},
             {"/0/coverage", "perforated"},
             {"/0/sort", "2"},
             {"/0/solid", "false"},
             {"/0/areaportal", "true"},
             {"/0/drawn", "true"},
             {"/0/casts_shadow", "false"},
             {"/0/discrete", "true"},
             {"/0/contents", R"(["opaque","trigger","areaportal","structural"])"},
             {"/0/flags", R"(["no_shadows","discrete","skip"])"},
             {"/0/cull", "back_sided"},
             {"/0/stages/0/image", "makeAlpha(a)"},
             {"/0/stages/0/alpha_test", "0.1"},
             {"/0/stages/0/color", R"(["time t[] 2 *",1,1,1])"},
             {"/0/stages/0/transforms", R"([["rotate",0.5]])"},
             {"/0/stages/0/flags", R"(["mask_depth"])"},
             {"/0/stages/0/tex_gen", "screen2"},
             {"/1/values", "[0.1,2]"},
             {"/1/clamp", "true"},
             {"/2/volume", "-3"},
             {"/2/samples", R"(["a.ogg"])"},
             {"/3/remaps", R"([["a","b"]])"},
             {"/4/keys", R"({"classname":"child","health":"5"})"},
         }) {
        EXPECT_EQ(json_at(out, pointer), value) << pointer;
    }
}

TEST(Dump, GivesTheVerdictOfTheDialectsEngine) {
    const GameFolder game({{"a.mtr", "m { { map _white red time/2 } }"}});
    EXPECT_EQ(json_at(game.run({"dump", "a.mtr"}).out, "/0/valid"), "true");
    EXPECT_EQ(json_at(game.run({"dump", "a.mtr", "--dialect", "doom3"}).out, "/0/valid"), "false");
}

TEST(Eval, PrintsOneNumber) {
    const GameFolder game({{"materials/a.mtr", "table ramp { clamp { 0, 10 } }"}});
    for (auto [arguments, number] : std::initializer_list<std::pair<std::vector<std::string>, const char*>>{
             {{"10 - 3 - 2"}, "5\n"},
             {{"10 - 3 - 2", "--dialect", "doom3"}, "9\n"},
             {{"-2 * 3"}, "-6\n"},
             {{"-0"}, "0\n"},
             {{"1 / 10"}, "0.1\n"},
             {{"1 / 0"}, "inf\n"},
             {{"parm3 + parm4"}, "1\n"},
             {{"ramp[time]", "--set", "time=0.25"}, "2.5\n"},
             {{"wind * isMultiplayer", "--dialect=doom3", "--set", "Wind=-4", "--set=isMultiplayer=1"}, "-4\n"},
         }) {
        arguments.insert(arguments.begin(), "eval");
        const auto outcome = game.run(arguments);
        EXPECT_EQ(outcome.out, number) << arguments[1];
        EXPECT_EQ(outcome.status, 0) << arguments[1];
    }
}

TEST(Eval, ReportsFaultsInTheExpressionAndInItsTables) {
    const GameFolder game({{"materials/a.mtr", "table broken { 2, 3 }"}});
    const auto misspelt = game.run({"eval", "1 + borken[0]"});
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_EQ(misspelt.out, "");
    EXPECT_THAT(misspelt.err, HasSubstr(":1:5: error: unknown table 'borken'; did you mean 'broken'?"));

    const auto discarded = game.run({"eval", "broken[0]"});
    EXPECT_EQ(discarded.status, 1);
    EXPECT_EQ(discarded.out, "1\n");
    EXPECT_THAT(discarded.err, HasSubstr("materials/a.mtr:1:16: error"));
}

}  // namespace
}  // namespace bspc::cli

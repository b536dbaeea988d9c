#include <gmock/gmock.h>

#include <cstdlib>

#include "formats/files.hpp"
#include "formats/image.hpp"
#include "platform/system.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"
#include "support/tool.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;
using support::Files;
using support::GameFolder;
using support::json_at;
using support::json_column;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kGameConfig = ".editors/trenchbroom/GameConfig.cfg";
constexpr const char* kFgd = ".editors/trenchbroom/entities.fgd";
constexpr const char* kAssets = ".editors/trenchbroom/assets/";
constexpr const char* kWorkflow = ".github/workflows/bspc.yml";

/// Runs a command that must succeed, and returns what it printed.
std::string set_up(const GameFolder& game, const std::vector<std::string>& arguments) {
    const support::Outcome outcome = game.run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

std::string small_png() {
    return formats::write_png({1, 1, {formats::Rgba{1, 2, 3, 255}}});
}

TEST(Init, FindsTheDialect) {
    const std::pair<std::string, std::string> plain{"materials/a.mtr", "a { diffuseMap textures/a }"};
    const std::vector<std::pair<std::string, Files>> games{
        {"native", {}},
        {"native", {{"e1m1.map", R"({ "classname" "worldspawn" "wad" "base.wad" })"}}},
        {"native", {plain, {"def/props.object", ""}}},
        {"native", {plain, {"textures/a.png", small_png()}}},
        {"doom3", {plain}},
        {"doom3", {{"materials/a.mtr", "a { { blned add map a } }"}}},
        {"darkmod", {plain, {"DarkMod.txt", ""}}},
        {"darkmod", {plain, {"maps/a.map", R"({ "classname" "atdm:ai_guard" })"}}},
        {"darkmod", {{"def/a.def", R"(entityDef a { "inherit" "atdm:mover_door" })"}}},
        {"darkmod", {{"materials/a.mtr", "a { { blend parallaxMap map a } }"}}},
        {"bfg", {plain, {"maps/a_extra_ents.map", ""}}},
        {"xreal", {{"materials/a.mtr", "a\n{\n{\nstage diffuseMap\nmap a\n}\n}"}}},
        {"quake3", {{"maps/a.map", ""}, {"scripts/a.shader", ""}}},
    };
    for (const auto& [dialect, files] : games) {
        const GameFolder game(files);
        EXPECT_THAT(set_up(game, {"init"}), HasSubstr("Wrote bspc.cfg\n  dialect = " + dialect + ", since "));
        EXPECT_THAT(game.read("bspc.cfg"), HasSubstr("\ndialect = " + dialect + "\n"));
    }
}

TEST(Init, GivesAModItsBaseGame) {
    const GameFolder folder{{"my mod/materials/a.mtr", "a { { map _white red pulse[time] } }"}};
    folder.write_archive("base/pak000.pk4", {{"materials/t.mtr", "table pulse { { 0, 1 } }"}});
    EXPECT_EQ(folder.run({"check", "my mod"}).status, 1);

    EXPECT_THAT(set_up(folder, {"init", "my mod"}), HasSubstr("dialect = doom3, since the game has pak000.pk4"));
    EXPECT_THAT(folder.read("my mod/bspc.cfg"), HasSubstr("\ngame = ../base\n"));
    EXPECT_EQ(folder.run({"check", "my mod"}).status, 0);
    EXPECT_THAT(set_up(folder, {"init", "base"}), Not(HasSubstr("game =")));
}

TEST(Init, LeavesAPackageWithTheDialectAndTheBasesThatItHad) {
    const GameFolder folder{{"map-a_src.dpkdir/DEPS", "tex-a\r\ntex-b\r\ntex-c\r\n"},
                            {"tex-a_1.0.dpkdir/a.txt", ""},
                            {"tex-a_2.0.dpkdir/a.txt", ""}};
    folder.write_archive("tex-c_1.dpk", {{"c.txt", ""}});
    const std::string out = set_up(folder, {"init", "map-a_src.dpkdir"});
    EXPECT_THAT(out, HasSubstr("dialect = quake3"));
    EXPECT_THAT(out, Not(HasSubstr("game =")));
    EXPECT_THAT(out, HasSubstr("needs 'tex-b',"));
    EXPECT_THAT(out, Not(HasSubstr("tex-c")));
}

TEST(Init, SaysWhenAMissionLacksItsGame) {
    const GameFolder folder{{"tdm/materials/a.mtr", ""}, {"tdm/fms/in/darkmod.txt", ""}, {"out/darkmod.txt", ""}};
    EXPECT_THAT(set_up(folder, {"init", "tdm/fms/in"}), Not(HasSubstr("Left to do")));
    EXPECT_THAT(set_up(folder, {"init", "out"}), HasSubstr("The Dark Mod itself was not found"));
}

TEST(Init, WritesAnyBaseGameSoThatItIsReadBack) {
    for (const std::string name : {"a #2", "it's \"b\"", "caf\xc3\xa9", "caf\xe9", "$HOME", "end "}) {
        if (platform::kIsWindows && (name.ends_with('"') || name.ends_with(' ') || name.ends_with('\xe9'))) {
            continue;  // No folder has such a name there.
        }
        const GameFolder folder{{name + "/materials/t.mtr", "table seven { { 7, 7 } }"}};
        set_up(folder, {"init", "--game", name, "--dialect", "bfg"});
        EXPECT_EQ(folder.run({"eval", "seven[0]"}).out, "7\n") << name;
    }
    if (platform::kIsWindows) {
        return;
    }
    const GameFolder folder{{"a\nwerror = true/materials/t.mtr", ""}};
    EXPECT_EQ(folder.run({"init", "new", "--game", "a\nwerror = true"}).status, 2);
    EXPECT_FALSE(folder.has("new/bspc.cfg"));
}

TEST(Init, RefusesAFolderAboveOrWithinAGame) {
    const GameFolder folder{{"game/maps/a.map", ""}, {"models/a.lwo", ""}};
    for (const char* wrong : {".", "game/maps"}) {
        const support::Outcome outcome = folder.run({"init", wrong});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("run: bspc init game"));
    }
    set_up(folder, {"init", "models"});
    EXPECT_TRUE(folder.has("models/bspc.cfg"));
    EXPECT_FALSE(folder.has("bspc.cfg"));
}

TEST(Init, ReplacesNothing) {
    const Files mine{{"bspc.cfg", "dialect = bfg"}, {kFgd, "mine"}, {kWorkflow, ""}};
    const GameFolder game(mine);
    const std::vector<std::string> all{"init", "--trenchbroom", "--netradiant", "--ci", "--dialect", "doom3"};
    const std::string out = set_up(game, all);
    for (const auto& [name, bytes] : mine) {
        EXPECT_EQ(game.read(name), bytes);
        EXPECT_THAT(out, HasSubstr("Kept " + name));
    }
    EXPECT_THAT(out, HasSubstr("--dialect and --game changed nothing"));
    EXPECT_THAT(json_column(game.read(kGameConfig), "/fileformats", "format"), ElementsAre("Valve"));
    EXPECT_THAT(set_up(game, all), Not(HasSubstr("Wrote")));
}

TEST(Init, WritesThroughNoLink) {
    const GameFolder folder{{"game/maps/a.map", ""}, {"outside/a", ""}, {".git/HEAD", ""}};
    support::make_link("../outside/new", folder.path() / "game/bspc.cfg");
    support::make_link("../outside", folder.path() / "game/.editors");
    support::make_link("outside", folder.path() / ".github");

    const support::Outcome outcome = folder.run({"init", "game", "--trenchbroom", "--netradiant", "--ci"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(".editors: error: this is a link"));
    EXPECT_THAT(outcome.err, HasSubstr(".github: error: this is a link"));
    EXPECT_EQ(formats::files_in(folder.path() / "outside").size(), 1);

    support::make_link("outside", folder.path() / "named");
    set_up(folder, {"init", "named/", "--netradiant"});
    EXPECT_TRUE(folder.has("outside/.editors/netradiant/build_menu.xml"));
}

TEST(Init, MakesAnFgdOfTheEntityDefs) {
    const GameFolder game{{"models/it's (a).lwo", ""},
                          {"def/a.def",
                           "entityDef lamp { \"inherit\" \"thing\" \"editor_usage\" \"A caf\xe9\t] @Main\"\n"
                           R"("editor_usage1" "c:\" "lit" "1" "model" "models/it's (a).lwo" })"
                           R"(entityDef thing { "editor_mins" "-8 -8 0" "editor_maxs" "8 8 .6" "editor_color" "1 0 .2"
                                  "editor_bool lit" "Is it?" "editor_var size" "How big" "editor_var a(b" "Bad" }
                              entityDef light { "editor_mins" "?" }
                              entityDef damage_fall { "damage" "5" }
                              entityDef "my:class" { "spawnclass" "idItem" })"}};
    EXPECT_THAT(set_up(game, {"init", "--trenchbroom", "--dialect", "native"}), HasSubstr("the class 'my:class'."));

    const std::string fgd = game.read(kFgd);
    EXPECT_THAT(fgd, HasSubstr(R"(
@PointClass base(bspc_named) color(255 0 51) size(-8 -8 0, 8 8 1) = thing : ""
[
    lit(choices) : "lit" : : "Is it?" = [ 0 : "No" 1 : "Yes" ]
    size(string) : "size" : : "How big"
]

@PointClass base(thing) color(255 0 51) size(-8 -8 0, 8 8 1) model({ "path": "models/it's (a).lwo" }) = lamp : "A café ] @Main c:\ "
[
    lit(choices) : "lit" : "1" : "Is it?" = [ 0 : "No" 1 : "Yes" ]
]
)"));
    EXPECT_THAT(fgd, HasSubstr("@SolidClass base(bspc_named) = light "));
    EXPECT_THAT(fgd, HasSubstr("@SolidClass = worldspawn "));
    EXPECT_THAT(fgd, Not(HasSubstr("damage_fall")));
}

TEST(Init, ShowsEachMaterialByTheImageThatMeasuresIt) {
    const GameFolder game{{"textures/wall_d.png", small_png()},
                          {"textures/Wall_ed.png", small_png()},
                          {"textures/my floor.png", small_png()},
                          {"scripts/a.shader", "textures/common/clip\n{\nsurfaceparm nodraw\n}"},
                          {"materials/a.mtr", R"(
        textures/wall { qer_editorImage textures/wall_ed
                        diffuseMap textures/wall_d }
        textures/trim { { blend add map textures/wall_ed } diffuseMap textures/wall_d }
        textures/floor { diffuseMap "textures/my floor" }
        "textures/my wall" { diffuseMap textures/wall_d }
        models/barrel { diffuseMap textures/wall_d })"}};
    EXPECT_THAT(set_up(game, {"init", "--trenchbroom", "--dialect", "native"}), HasSubstr("'textures/my wall'."));

    const std::string shaders = game.read(kAssets + std::string("scripts/bspc_stand_ins.shader"));
    const auto image_of = [&](const std::string& material) {
        const std::string start = "\n" + material + "\n{\n    qer_editorimage ";
        const std::size_t at = shaders.find(start);
        const std::string rest = at != std::string::npos ? shaders.substr(at + start.size()) : "";
        return rest.substr(0, rest.find('\n'));
    };
    EXPECT_EQ(image_of("textures/wall"), "textures/Wall_ed.png");
    EXPECT_EQ(image_of("textures/trim"), "textures/wall_d.png");
    EXPECT_EQ(game.read(kAssets + image_of("textures/floor")), small_png());
    EXPECT_EQ(formats::read_image_size("a.png", game.read(kAssets + image_of("textures/editor/visportal")))->width, 64);
    EXPECT_EQ(image_of("models/barrel"), "");
    EXPECT_EQ(image_of("textures/common/clip"), "");
    EXPECT_THAT(game.run({"check", "."}).err, Not(HasSubstr(".editors")));
}

TEST(Init, TellsTrenchBroomOfAModAndOfTheCompiler) {
    const std::string mod = "it's \"caf\xc3\xa9\"";
    const GameFolder folder{{"baseq3/maps/a.map", ""}, {mod + "/maps/a.map", ""}};
    const std::string out = set_up(folder, {"init", mod, "--trenchbroom"});

    const std::string config = folder.read(mod + "/" + kGameConfig);
    EXPECT_EQ(json_at(config, "/name"), mod + " (bspc)");
    // The editor knows no \u escapes.
    EXPECT_THAT(config, HasSubstr("caf\xc3\xa9"));
    EXPECT_EQ(json_at(config, "/filesystem/searchpath"), "baseq3");
    EXPECT_THAT(folder.read(mod + "/.editors/trenchbroom/" + json_at(config, "/fileformats/0/initialmap")),
                HasSubstr("\"_tb_mod\" \"it's \\\"caf\xc3\xa9\\\"\"\n"));
    const std::string tool = json_at(config, "/compilationTools/0/name");
    EXPECT_NE(tool, "bspc");
    EXPECT_EQ(json_at(folder.read(mod + "/.editors/trenchbroom/CompilationProfiles.cfg"), "/profiles/0/tasks/0/tool"),
              "${" + tool + "}");

    const std::string link = out.substr(out.find("mkdir"), out.find('\n', out.find("mkdir")) - out.find("mkdir"));
    // NOLINTNEXTLINE(bugprone-command-processor): the step is a command for a shell
    ASSERT_EQ(std::system(("HOME='" + folder.path().string() + "'; " + link).c_str()), 0);
    EXPECT_EQ(folder.read(".TrenchBroom/games/" + mod + "-bspc/GameConfig.cfg"), config);
}

#ifdef _WIN32
TEST(Init, GivesTheEditorsCommandsForWindows) {
    const GameFolder folder{{"my mod/maps/a.map", ""}};
    std::string editor = (folder.path() / "my mod/.editors/trenchbroom").string();
    std::ranges::replace(editor, '/', '\\');
    EXPECT_THAT(set_up(folder, {"init", "my mod", "--trenchbroom", "--netradiant"}),
                HasSubstr(R"(mklink /J "%APPDATA%\TrenchBroom\games\my mod-bspc" ")" + editor + "\"\n"));
    EXPECT_THAT(folder.read("my mod/.editors/netradiant/build_menu.xml"), HasSubstr(".exe\"</var>"));
}
#endif

TEST(Init, LetsTrenchBroomReadTheWadsOfAQuakeMod) {
    const GameFolder folder{{"id1/maps/a.map", ""}, {"id1/gfx/palette.lmp", ""}, {"mod/maps/b.map", ""}};
    set_up(folder, {"init", "mod", "--trenchbroom"});
    const std::string config = folder.read(std::string("mod/") + kGameConfig);
    EXPECT_EQ(json_at(config, "/fileformats/0/format"), "Valve");
    EXPECT_EQ(json_at(config, "/materials/attribute"), "wad");
    EXPECT_EQ(json_at(config, "/filesystem"),
              R"({"packageformat":{"extension":".pak","format":"idpak"},"searchpath":"id1"})");
}

TEST(Init, PutsTheWorkflowAtTheTopOfTheRepository) {
    const std::string game = "a: \"b\" ${{ c }}";
    const GameFolder folder{{"repo/.git/HEAD", ""}, {"repo/" + game + "/maps/a.map", ""}, {"base/maps/b.map", ""}};
    EXPECT_THAT(set_up(folder, {"init", "repo/" + game, "--ci", "--game", "base"}),
                HasSubstr("base is not in the repository"));
    EXPECT_THAT(folder.read("repo/" + std::string(kWorkflow)),
                testing::EndsWith("GAME: \"./a: \\\"b\\\" ${{ '${{' }} c }}\"\n"));
}

}  // namespace
}  // namespace bspc::cli

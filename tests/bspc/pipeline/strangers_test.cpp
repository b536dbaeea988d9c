// A stranger's game cannot make bspc write, delete, quote or ship anything outside it.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/pipeline/sample_game.hpp"
#include "formats/game_files.hpp"
#include "platform/environment.hpp"
#include "platform/system.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kSecret = "SECRET words";

class Strangers : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};
    const GameFolder home{{"notes.txt", kSecret}, {"folder/a.mtr", kSecret}, {"sound/growl.wav", kSecret}};

    void link(const std::string& name, const fs::path& target) const {
        fs::remove_all(game.path() / name);
        support::make_link(target, game.path() / name);
    }

    [[nodiscard]] std::vector<std::string> packed(std::vector<std::string> options = {}) const {
        const fs::path pack = home.path() / "packs/release.pk4";
        options.insert(options.begin(), {"assets", "pack", "-o", pack.string()});
        EXPECT_EQ(game.run(options).status, 0);
        decl::Diagnostics diagnostics;
        const formats::GameFiles files({&pack, 1}, diagnostics);
        std::vector<std::string> names;
        std::ranges::transform(files.list_packed(), std::back_inserter(names), &formats::GameFile::name);
        return names;
    }
};

TEST_F(Strangers, AConfigurationCannotNameAnOutputOutsideItsGame) {
    link("away", home.path());
    for (const std::string option : {"report", "depfile", "output", "overview"}) {
        for (const std::string& folder : {home.path().string(), "../" + home.path().filename().string(),
                                          std::string("away"), std::string(".git/hooks")}) {
            game.write("bspc.cfg", fmt::format("{} = {}/new.png", option, folder));
            const Outcome outcome = game.run({"maps/a.map"});
            EXPECT_EQ(outcome.status, 2);
            EXPECT_THAT(outcome.err, HasSubstr("bspc.cfg:1: "));
        }
    }
    EXPECT_FALSE(home.has("new.png"));
    EXPECT_EQ(game.run({"check", "materials"}).status, 0);
    EXPECT_EQ(game.run({"maps/a.map", "--overview", "plan.png"}).status, 0);
}

TEST_F(Strangers, AConfigurationMayChooseTheOutputFolderAndFilesOfItsOwn) {
    game.write("bspc.cfg", "out-dir = " + home.path().string() + "/build#2 # a comment\nreport = logs/a.json");
    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    EXPECT_TRUE(home.has("build#2/maps/a.bmap") && game.has("logs/a.json"));
}

TEST_F(Strangers, AConfigurationInAnArchiveNamesNoOutputsAndNoneNamesTheCache) {
    support::Files files = sample_files();
    files.emplace_back("bspc.cfg", "report = ../r.json\nout-dir = ../theirs");
    home.write_archive("mod.pk4", files);
    EXPECT_THAT(home.run({"maps/a.map", "--game", "mod.pk4"}).err, HasSubstr("give -o or --out-dir"));
    EXPECT_THAT(home.run({"maps/a.map", "--game", "mod.pk4", "-o", "a.bmap"}).err, HasSubstr("[setting-ignored]"));
    EXPECT_FALSE(home.has("r.json") || home.has("theirs"));

    game.write("bspc.cfg", "cache-dir = forged\nwerror = on");
    EXPECT_THAT(game.run({"maps/a.map"}).err, HasSubstr("bspc.cfg:1:1: note: this line is ignored"));
    EXPECT_FALSE(game.has("forged"));
}

TEST_F(Strangers, AnOutputReplacesOnlyAFileOfItsOwnKind) {
    ASSERT_EQ(game.run({"check", "materials", "--write-baseline", "known.json"}).status, 0);
    game.write("notes.txt", "todo:\n  - sleep\n");
    game.write("maps/a.glb", "glTF from Blender");
    home.write_archive("theirs.pk4", {{"a.txt", ""}});
    const std::vector<std::vector<std::string>> refused{
        {"maps/a.map", "--report", "known.json"},
        {"maps/a.map", "--depfile", "notes.txt"},
        {"maps/a.map", "-o", "notes.txt"},
        {"maps/a.map", "--report", "maps/a.lin"},
        {"maps/a.map", "--emit=gltf"},
        {"maps/a.map", "--overview", "textures/wall.png"},
        {"maps/a.map", "--report", "same", "--depfile", "same"},
        {"check", "materials", "--write-baseline", "notes.txt"},
        {"preview", "wall", "-o", "notes.txt"},
        {"assets", "pack", "-o", (home.path() / "theirs.pk4").string()}};
    for (const auto& command : refused) {
        EXPECT_EQ(game.run(command).status, 2) << ::testing::PrintToString(command);
    }
    for (int time = 0; time < 2; ++time) {
        EXPECT_EQ(
            game.run({"maps/a.map", "-o", "a.dat", "--emit=bmap,gltf", "--report=r", "--depfile=d", "--overview=o.png"})
                .status,
            0);
        EXPECT_EQ(game.run({"check", "materials", "--write-baseline", "known.json"}).status, 0);
        EXPECT_THAT(packed(), Contains("maps/a.map"));
    }
}

TEST_F(Strangers, AnOutputReplacesALinkAndNeverItsTarget) {
    link("maps/a.bmap", home.path() / "notes.txt");
    link("r.json", home.path() / "notes.txt");
    link("out", home.path());
    ASSERT_EQ(game.run({"maps/a.map", "--report", "r.json"}).status, 0);
    EXPECT_FALSE(fs::is_symlink(game.path() / "maps/a.bmap"));
    EXPECT_EQ(home.read("notes.txt"), kSecret);
    EXPECT_EQ(game.run({"maps/a.map", "-o", "out/"}).status, 2);
    EXPECT_FALSE(home.has("a.bmap"));
    EXPECT_EQ(game.run({"maps/a.map", "-o", "out/", "--follow-links"}).status, 0);
}

TEST_F(Strangers, ALinkOutOfTheGameIsFollowedOnlyIfTheCommandLineAllowsIt) {
    game.write(".git/config", kSecret);
    using Link = std::pair<std::string, fs::path>;
    for (const auto& [name, target] :
         {Link{"materials/x.mtr", home.path() / "notes.txt"}, Link{"skins", home.path() / "folder"},
          Link{"materials/x.mtr", "../.git/config"}, Link{"maps/x.map", home.path() / "notes.txt"},
          Link{"bspc.cfg", home.path() / "notes.txt"}}) {
        SCOPED_TRACE(name);
        game.write("bspc.cfg", "game = " + home.path().string());
        link(name, target);
        const Outcome outcome = game.run({"check", "."});
        EXPECT_THAT(outcome.err, HasSubstr(name + ": warning: a link here leads out"));
        EXPECT_THAT(outcome.err + game.run({"check", name}).err + game.run({"."}).err, Not(HasSubstr("SECRET")));
        EXPECT_NE(game.run({"check", ".", "--follow-links"}).status, 0);
        fs::remove(game.path() / name);
    }
    game.write("bspc.cfg", "follow-links = true");
    EXPECT_EQ(game.run({"check", "."}).status, 2);
}

TEST_F(Strangers, ALinkWithinTheGameFoldersIsFollowed) {
    link("textures/wall.png", "red.png");
    link("sound/growl.wav", home.path() / "sound/growl.wav");
    EXPECT_THAT(game.run({"check", "materials", "sound", "--game", home.path().string(), "--game", "."}).err,
                HasSubstr("0 errors, 0 warnings"));
}

TEST_F(Strangers, AFileOutsideTheGameIsNotQuotedAsABaselineOrAKeepList) {
    for (const std::string option : {"baseline", "keep"}) {
        game.write("bspc.cfg", option + " = " + (home.path() / "notes.txt").string());
        const std::string messages = game.run({"assets", "orphans"}).err;
        EXPECT_THAT(messages, HasSubstr("notes.txt"));
        EXPECT_THAT(messages, Not(::testing::AnyOf(HasSubstr("SECRET"), HasSubstr("'S'"))));
    }
}

TEST_F(Strangers, APackHasNoHiddenFileNoLinkedOneAndNoneOfABaseGame) {
    game.write(".git/config", kSecret);
    game.write("maps/hills.script", "\".git/config\"");
    link("maps/a.script", home.path() / "notes.txt");
    fs::remove(game.path() / "sound/growl.wav");
    game.write("bspc.cfg", "game = " + home.path().string());
    const std::vector<std::string> names = packed();
    for (const char* name : {".git/config", "maps/a.script", "sound/growl.wav"}) {
        EXPECT_THAT(names, Not(Contains(name)));
    }
    EXPECT_THAT(game.run({"assets", "orphans"}).out, Not(HasSubstr("notes.txt")));
    EXPECT_THAT(packed({"--game", home.path().string(), "--game", "."}), Contains("sound/growl.wav"));
}

TEST_F(Strangers, ATildeIsTheHomeFolderAndAVariableIsRefused) {
    const std::string variable = platform::kIsWindows ? "USERPROFILE" : "HOME";
    const std::string own_home = platform::environment(variable);
    platform::set_environment(variable, home.path().string());
    game.write("bspc.cfg", "out-dir = ~/baked");
    EXPECT_EQ(game.run({"maps/a.map", "--report=~/r.json"}).status, 0);
    platform::set_environment(variable, own_home);
    EXPECT_TRUE(home.has("baked/maps/a.bmap") && home.has("r.json"));
    for (const std::string path : {"$HOME/baked", "~someone/baked", platform::kIsWindows ? "%TEMP%" : "C:\\baked"}) {
        game.write("bspc.cfg", "out-dir = " + path);
        EXPECT_EQ(game.run({"maps/a.map"}).status, 2) << path;
    }
}

TEST_F(Strangers, APathMeansWhatWasTypedOrIsRefused) {
    for (const char* path : {"build #2", "#old"}) {
        game.write("bspc.cfg", fmt::format("out-dir = {}", path));
        EXPECT_THAT(game.run({"maps/a.map"}).err, HasSubstr("bspc.cfg:1: this '#' may start a comment"));
    }
    for (const char* line : {"out-dir = 'build #2' #1", "out-dir = baked #ours"}) {
        game.write("bspc.cfg", line);
        EXPECT_EQ(game.run({"maps/a.map"}).status, 0);
    }
    EXPECT_EQ(game.run({"maps/a.map", "-o", "E1.BMAP", "--emit=proc"}).status, 0);
    EXPECT_TRUE(game.has("build #2/maps/a.bmap") && game.has("baked/maps/a.bmap") && game.has("E1.proc"));
}

}  // namespace
}  // namespace bspc::testing

#include <gmock/gmock.h>

#include <array>
#include <random>

#include "decl/text.hpp"
#include "formats/source_file.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"
#include "support/tool.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;
using support::GameFolder;
using support::json_at;
using testing::HasSubstr;

struct Mending {
    std::string_view faulty;
    std::string_view mended;
};

/// Lines of a material, in Latin-1. Some have no fault, and some have one that must be left alone.
constexpr std::array kMaterialLines{
    Mending{"diffuseMap T/Wall", "diffuseMap t/wall"},
    Mending{"bumpMap addNormals(t\\WALL.tga, t\\WALL.tga)", "bumpMap addNormals(t\\wall.tga, t\\wall.tga)"},
    Mending{"{ map t/Old-Wall }", "{ map \"t/old-wall\" }"},
    Mending{"/* \xe9t\xe9 */ { map _white red 010 blue 08 }", "/* \xe9t\xe9 */ { map _white red 10 blue 8 }"},
    Mending{"{ map _white red time/2 green 1E2 }", "{ map _white red time / 2 green 100 }"},
    Mending{"{ map _white red time--1 }", "{ map _white red time- -1 }"},
    Mending{"/* a */noShadows// \xfc", "/* a */ noShadows // \xfc"},
    Mending{"polygonOffset 1", "polygonOffset 1"},
    Mending{"qer_editorImage t/wall noShadows", "qer_editorImage t/wall\n\tnoShadows"},
    Mending{"noShadws", "noShadws"},
    Mending{"diffuseMap t/gone", "diffuseMap t/gone"},
};

constexpr std::array kDeclarations{
    Mending{"table @ { { 0, 1, } }", "table @ { { 0, 1 } }"},
    Mending{"particle @ { { speed -5 to -1\n} }", "particle @ { { speed \"-5\" to \"-1\"\n} }"},
    Mending{"table @ { { -5, } }", "table @ { { -5, -5 } }"},
    Mending{"table a-@ { { 0, 1 } }", "table \"a-@\" { { 0, 1 } }"},
    Mending{"sound @ { S/Hum.wav }", "sound @ { s/hum.wav }"},
    Mending{"entityDef @ { \"n\" \"\xe9\" \"model\" \"M/a.LWO\" }",
            "entityDef @ { \"n\" \"\xe9\" \"model\" \"m/a.lwo\" }"},
};

/// `encoding` is Latin-1, UTF-8, UTF-8 with its mark, UTF-16LE or UTF-16BE.
std::string saved_as(const std::string& latin1, std::size_t encoding, std::string_view line_end) {
    constexpr std::array<std::string_view, 5> kMarks{"", "", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    std::string bytes(kMarks.at(encoding));
    for (const char& written : latin1) {
        for (const char c : written == '\n' ? line_end : std::string_view(&written, 1)) {
            const std::array forms{std::string(1, c), decl::to_utf8({&c, 1}), decl::to_utf8({&c, 1}),
                                   std::string{c, '\0'}, std::string{'\0', c}};
            bytes += forms.at(encoding);
        }
    }
    return bytes;
}

std::pair<std::string, std::string> random_declarations(std::minstd_rand& random) {
    std::string faulty;
    std::string mended;
    const auto add = [&](Mending part, int number = 0) {
        for (const auto& [text, whole] : {std::pair(part.faulty, &faulty), std::pair(part.mended, &mended)}) {
            *whole += text;
            if (const std::size_t mark = whole->find('@'); mark != std::string::npos) {
                whole->replace(mark, 1, "d" + std::to_string(number));
            }
        }
    };
    for (int number = 0; number < 8; number += 2) {
        add(kDeclarations.at(random() % kDeclarations.size()), number);
        add({"\n@\n{", "\n@\n{"}, number + 1);
        for (auto lines = random() % 6; lines > 0; --lines) {
            add({"\n\t", "\n\t"});
            add(kMaterialLines.at(random() % kMaterialLines.size()));
        }
        add({"\n}\n", "\n}\n"});
    }
    return {faulty, mended};
}

support::Files game_to_fix() {
    return {{"bspc.cfg", "dialect = doom3"},
            {"t/wall.tga", ""},
            {"t/old-wall.tga", ""},
            {"s/hum.ogg", ""},
            {"m/a.lwo", ""}};
}

/// Each as `declaration rule`, sorted.
std::vector<std::string> faults_in(const std::string& report) {
    std::vector<std::string> faults = support::json_column(report, "/diagnostics", "rule");
    for (std::size_t i = 0; i < faults.size(); ++i) {
        faults[i] += json_at(report, "/diagnostics/" + std::to_string(i) + "/decl");
    }
    std::ranges::sort(faults);
    return faults;
}

TEST(Fix, MendsWhatIsCertainAndNothingElseHoweverAFileWasSaved) {
    const GameFolder game(game_to_fix());
    for (unsigned seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        std::minstd_rand random(seed);
        const auto [faulty, mended] = random_declarations(random);
        const std::size_t encoding = seed % 5;
        const std::string_view line_end = std::array{"\n", "\r\n", "\r\r\n", "\r"}.at(seed / 5 % 4);
        game.write("materials/a.mtr", saved_as(faulty, encoding, line_end));
        const auto check = [&](const char* option) {
            return faults_in(game.run({"check", ".", option, "--format=json", "--rule=encoding=off"}).out);
        };

        const std::vector<std::string> before = check("--quiet");
        const std::vector<std::string> after = check("--fix");
        ASSERT_EQ(game.read("materials/a.mtr"), saved_as(mended, encoding, line_end));
        EXPECT_TRUE(std::ranges::includes(before, after)) << testing::PrintToString(after);

        const formats::FileStamp stamp = formats::stamp_of(game.path() / "materials/a.mtr");
        EXPECT_EQ(check("--fix"), after);
        EXPECT_EQ(formats::stamp_of(game.path() / "materials/a.mtr"), stamp);
    }
}

constexpr const char* kFaulty = "m { diffuseMap t/Wall }";
constexpr const char* kMended = "m { diffuseMap t/wall }";

TEST(Fix, MendsAMapAndSaysSo) {
    const GameFolder game(game_to_fix());
    game.write("maps/a.map", R"(Version 2 { "classname" "worldspawn" } { "classname" "a" "broken" "M/A.lwo" })");
    EXPECT_THAT(game.run({"check", "."}).err, HasSubstr("'bspc check --fix' can mend 1 of these."));
    EXPECT_THAT(game.run({"check", ".", "--fix"}).err, HasSubstr("Fixed 1 fault in 1 file."));
    EXPECT_THAT(game.read("maps/a.map"), HasSubstr(R"("broken" "m/a.lwo")"));
}

TEST(Fix, IsOfferedForEveryFaceOfAMisspeltMaterial) {
    const GameFolder game({{"materials/a.mtr", "textures/stone { }"}, {"maps/a.map", R"({ "classname" "worldspawn" {
        ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stoen 0 0 0 1 1
        ( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) stone 0 0 0 1 1
        ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stoen 0 0 0 1 1
        ( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) stone 0 0 0 1 1
        } })"}});
    const std::string json = game.run({"check", ".", "--format=json", "--rule=texture-size-unknown=off"}).out;
    EXPECT_EQ(json_at(json, "/diagnostics/0/fixes/0/certain"), "false");
    EXPECT_THAT(support::json_column(json, "/diagnostics/0/fixes/0/edits", "text"),
                testing::ElementsAre("stone", "stone"));
}

TEST(Fix, KeepsPermissionsAndLinks) {
    const GameFolder game(game_to_fix());
    game.write("sources/a.txt", kFaulty);
    constexpr fs::perms kMode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(game.path() / "sources/a.txt", kMode);
    fs::create_directory(game.path() / "materials");
    support::make_link("../sources/a.txt", game.path() / "materials/a.mtr");

    EXPECT_EQ(game.run({"check", ".", "--fix"}).status, 0);
    EXPECT_EQ(game.read("sources/a.txt"), kMended);
    EXPECT_TRUE(fs::is_symlink(game.path() / "materials/a.mtr"));
    EXPECT_EQ(fs::status(game.path() / "sources/a.txt").permissions(), kMode);
    EXPECT_EQ(formats::files_in(game.path() / "sources").size(), 1U);
}

TEST(Fix, LeavesAloneWhatIsNotItsToChange) {
    const GameFolder root({{"game/bspc.cfg", "game = ../base"},
                           {"game/t/wall.tga", ""},
                           {"game/materials/locked.mtr", kFaulty},
                           {"game/materials/twin.mtr", kFaulty},
                           {"base/materials/base.mtr", kFaulty},
                           {"elsewhere/a.mtr", kFaulty}});
    root.write_archive("game/pak.pk4", {{"materials/packed.mtr", kFaulty}});
    const std::string archive = root.read("game/pak.pk4");
    fs::permissions(root.path() / "game/materials/locked.mtr", fs::perms::owner_read);
    fs::create_hard_link(root.path() / "game/materials/twin.mtr", root.path() / "twin");
    support::make_link("../../elsewhere/a.mtr", root.path() / "game/materials/out.mtr");

    const support::Outcome outcome = root.run({"check", "game", "--fix", "--follow-links"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("read-only"), HasSubstr("hard links"), HasSubstr("outside")));
    for (const char* name : {"game/materials/locked.mtr", "twin", "base/materials/base.mtr", "elsewhere/a.mtr"}) {
        EXPECT_EQ(root.read(name), kFaulty) << name;
    }
    EXPECT_EQ(root.read("game/pak.pk4"), archive);
}

TEST(Fix, DoesNotFollowALinkedFolderOutOfTheGame) {
    const GameFolder root({{"game/t/wall.tga", ""}, {"elsewhere/a.mtr", kFaulty}});
    support::make_link("../elsewhere", root.path() / "game/more");
    EXPECT_THAT(root.run({"check", "game/more/a.mtr", "--game=game", "--fix", "--follow-links"}).err,
                HasSubstr("outside"));
    EXPECT_EQ(root.read("elsewhere/a.mtr"), kFaulty);

    EXPECT_EQ(root.run({"check", "elsewhere/a.mtr", "--game=game", "--fix"}).status, 0);
    EXPECT_EQ(root.read("elsewhere/a.mtr"), kMended);
}

TEST(Fix, IsNotForAGameToAskForAndObeysTheRules) {
    const GameFolder game({{"materials/a.mtr", kFaulty}, {"t/wall.tga", ""}});
    EXPECT_EQ(game.run({"check", ".", "--fix", "--rule=file-case=off"}).status, 0);
    game.write("bspc.cfg", "fix = true");
    EXPECT_EQ(game.run({"check", "."}).status, 2);
    EXPECT_EQ(game.read("materials/a.mtr"), kFaulty);
}

TEST(Fix, DoesNotReplaceAFileThatHasChangedSinceItWasRead) {
    const GameFolder game{{"a.mtr", kFaulty}};
    const formats::FileStamp as_read = formats::stamp_of(game.path() / "a.mtr");
    game.write("a.mtr", "newer");
    EXPECT_THROW(formats::replace_source_file(game.path() / "a.mtr", kMended, as_read), formats::FileError);
    EXPECT_EQ(game.read("a.mtr"), "newer");
    EXPECT_EQ(formats::files_in(game.path()).size(), 1U);
}

TEST(Fix, IsShownAsAnEditInJsonAndSarif) {
    const GameFolder game({{"materials/a.mtr", kFaulty}, {"t/wall.tga", ""}});
    const std::string json = game.run({"check", ".", "--format=json"}).out;
    EXPECT_EQ(json_at(json, "/diagnostics/0/fixes/0/certain"), "true");
    EXPECT_EQ(json_at(json, "/diagnostics/0/fixes/0/edits/0/end_column"), "22");

    const std::string sarif = game.run({"check", ".", "--format=sarif"}).out;
    const std::string change = "/runs/0/results/0/fixes/0/artifactChanges/0";
    EXPECT_EQ(json_at(sarif, change + "/artifactLocation/uri"), "materials/a.mtr");
    EXPECT_EQ(json_at(sarif, change + "/replacements/0/deletedRegion/startColumn"), "16");
    EXPECT_EQ(json_at(sarif, change + "/replacements/0/insertedContent/text"), "t/wall");
}

}  // namespace
}  // namespace bspc::cli

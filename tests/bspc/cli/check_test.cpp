#include <gmock/gmock.h>

#include "formats/files.hpp"
#include "project/rules.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"

namespace bspc::cli {
namespace {

using namespace std::string_literals;
using support::GameFolder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each as `file rule`.
std::vector<std::string> faults(const GameFolder& game, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"check", "--format=json"});
    const std::string out = game.run(arguments).out;
    std::vector<std::string> found = support::json_column(out, "/diagnostics", "file");
    const std::vector<std::string> rules = support::json_column(out, "/diagnostics", "rule");
    for (std::size_t i = 0; i < found.size(); ++i) {
        found[i] += ' ' + rules[i];
    }
    return found;
}

TEST(Check, FailsOnErrorsAndPassesWarnings) {
    const GameFolder game({{"materials/warning.mtr", "a { diffuseMap absent }"}, {"materials/error.mtr", "b { bad }"}});

    EXPECT_EQ(game.run({"check", "materials/warning.mtr"}).status, 0);
    EXPECT_EQ(game.run({"check", "materials/warning.mtr", "--werror"}).status, 1);
    const auto both = game.run({"check", ".", "materials/error.mtr"});
    EXPECT_EQ(both.status, 1);
    EXPECT_THAT(both.err, testing::EndsWith("Checked 2 files: 1 error, 1 warning (native dialect).\n"));
}

TEST(Check, SeesTheGamesTablesFromALoneFileAndReportsOnlyThatFile) {
    const GameFolder game({{"base/materials/a.mtr", "a { { map _white red pulse[time] } }"}});
    EXPECT_THAT(faults(game, {"base/materials/a.mtr"}), ElementsAre("base/materials/a.mtr unknown-table"));

    game.write_archive("base/pak.pk4", {{"materials/z.mtr", "table pulse { { 0, 1 } } z { bad }"}});
    EXPECT_THAT(faults(game, {"base/materials/a.mtr"}), IsEmpty());
}

TEST(Check, TakesAFileFromOutsideTheGameForAModOfIt) {
    const GameFolder game({{"base/materials/a.mtr", "m { }"},
                           {"base/materials/b.mtr", "table t { { 0, 1 } }"},
                           {"work/a.mtr", "m { { map _white red t[time] } }"}});
    EXPECT_THAT(faults(game, {"work/a.mtr", "--game", "base"}), IsEmpty());
}

TEST(Check, ReadsArchives) {
    const GameFolder game;
    game.write_archive("mod.pk4", {{"materials/a.mtr", "a { diffuseMap t/a bumpMap t/b }"},
                                   {"t/a.tga", ""},
                                   {"sound/a.sndshd", "s { bad }"},
                                   {"mod/materials/b.mtr", "b { }"}});
    const auto expected =
        ElementsAre("mod.pk4/mod/materials/b.mtr file-not-loaded", "mod.pk4/materials/a.mtr missing-image",
                    "mod.pk4/sound/a.sndshd unknown-keyword");
    EXPECT_THAT(faults(game, {"mod.pk4"}), expected);
    EXPECT_THAT(faults(game, {"."}), expected);
}

TEST(Check, ReadsEachGameInItsOwnDialect) {
    const GameFolder game({{"one/bspc.cfg", "dialect = darkmod"},
                           {"one/materials/a.mtr", "m { GLASS_MACRO }"},
                           {"two/bspc.cfg", "dialect = doom3"},
                           {"two/materials/a.mtr", "m { GLASS_MACRO }"}});
    EXPECT_THAT(faults(game, {"."}), ElementsAre("two/materials/a.mtr wrong-dialect"));
}

TEST(Check, PassesOverQuake3FilesThatOnlyShareAnExtension) {
    const support::Files files{{"scripts/a.shader", "a\n{\nnopicmip\n}\n"},
                               {"scripts/entities.def", "/*QUAKED light (0 1 0) */\nA light.\n"},
                               {"models/bot/head.skin", "h_head,models/bot/head.tga\ntag_head,\n"}};
    const GameFolder loose(files);
    const GameFolder packed;
    packed.write_archive("pak0.pk3", files);
    for (const char* dialect : {"quake3", "native"}) {
        EXPECT_THAT(faults(loose, {".", "--dialect", dialect}), IsEmpty());
        EXPECT_THAT(faults(packed, {".", "--dialect", dialect}), IsEmpty());
    }
    EXPECT_THAT(faults(GameFolder({{"skins/a.skin", "stray"}, {"bspc.cfg", ""}}), {"."}),
                ElementsAre("skins/a.skin syntax"));
}

TEST(Check, SaysWhatItCouldNotCheckAndGoesOn) {
    const GameFolder game({{"notes/a.txt", ""}, {"base/materials/old/a.mtr", "m { bad }"}, {"zip/a.pk4", "damaged"}});
    EXPECT_THAT(faults(game, {"absent.mtr", "notes/a.txt", "notes", "base"}),
                ElementsAre("absent.mtr file-access", "notes/a.txt unknown-file-type", "notes nothing-to-read",
                            "base/materials/old/a.mtr file-not-loaded", "base/materials/old/a.mtr unknown-keyword"));
    EXPECT_EQ(game.run({"check", "zip/a.pk4"}).status, 1);
    EXPECT_EQ(game.run({"check", "absent.mtr", "--rule", "file-access=off"}).status, 1);
}

std::string replaced(const std::string& text, char from, const std::string& to) {
    std::string result;
    for (const char c : text) {
        result += c == from ? to : std::string(1, c);
    }
    return result;
}

std::string latin1_to_utf16(const std::string& text, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : text) {
        bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    }
    return bytes;
}

TEST(Check, GivesOneResultHoweverAFileWasSaved) {
    for (const auto& [name, latin1] : support::Files{
             {"materials/a.mtr", "// caf\xe9\n\nm\n{\n\tdescription \"caf\xe9\"\n\tpolygonOffset\n\tsort far\n}\n"},
             {"sound/a.sndshd", "// caf\xe9\ns\n{\n\tdescription \"caf\xe9\"\n\tvolume -3\n\tlooping\n}\n"},
         }) {
        const std::string clean = replaced(latin1, '\xe9', "\xc3\xa9");
        const GameFolder game({{name, clean}, {"bspc.cfg", "dialect = doom3"}});
        const std::string expected = game.run({"dump", name}).out;
        ASSERT_EQ(support::json_at(expected, "/0/description"), "caf\xc3\xa9");

        for (const auto& [bytes, engine_reads_it] : std::initializer_list<std::pair<std::string, bool>>{
                 {latin1, true},
                 {replaced(clean, '\n', "\r\n"), true},
                 {"\xef\xbb\xbf" + clean, true},
                 {clean.substr(0, clean.size() - 1), true},
                 {clean + "\0"s, true},
                 {replaced(clean, '\n', "\r"), false},
                 {latin1_to_utf16(replaced(latin1, '\n', "\r\n"), false), false},
                 {latin1_to_utf16(latin1, true), false},
             }) {
            game.write(name, bytes);
            SCOPED_TRACE(testing::PrintToString(bytes));
            EXPECT_EQ(game.run({"dump", name}).out, expected);
            EXPECT_EQ(faults(game, {name}),
                      engine_reads_it ? std::vector<std::string>() : std::vector{name + " encoding"});
        }
    }
}

TEST(Check, NamesTheCauseForUtf16WithNoMark) {
    for (const auto& [name, text] : support::Files{{"materials/a.mtr", "m { }\n"}, {"maps/a.map", "Version 2\n"}}) {
        for (const bool big_endian : {false, true}) {
            const auto result = GameFolder({{name, latin1_to_utf16(text, big_endian).substr(2)}}).run({"check", name});
            EXPECT_EQ(result.status, 1) << name;
            EXPECT_THAT(result.out + result.err, HasSubstr("UTF-16 with no byte order mark")) << name;
        }
    }
}

TEST(Rules, AreAllListedAndDocumentedWithTheirLevels) {
    const std::string listed = GameFolder().run({"check", "--list-rules"}).out;
    const std::string manual = formats::read_file(BSPC_DOCS "/rules.md");
    for (const decl::Rule& rule : all_rules()) {
        const std::string name(rule.name);
        EXPECT_EQ(std::ranges::count(all_rules(), rule.name, &decl::Rule::name), 1) << name;
        EXPECT_THAT('\n' + listed, HasSubstr('\n' + name + ' '));
        const std::string row = "\n| `" + name + "` | " + std::string(to_string(rule.severity)) + " |";
        EXPECT_NE(manual.find(row), std::string::npos) << "docs/rules.md lacks" << row;
    }
}

}  // namespace
}  // namespace bspc::cli

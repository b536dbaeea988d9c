#include "decl/analysis.hpp"

#include <gmock/gmock.h>

#include <array>
#include <map>
#include <random>
#include <set>

namespace decl {
namespace {

struct GameText {
    std::string name;
    DeclType type;
    std::string text;
};

Library load(DialectId id, const std::vector<GameText>& files) {
    Library library(dialect(id), [](std::string_view) { return std::optional<std::string_view>(); });
    for (const GameText& file : files) {
        library.add(Source(file.name, file.text), file.type);
    }
    return library;
}

std::string in_words(const Diagnostic& fault) {
    std::string text = std::to_string(fault.line) + ":" + std::to_string(fault.column) + "+" +
                       std::to_string(fault.length) + " " + fault.rule + " " + fault.message;
    for (const Fix& fix : fault.fixes) {
        for (const Edit& edit : fix.edits) {
            text.append(" [").append(std::to_string(edit.end.line)).append(" ").append(edit.text).append("]");
        }
    }
    return text;
}

std::multiset<std::string> faults_of(Analysis& analysis, FileId file) {
    std::multiset<std::string> faults;
    for (const Diagnostic* fault : analysis.faults(file)) {
        faults.insert(in_words(*fault));
    }
    return faults;
}

std::multiset<std::string> faults_of(const Library& library, FileId file) {
    std::multiset<std::string> faults;
    for (const Diagnostic& fault : library.check(std::array{file}).take()) {
        faults.insert(in_words(fault));
    }
    return faults;
}

/// Declarations of every kind that depend on one another, and enough of them for an edit to have a window.
std::vector<GameText> tangled_game() {
    std::vector<GameText> files{
        {"g.guide", DeclType::guide, "guide lit(Image)\n{\n\tdiffuseMap Image\n\t{ map _white rgb wave0[time] }\n}\n"},
        {"a.mtr", DeclType::material, "guide textures/guided lit(x)\ntable wave0 { { 0, 2 } }\n"},
        {"b.mtr", DeclType::material, ""},
        {"c.skin", DeclType::skin, ""},
        {"d.def", DeclType::entity_def, ""},
        {"e.def", DeclType::entity_def, ""},
    };
    constexpr int kEach = 12;
    for (int i = 1; i <= kEach; ++i) {
        const std::string n = std::to_string(i);
        const std::string before = std::to_string(i - 1);
        const auto add = [&](std::size_t file, std::initializer_list<std::string_view> parts) {
            for (const std::string_view part : parts) {
                files[file].text += part;
            }
        };
        add(1, {"table wave", n, " { { 0.25, 0.5 } }\n"});
        add(1, {"textures/wall", n, "\n{\n\t{\n\t\tmap a\n\t\talphaTest wave", n, "[0]\n\t}\n}\n"});
        add(2,
            {"textures/wall", n, i % 4 == 0 ? "" : "b", " { { blned add map _white rgb wave", before, "[time] } }\n"});
        add(3, {"skin s", n, " {\n\ttextures/wall", before, " textures/wall", n, "c\n}\n"});
        add(4 + i % 2, {"entityDef e", n, " {\n\t\"inherit\" \"e", before, "\"\n\t\"k\" \"1\"\n\t\"k\" \"2\"\n}\n"});
    }
    return files;
}

void edit_at_random(std::string& text, std::minstd_rand& random) {
    constexpr auto kPieces = std::to_array<std::string_view>({"",
                                                              "",
                                                              "",
                                                              "\n",
                                                              "\n",
                                                              " ",
                                                              "{",
                                                              "}",
                                                              "\"",
                                                              "/*",
                                                              "*/",
                                                              "//",
                                                              "0",
                                                              "1",
                                                              "2",
                                                              "b",
                                                              "c",
                                                              "-",
                                                              "@",
                                                              "\xc3\xa9",
                                                              "(",
                                                              "stray\n",
                                                              "table wave3 { { 7 } }\n",
                                                              "textures/wall2c { }\n",
                                                              "entityDef e0 { \"inherit\" \"e9\" }\n"});
    const std::string_view piece = kPieces[random() % kPieces.size()];
    std::size_t at = random() % (text.size() + 1);
    if (piece.size() > 2) {
        at = text.rfind("}\n", at) == std::string::npos ? 0 : text.rfind("}\n", at) + 2;
    }
    text.replace(at, piece.empty() ? 1 + random() % (random() % 8 == 0 ? 80 : 2) : 0, piece);
}

class Edits : public testing::TestWithParam<DialectId> {};

TEST_P(Edits, LeaveTheFaultsThatAFreshCheckFinds) {
    const std::vector<GameText> clean = tangled_game();
    std::vector<GameText> files = clean;
    Analysis analysis(load(GetParam(), files));
    // One file is never asked about, as those of a base game are not.
    const auto unchecked = static_cast<FileId>(files.size() - 1);
    std::map<FileId, std::multiset<std::string>> shown;
    std::minstd_rand random(1);
    for (int step = 0; step < 600; ++step) {
        const std::size_t index = random() % files.size();
        if (random() % 3 == 0) {
            files[index] = clean[index];
        } else {
            edit_at_random(files[index].text, random);
        }
        const auto edited = static_cast<FileId>(index);
        for (const FileId file : analysis.replace(edited, Source(files[index].name, files[index].text))) {
            shown.erase(file);
        }
        shown.erase(edited);

        const Library fresh = load(GetParam(), files);
        for (const FileId file : analysis.files()) {
            if (file != unchecked) {
                shown[file] = shown.contains(file) ? shown[file] : faults_of(analysis, file);
                ASSERT_THAT(shown[file], testing::ContainerEq(faults_of(fresh, file)))
                    << "step " << step << ", in " << analysis.source(file).name() << ", after " << files[index].name
                    << " became:\n"
                    << files[index].text;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Analysis, Edits,
                         testing::Values(DialectId::native, DialectId::doom3, DialectId::darkmod, DialectId::xreal));

TEST(Analysis, AnEditAffectsOnlyTheFilesThatCanTellTheDifference) {
    Analysis analysis(load(DialectId::doom3, {{"a.mtr", DeclType::material, "table t { { 1, 2 } }\nm { }"},
                                              {"b.mtr", DeclType::material, "n { { map _white rgb t[time] } }"},
                                              {"c.skin", DeclType::skin, "s { x m }"},
                                              {"d.mtr", DeclType::material, "o { { map _white alphaTest t[0] } }"}}));
    const auto replace = [&](const char* text) {
        for (const FileId file : analysis.files()) {
            EXPECT_THAT(analysis.faults(file), testing::IsEmpty());
        }
        return analysis.replace(FileId{0}, Source("a.mtr", text));
    };

    EXPECT_THAT(replace("\n\ntable t { { 1, 2 } }\nm { metal }"), testing::IsEmpty());
    EXPECT_THAT(replace("table t { { 1, 3 } }\nm { metal }"), testing::ElementsAre(FileId{3}));
    EXPECT_THAT(replace("table t { { 1, 3 } }\nmm { metal }"), testing::ElementsAre(FileId{2}));
    EXPECT_THAT(analysis.faults(FileId{2}), testing::SizeIs(1));
}

}  // namespace
}  // namespace decl

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "libdecl/sample.hpp"

namespace decl {
namespace {

using enum DialectId;
using testing::ElementsAre;
using testing::HasSubstr;

/// The faults of a Doom 3 file, in a game that holds a few other files.
Diagnostics faults_in_game(const std::string& text, DeclType type = DeclType::material) {
    Library library(dialect(doom3), [](std::string_view path) -> std::optional<std::string_view> {
        for (const std::string_view file : {"t/Upper.TGA", "t/a.tga", "dds/t/packed.dds", "s/a.ogg", "env/a_px.tga"}) {
            if (equals_ignoring_case(file, path)) {
                return file;
            }
        }
        return std::nullopt;
    });
    library.add(Source("test", text), type);
    return check_first(library);
}

TEST(Faults, EveryRuleFiresAtItsPlaceAndSaysWhatToDo) {
    struct Case {
        const char* text;
        const char* place;
        const char* message;
    };
    std::set<std::string> fired;
    for (const auto& [text, place, message] : std::initializer_list<Case>{
             {"m { { map t/a scale 1 2 } }", "1:23 syntax", "expected ',' for 'scale', found '2'"},
             {"m {\nnoShadows\n", "1:3 unclosed-brace", "'m' is never closed"},
             {"particle p {\n\t{\n}", "2:2 unclosed-brace", "'p' is never closed"},
             {"tabel t { { 1, 2 } }", "1:1 unknown-type", "did you mean 'table'?"},
             {"m { { blned add map t/a } }", "1:7 unknown-keyword", "did you mean 'blend'?"},
             {"m { bumpMap hightmap(t/a, 1) }", "1:13 unknown-keyword", "did you mean 'heightmap'?"},
             {"m { blend add }", "1:5 unknown-keyword", "put it inside a stage's braces"},
             {"sound s { loopnig s/a.ogg }", "1:11 unknown-keyword", "did you mean 'looping'?"},
             {"m { GLASS_MACRO }", "1:5 wrong-dialect", "belongs to darkmod"},
             {"sound s { soundClass 4 }", "1:22 out-of-range", "from 0 to 3"},
             {"m { { map t/a blend GL_SRC_COLOR, GL_ONE } }", "1:21 out-of-range", "only be the second factor"},
             {"m { { map t/a alphaTest 128 } }", "1:25 suspicious-value", "passes no pixel"},
             {"sound s { minDistance 20 }", "1:7 suspicious-value", "beyond maxDistance"},
             {"m { { map t/a red plse[time] } } table pulse { { 0, 1 } }", "1:19 unknown-table", "mean 'pulse'?"},
             {"m { { map t/a rotate time } }", "1:15 unknown-table", "sinTable"},
             {"m { { map t/a red tmie } }", "1:19 unknown-variable", "did you mean 'time'?"},
             {"t/wall { } skin s { x t/wlal }", "1:23 unknown-material", "did you mean 't/wall'?"},
             {"sound s { altSound other }", "1:20 unknown-sound", "'other' is not declared"},
             {"m { deform particle smoke }", "1:21 unknown-particle", "'smoke' is not declared"},
             {"entityDef base {} entityDef e { \"inherit\" bsae }", "1:43 unknown-parent", "did you mean 'base'?"},
             {"entityDef e { \"inherit\" e }", "1:25 inheritance-cycle", "e -> e"},
             {"m { }\nM { }", "2:1 duplicate-name", "test:1 wins"},
             {"entityDef e { \"k\" 1\n\"K\" 2 }", "2:1 duplicate-key", "also set on line 1"},
             {"skin s { * t/a x t/a }", "1:16 unreachable-remap", "the first match wins"},
             {"m { bumpMap addNormals(t/a, t/b) }", "1:29 missing-image", "'t/b'"},
             {"m { { cubeMap env/a } }", "1:15 missing-image", "no '_nx' face"},
             {"m { diffuseMap _whte }", "1:16 missing-image", "did you mean '_white'?"},
             {"m { qer_editorImage t/b\n}", "1:21 missing-editor-image", "'t/b'"},
             {"sound s { s/b.wav }", "1:11 missing-sound", "'s/b.wav'"},
             {R"(entityDef e { "fx" "fx/a" })", "1:20 unknown-effect", "'fx/a'"},
             {R"(entityDef e { "def_a" "b" })", "1:23 unknown-class", "'b'"},
             {R"(entityDef e { "ragdoll" "b" })", "1:25 unknown-declaration", "articulatedFigure 'b'"},
             {"m { guiSurf guis/a.gui }", "1:13 missing-gui", "'guis/a.gui'"},
             {"m { { program a.vfp } }", "1:15 missing-program", "'glprogs/a.vfp'"},
             {"m { diffuseMap t/upper }", "1:16 file-case", "spelt 't/Upper.TGA' on disk"},
             {"m { { blend add } }", "1:5 empty-stage", "give it a 'map'"},
             {"m { polygonOffset }", "1:19 engine-rejects", "move the brace to the next line"},
             {"m { /* c */noShadows }", "1:12 engine-rejects", "put a space after the comment"},
             {"m { noShadows// c\n}", "1:5 engine-rejects", "put a space before the comment"},
             {"t/a-b { }", "1:1 engine-rejects", "declares 'b' instead"},
             {"m { { maskAlpha blend add map t/a } }", "1:17 engine-misreads", "put the blend first"},
             {"m { polygonOffset noShadows\n}", "1:19 engine-misreads", "move it to the next line"},
             {"m { { map t/a red 10 - 3 - 2 } }", "1:19 non-portable-expression", "9 in doom3 and bfg"},
             {"// c\rm { }", "1:5 encoding", "LF or CRLF"},
         }) {
        const Diagnostics faults = faults_in_game(text);
        EXPECT_THAT(places_of(faults), ElementsAre(place)) << text;
        EXPECT_THAT(messages_of(faults), HasSubstr(message)) << text;
        fired.insert(rules_of(faults));
    }
    fired.insert(rules_of(check_first(library_of(xreal, "guide m nothing(a)"))));
    fired.insert(rules_of(check_first(library_of(quake3, "m { nonsense }"))));
    fired.insert(rules_of(faults_in_game(std::string(2000, 'm') + " { }")));
    for (const char* text :
         {"o { }", "o { model a.lwo }", "o { model t/a.tga skin s }",
          "terrain t { material t/a extent 1 1 extent 1 1 }", "scatter s { density 1 }",
          "scatter s { object o density 1 }", "agent a { radius 16 }", "road r { bank 9 bank 9 }",
          "town t { houses 1 }", "sites s { count 1 spacing 1 }", "sites s { town t count 1 spacing 1 }"}) {
        fired.insert(rules_of(faults_in_game(text, DeclType::object)));
    }
    for (const Rule& rule : rules::all()) {
        EXPECT_TRUE(fired.contains(std::string(rule.name))) << rule.name;
    }
}

TEST(Faults, NoFileIsMissingIfTheEngineFindsAnotherFormOfIt) {
    EXPECT_EQ(messages_of(faults_in_game("m { diffuseMap t/a bumpMap t/packed specularMap _black }\n"
                                         "sound s { s/a.wav }")),
              "");
}

TEST(Faults, AreEachReportedOnceAndSpareTheirNeighbours) {
    const Library library = library_of(doom3, R"(first
{
    noShadwos
    sort
    {
        blend GL_ONE GL_ONE
        scael 2, time * 3
        map a
        red nothing[time] + never
    }
}
}
unclosed
{
    {
        map a
    {
        map b
    }
}
last
{
    diffuseMap a
    twoSidde
}
)");
    EXPECT_THAT(places_of(check_first(library)),
                ElementsAre("3:5 unknown-keyword", "4:5 syntax", "6:22 syntax", "7:9 unknown-keyword",
                            "9:13 unknown-table", "9:29 unknown-variable", "12:1 syntax", "13:1 engine-rejects",
                            "15:5 unclosed-brace", "24:5 unknown-keyword"));
}

TEST(Faults, NameWhatTheEngineLosesAfterThem) {
    for (const std::string fault : {"a { description x@y\n}", "a {\nnoShadows", "a { /* c */}"}) {
        const std::string text = "before { }\n" + fault + "\nafter { }\n";
        const Library library = library_of(doom3, text);
        EXPECT_EQ(library.material("before").status, Status::declared) << fault;
        EXPECT_EQ(library.material("after").status, Status::broken) << fault;
        EXPECT_EQ(library_of(native, text).material("after").status, Status::declared) << fault;
    }
}

TEST(Faults, ComeInOneOrderOnAnyNumberOfThreads) {
    std::string text;
    for (int i = 0; i < 2000; ++i) {
        text += "m" + std::to_string(i % 1500) + " { bad }\n";
    }
    const Library library = library_of(native, text);
    const std::vector<Diagnostic> alone = check_first(library).take();
    EXPECT_EQ(alone.size(), 2500);
    EXPECT_TRUE(library.check(std::array{FileId{0}}, 4).take() == alone);
}

TEST(Faults, AlwaysExplainWhyDamagedTextIsDiscarded) {
    const std::string clean = R"(table t { snap { 0, 1 } }
        m { deform flare 2 { if t[time / 2] > (1 - parm3) map add(a, "b") vertexParm 0 1, 2
        } } // c
        sound s { volume 1 a.ogg } skin k { a b } entityDef e { "inherit" "e" } guide g h(a) /* d */)";
    constexpr std::string_view kMarks = "{}()[],\"'/*-@\n \xff";
    std::mt19937 random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text = clean;
        for (int edits = 0; edits < 3; ++edits) {
            const std::size_t at = random() % text.size();
            const std::size_t removed = random() % 4;
            text.replace(at, removed, 1, kMarks[random() % kMarks.size()]);
        }
        const Library library = library_of(dialects()[trial % dialects().size()].id, text);
        const Diagnostics faults = check_first(library);
        ASSERT_TRUE(std::ranges::all_of(faults.list(), [](const Diagnostic& each) { return each.line > 0; })) << text;
        const auto material = library.material("m");
        ASSERT_TRUE(material.status != Status::broken || material.diagnostics.has_errors()) << text;
    }
}

}  // namespace
}  // namespace decl

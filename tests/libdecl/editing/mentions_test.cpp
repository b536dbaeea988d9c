#include <gmock/gmock.h>

#include <deque>
#include <set>

#include "decl/analysis.hpp"

namespace decl {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

/// A file of one text, with the cursor at its `|`.
struct Cursor {
    explicit Cursor(std::string text, DialectId id = DialectId::doom3, const std::string& name = "a.mtr")
        : offset(text.find('|')), analysis(Library(dialect(id))) {
        analysis.replace(analysis.add(name, folder_for_file(name)->default_type), Source(name, text.erase(offset, 1)));
    }

    [[nodiscard]] Expected expected() const { return analysis.expected_at({}, offset); }

    /// A keyword as itself, and a kind of name in angle brackets.
    static std::string label(const Mention& mention) {
        constexpr std::array kRoles{"", "", "image", "sample", "model", "animation", "gui", "expression"};
        const std::string kind(mention.role == Role::declaration ? to_string(mention.type)
                                                                 : kRoles.at(static_cast<std::size_t>(mention.role)));
        return mention.role == Role::keyword ? mention.name : "<" + kind + ">" + mention.name;
    }

    [[nodiscard]] std::vector<std::string> choices() const {
        std::vector<std::string> labels;
        std::ranges::transform(expected().choices, std::back_inserter(labels), label);
        return labels;
    }

    [[nodiscard]] std::vector<std::string> mentions() const {
        std::vector<std::string> labels;
        std::ranges::transform(analysis.mentions_at({}, offset), std::back_inserter(labels), label);
        return labels;
    }

    [[nodiscard]] std::string typed() const { return std::string(analysis.source({}).text(expected().typed)); }

    std::size_t offset;
    Analysis analysis;
};

TEST(Expected, KeywordsFollowThePlace) {
    EXPECT_THAT(Cursor("m { | }").choices(), AllOf(Contains("diffuseMap"), Not(Contains("blend"))));
    EXPECT_THAT(Cursor("m { { | } }").choices(), AllOf(Contains("blend"), Not(Contains("noShadows"))));
    EXPECT_THAT(Cursor("m { { blend | } }").choices(), IsSupersetOf({"add", "diffuseMap", "GL_ONE"}));
    EXPECT_THAT(Cursor("m { { blend GL_ONE, | } }").choices(), AllOf(Contains("GL_ZERO"), Not(Contains("add"))));
    EXPECT_THAT(Cursor("m { sort | }").choices(), Contains("decal"));
    EXPECT_THAT(Cursor("table t { | { 1 } }").choices(), ElementsAre("snap", "clamp"));
    EXPECT_THAT(Cursor("m { }\n|").choices(), IsSupersetOf({"table", "skin"}));
    EXPECT_THAT(Cursor("s { | }", DialectId::doom3, "a.sndshd").choices(), IsSupersetOf({"looping", "<sample>"}));
}

TEST(Expected, KeywordsFollowTheDialect) {
    EXPECT_THAT(Cursor("m { | }").choices(), Not(Contains("frobstage_none")));
    EXPECT_THAT(Cursor("m { | }", DialectId::darkmod).choices(), Contains("frobstage_none"));
    EXPECT_THAT(Cursor("m {\n{\nrgbGen wave |\n}\n}", DialectId::native, "a.shader").choices(), Contains("sawtooth"));
}

TEST(Expected, NamesFollowTheKeyword) {
    EXPECT_THAT(Cursor("m { diffuseMap | }").choices(), IsSupersetOf({"<image>", "_white", "heightmap"}));
    EXPECT_THAT(Cursor("m { bumpMap addNormals(a, |) }").choices(), Contains("<image>"));
    EXPECT_THAT(Cursor("m { { rgb 2 * | } }").choices(), IsSupersetOf({"<table>", "time"}));
    EXPECT_THAT(Cursor("m { { rgb |[time] } }").choices(), ElementsAre("<table>"));
    EXPECT_THAT(Cursor("particle p { { material | } }").choices(), ElementsAre("<material>"));
    EXPECT_THAT(Cursor("particle p { { size | } }").choices(), ElementsAre("<table>"));
    EXPECT_THAT(Cursor("e { \"model\" \"|\" }", DialectId::doom3, "a.def").choices(),
                ElementsAre("<model>", "<model>"));
    EXPECT_THAT(Cursor("skin s { a | }").choices(), ElementsAre("<material>"));
    EXPECT_THAT(Cursor("e { \"inherit\" \"|\" }", DialectId::doom3, "a.def").choices(), ElementsAre("<entityDef>"));
}

TEST(Expected, WorksInTextThatIsNotFinished) {
    EXPECT_THAT(Cursor("m {\n {\n  bl|").choices(), Contains("blend"));
    EXPECT_THAT(Cursor("m {\n nonsense 1 2\n |\n}").choices(), Contains("noShadows"));
    EXPECT_THAT(Cursor("e {\n\"inherit\" \"ab|\n}", DialectId::doom3, "a.def").choices(), ElementsAre("<entityDef>"));
}

TEST(Expected, NothingIsExpectedInACommentOrAName) {
    EXPECT_THAT(Cursor("m { // |\n}").choices(), IsEmpty());
    EXPECT_THAT(Cursor("/* | */ m { }").choices(), IsEmpty());
    EXPECT_THAT(Cursor("// |\nm { }").choices(), IsEmpty());
    EXPECT_THAT(Cursor("table | { { 1 } }").choices(), IsEmpty());
}

TEST(Expected, SaysHowMuchOfTheWordIsThere) {
    EXPECT_EQ(Cursor("m { diffuseMap textures/a|b }").typed(), "textures/a");
    EXPECT_EQ(Cursor("m { diffuseMap \"tex|\" }").typed(), "tex");
    EXPECT_EQ(Cursor("m { { rgb time*pa| } }").typed(), "pa");
    EXPECT_EQ(Cursor("m { { rgb time/pa| } }").typed(), "pa");
}

TEST(Mentions, SayWhatTheParserTookAWordFor) {
    EXPECT_THAT(Cursor("m { DIFFUSE|MAP a }").mentions(), ElementsAre("diffuseMap"));
    EXPECT_THAT(Cursor("m { diffuseMap a| }").mentions(), ElementsAre("<image>a"));
    EXPECT_THAT(Cursor("m { diffuseMap _wh|ite }").mentions(), ElementsAre("_white"));
    EXPECT_THAT(Cursor("table time { { 1 } } m { { rgb ti|me[time] } }").mentions(),
                ElementsAre("<table>time", "<expression>"));
    EXPECT_THAT(Cursor("table time { { 1 } } m { { rgb time[ti|me] } }").mentions(),
                ElementsAre("time", "<expression>"));
    EXPECT_THAT(Cursor("ta|ble t { { 1 } }").mentions(), ElementsAre("table"));
    EXPECT_THAT(Cursor("table \"|t\" { { 1 } }").mentions(), ElementsAre("<table>t"));
    EXPECT_THAT(Cursor("m { // me|tal\n}").mentions(), IsEmpty());
}

/// Follows every keyword that is offered after `start`, to wherever it leads that offers other keywords.
void explore(const std::string& start, DialectId id, std::set<std::vector<std::string>>& seen,
             std::set<std::string>& unexplained) {
    for (std::deque<std::string> waiting{start}; !waiting.empty(); waiting.pop_front()) {
        for (const char* filler : {"", "1 ", "{ ", "a b { "}) {
            const std::string text = waiting.front() + filler;
            const Cursor cursor(text + "|", id, "a.def");
            if (!seen.insert(cursor.choices()).second) {
                continue;
            }
            for (const Mention& choice : cursor.expected().choices) {
                if (choice.role == Role::keyword) {
                    waiting.push_back(text + choice.name + " ");
                }
                if (choice.role == Role::keyword && !choice.meaning.ends_with('.')) {
                    unexplained.insert(waiting.back());
                }
            }
        }
    }
}

TEST(Meanings, EveryKeywordHasASentence) {
    std::set<std::vector<std::string>> seen;
    std::set<std::string> unexplained;
    // This dialect has the keywords of all the others.
    for (const Mention& type : Cursor("|", DialectId::native, "a.def").expected().choices) {
        if (type.meaning.empty()) {
            unexplained.insert(type.name);
        }
        explore(type.name + " x { ", DialectId::native, seen, unexplained);
    }

    EXPECT_THAT(unexplained, IsEmpty());
    for (const char* deep :
         {"inverseSawtooth", "DecrWrap", "ridged", "bakeAmbientDiffuse", "cameraCubeMap", "melee_hold", "helix"}) {
        EXPECT_THAT(seen, Contains(Contains(deep)));
    }
}

}  // namespace
}  // namespace decl

// Tables, sound shaders, skins and entityDefs, and how a file is split into declarations.

#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using enum DialectId;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(TableDeclaration, TakesFlagsOnEitherSideOfItsValues) {
    const std::string text = "table t { snap { 1, -2.5 } clamp }";
    EXPECT_EQ(library_of(doom3, text).table("T").value, (Table{{1, -2.5F}, TableRange::clamp, true}));
    EXPECT_EQ(library_of(xreal, text).table("t").value.range, TableRange::clamp_early);
}

TEST(TableDeclaration, HasTheValuesThatTheEngineGivesIt) {
    struct Case {
        DialectId id;
        std::string body;
        std::vector<float> values;
        const char* rules;
    };
    for (const auto& [id, body, values, rules] : std::initializer_list<Case>{
             {native, "{ 5 }", {5}, ""},
             {xreal, "{ 5 }", {5}, ""},
             {doom3, "{ 5 }", {1}, "engine-misreads"},
             {native, "{ 2, 3, }", {2, 3}, ""},
             {doom3, "{ 2, 3, }", {1}, "engine-rejects"},
             {xreal, "{ 2 3 }", {2, 3}, ""},
             {doom3, "{ 2 3 }", {1}, "syntax"},
             {doom3, "{ }", {1}, "syntax"},
             {doom3, "2, 3", {1}, "syntax"},
             {doom3, "{ 2, x, 3, y }", {1}, "syntax syntax"},
             {doom3, "snpa { 2, 3 }", {1}, "unknown-keyword"},
         }) {
        const auto table = library_of(id, "table t { " + body + " }").table("t");
        EXPECT_EQ(table.value.values, values) << body << " in " << dialect(id).name;
        EXPECT_EQ(rules_of(table.diagnostics), rules) << body << " in " << dialect(id).name;
    }
    EXPECT_THAT(places_of(check_first(library_of(doom3, "table t { { 1,\n..5 } }"))), ElementsAre("2:1 syntax"));
}

TEST(Sound, ReadsNumbersFlagsAndSamples) {
    const auto [status, sound, diagnostics] = library_of(doom3, R"(
        Door/Open {
            minDistance 2 maxDistance 25.5 volume-3 soundClass 2 shakes
            looping no_dups reverb 1, 2
            leadin sound/start.wav
            sound/a.ogg "sound/b-c.WAV"
        })",
                                                         DeclType::sound)
                                                  .sound("door/open");
    EXPECT_EQ(messages_of(diagnostics), "");
    EXPECT_THAT((std::array{sound.min_distance, sound.max_distance, sound.volume, sound.shakes}),
                ElementsAre(2, 25.5F, -3, 1));
    EXPECT_EQ(sound.sound_class, 2);
    EXPECT_THAT(keywords_of(sound.flags), ElementsAre("looping", "no_dups"));
    EXPECT_THAT(sound.leadins, ElementsAre("sound/start.wav"));
    EXPECT_THAT(sound.samples, ElementsAre("sound/a.ogg", "sound/b-c.WAV"));
}

TEST(Sound, SaysThatASampleNeedsItsExtension) {
    for (const std::string path : {"sound/hit", "sound\\hit"}) {
        EXPECT_THAT(messages_of(check_first(library_of(doom3, "s { " + path + " }", DeclType::sound))),
                    HasSubstr("must end in .wav or .ogg"));
    }
}

TEST(Sound, FallsBackAsTheEngineDoes) {
    const std::string text = "s { no_efx a.ogg }";
    EXPECT_THAT(library_of(darkmod, text, DeclType::sound).sound("s").value.samples, ElementsAre("a.ogg"));
    const Library library = library_of(doom3, text, DeclType::sound);
    EXPECT_THAT(library.sound("s").value.samples, ElementsAre("_default.wav"));
    EXPECT_THAT(library.sound("sound/other").value.samples, ElementsAre("sound/other.wav"));
}

TEST(Skin, TakesTheFirstMatchAndDoesNotChain) {
    const auto [status, skin, diagnostics] =
        library_of(doom3, "s {\nmodel m.lwo\nA.tga b\nb c\n* other\nd e\n}", DeclType::skin).skin("s");

    EXPECT_THAT(skin.models, ElementsAre("m.lwo"));
    EXPECT_EQ(skin.apply("a"), "b");
    EXPECT_EQ(skin.apply("B"), "c");
    EXPECT_EQ(skin.apply("d"), "other");
    EXPECT_THAT(places_of(diagnostics), ElementsAre("6:1 unreachable-remap"));
}

TEST(Skin, TakesBareNamesWithHyphensInTheDarkModButNotInDoom3) {
    const auto faults = [](DialectId id, const std::string& line) {
        return rules_of(library_of(id, "s {\n" + line + "\n}", DeclType::skin).skin("s").diagnostics);
    };
    EXPECT_EQ(faults(darkmod, "model lamps/non-lit.lwo\n3d/old-brass new-brass"), "");
    EXPECT_EQ(faults(darkmod, "brass+tin gold"), "engine-misreads");
    EXPECT_EQ(faults(doom3, "model lamps/non-lit.lwo"), "engine-misreads");
}

TEST(Skin, ThatIsUndeclaredMayNameAMaterial) {
    const Library library = library_of(doom3, "red { }");
    EXPECT_EQ(library.skin("red").value.apply("_default"), "red");
    EXPECT_EQ(library.skin("red").value.apply("wall"), "wall");
    EXPECT_EQ(library.skin("blue").value.apply("wall"), "_default");
}

TEST(EntityDef, InheritsDepthFirstAndKeepsItsOwnKeys) {
    const auto [status, imp, diagnostics] = library_of(doom3, R"(
        imp { "inherit" "monster" "inherit_x" "Flier" "HEALTH" "1" "health" 130 "classname" "other" "a" "x" \
              "y" }
        monster { "inherit" "actor" "health" "100" }
        actor { "speed" "walk" }
        flier { "speed" "fly" "wings" "2" })",
                                                       DeclType::entity_def)
                                                .entity_def("imp");
    EXPECT_EQ(rules_of(diagnostics), "duplicate-key");
    EXPECT_THAT(imp.parents, ElementsAre("monster", "flier"));
    EXPECT_EQ(imp.find("Health"), "130");
    EXPECT_EQ(imp.find("speed"), "walk");
    EXPECT_EQ(imp.find("wings"), "2");
    EXPECT_EQ(imp.find("a"), "xy");
    EXPECT_EQ(imp.find("classname"), "imp");
    EXPECT_EQ(imp.find("inherit"), std::nullopt);
}

TEST(EntityDef, ReportsACycleOnlyAtItsMembers) {
    const Library library = library_of(doom3, "a { \"inherit\" b }\nb { \"inherit\" a \"k\" v }\nc { \"inherit\" a }",
                                       DeclType::entity_def);
    const Diagnostics faults = check_first(library);

    EXPECT_THAT(places_of(faults), ElementsAre("1:15 inheritance-cycle", "2:15 inheritance-cycle"));
    EXPECT_THAT(messages_of(faults), HasSubstr("a -> b -> a"));
    EXPECT_EQ(library.entity_def("c").value.find("k"), "v");
}

TEST(EntityDef, InheritsAlongAChainOfAnyLength) {
    constexpr int kLinks = 20'000;
    std::string text = "e0 { \"root\" yes }\n";
    for (int i = 1; i <= kLinks; ++i) {
        text += "e" + std::to_string(i) + " { \"inherit\" e" + std::to_string(i - 1) + " }\n";
    }
    const Library library = library_of(doom3, text, DeclType::entity_def);
    EXPECT_EQ(library.entity_def("e" + std::to_string(kLinks)).value.find("root"), "yes");
    EXPECT_TRUE(check_first(library).empty());
}

TEST(EntityDef, WithABareKeyIsDiscarded) {
    const auto lookup = library_of(doom3, "entityDef a { health 5 }").entity_def("a");
    EXPECT_EQ(lookup.status, Status::broken);
    EXPECT_EQ(lookup.value.find("DEFAULTED"), "1");
}

TEST(EntityDef, HasValuesThatSpanLinesOnlyInXreal) {
    const std::string text = "a {\n\"usage\" \"One.\nIt's } two.\"\n\"k\" \"v\"\n\"k\" \"w\"\n}\nb { }";
    const Library library = library_of(xreal, text, DeclType::entity_def);

    EXPECT_EQ(library.entity_def("a").value.find("usage"), "One.\nIt's } two.");
    EXPECT_THAT(places_of(check_first(library)), ElementsAre("5:1 duplicate-key"));
    EXPECT_EQ(library.find(DeclType::entity_def, "b").value().line, 7);
    EXPECT_EQ(library_of(doom3, text, DeclType::entity_def).entity_def("a").status, Status::broken);
}

TEST(Splitting, GivesEachTypeItsOwnNamesAndSkipsOtherBodies) {
    const Library library = library_of(doom3, R"(
        A\B.x{ "k" "}" /* " } **/ }
        material a/b { }
        pda a/b { { any words, at all } }
        model a/b { mesh x.md5mesh anim idle x.md5anim { frame 1 jump } })",
                                       DeclType::entity_def);
    std::vector<std::string> found;
    for (const Declaration& each : library.declarations(FileId{0})) {
        found.push_back(std::string(to_string(each.type)) + ' ' + std::string(each.name));
    }
    EXPECT_THAT(found, ElementsAre("entityDef a/b", "material a/b", "pda a/b", "model a/b"));
    EXPECT_EQ(messages_of(check_first(library)), "");
}

TEST(Splitting, HonoursEscapesOnlyInXdata) {
    const std::string text = R"(letter { "body" : { "She said: \"It's } over.\"" "a\\" } }
        reply { })";
    for (const DialectId id : {native, darkmod}) {
        const Library library = library_of(id, text, DeclType::xdata);
        EXPECT_EQ(messages_of(check_first(library)), "");
        EXPECT_EQ(library.find(DeclType::xdata, "reply").value().line, 2);
    }
    // A fault elsewhere in the file brings in the engine's own view of it.
    EXPECT_THAT(places_of(check_first(library_of(darkmod, text + "\nstray", DeclType::xdata))),
                ElementsAre("3:1 syntax"));
    EXPECT_THAT(rules_of(check_first(library_of(darkmod, R"(a { "b\" })", DeclType::xdata))), HasSubstr("syntax"));
    EXPECT_EQ(rules_of(check_first(library_of(darkmod, R"(a { "b\" })", DeclType::articulated_figure))), "");
}

TEST(Splitting, LetsTheFirstOfTwoWin) {
    Library library = library_of(doom3, "\nwall { forceOpaque }");
    const FileId later = library.add(Source("later", "Wall.tga { translucent }"));

    EXPECT_EQ(library.material("wall").value.coverage, Coverage::opaque);
    EXPECT_TRUE(library.declarations(later).empty());
    EXPECT_THAT(messages_of(library.check(std::array{later})), HasSubstr("the one at test:2 wins"));
}

}  // namespace
}  // namespace decl

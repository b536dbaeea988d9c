#include <gmock/gmock.h>

#include <limits>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using enum DialectId;
using testing::ElementsAre;

struct Parsed {
    std::optional<float> value;  ///< When the time is 3.
    std::string postfix;
    std::string rules;
};

Parsed parse(DialectId id, const std::string& text) {
    const Library library = library_of(id, "table ramp { clamp { 0, 10 } }");
    Diagnostics diagnostics;
    const auto expression = library.parse_expression(Source("test", text), diagnostics);
    if (!expression) {
        return {.rules = rules_of(diagnostics)};
    }
    std::vector<float> variables(library.variable_count());
    variables[static_cast<int>(Variable::time)] = 3;
    return {value_of(*expression, library, variables), library.to_string(*expression), rules_of(diagnostics)};
}

TEST(Expression, GroupsAsEachEngineDoesAndWarnsWhereTheyDiffer) {
    struct Case {
        const char* text;
        float from_right;
        float from_left;
    };
    for (const auto& [text, from_right, from_left] : std::initializer_list<Case>{
             {"8 - 4 - 2", 6, 2},
             {"8 - 4 + 2", 2, 6},
             {"8 / 4 / 2", 4, 1},
             {"8 / 4 * 2", 1, 4},
             {"2 + 7 % 4", 5, 5},
             {"2 * 7 % 4", 6, 2},
             {"1 || 0 && 0", 1, 1},
             {"0 && 0 || 1", 0, 1},
             {"2 < 3 == 1", 0, 1},
             {"-2 * 3", -6, -6},
             {"1 - -2", 3, 3},
             {"-7.9 % 4", -3, -3},
             {"time - 1 - 1", 3, 1},
             {"(time - 1) - 1", 1, 1},
             {"time + 2 - 1", 4, 4},
             {"time * 4 / 2", 6, 6},
         }) {
        for (const Dialect& each : dialects()) {
            const Parsed parsed = parse(each.id, text);
            EXPECT_EQ(parsed.value, each.id == doom3 || each.id == bfg ? from_right : from_left)
                << text << " in " << each.name;
            EXPECT_EQ(parsed.rules, from_right == from_left ? "" : "non-portable-expression") << text;
        }
    }
}

TEST(Expression, MeansWhatWasMeantAndSaysWhatTheEngineWillDo) {
    struct Case {
        DialectId id;
        const char* text;
        std::optional<float> value;
        const char* rules;
    };
    for (const auto& [id, text, value, rules] : std::initializer_list<Case>{
             {native, "time/2", 1.5F, ""},
             {doom3, "time/2", 1.5F, "engine-rejects"},
             {doom3, "8/4", 2, "engine-rejects"},
             {doom3, "(time)/2", 1.5F, "engine-rejects"},
             {native, "-time * -(2)", 6, ""},
             {doom3, "-time", -3, "engine-rejects"},
             {xreal, "-time", -3, ""},
             {native, "!time + 1", 1, ""},
             {darkmod, "!time", 0, "engine-rejects"},
             {xreal, "!time", 0, "engine-misreads"},
             {doom3, "1--2", 3, "engine-rejects"},
             {doom3, "010", 8, "engine-misreads"},
             {doom3, "08", 8, "engine-rejects"},
             {doom3, "1E3", 1000, "engine-rejects"},
             {doom3, "0x1F + 0b101 + .5f", 36.5F, ""},
             {doom3, "5 / 0", std::numeric_limits<float>::infinity(), "non-portable-expression"},
             {darkmod, "5 / 0", 0, "non-portable-expression"},
             {xreal, "5 / 0", 5, "non-portable-expression"},
             {doom3, "5 % 0.5", 0, "non-portable-expression"},
             {darkmod, "min(5, time, 4) + max(1, 2)", 5, ""},
             {doom3, "max(1, 2)", 2, "wrong-dialect"},
             {doom3, "isMultiplayer", 0, "wrong-dialect"},
             {doom3, "RAMP[ Time * 0.25 ] - 1", 6.5F, ""},
             {xreal, "ramp[time] - 1", 9, "engine-misreads"},
             {native, "", {}, "syntax"},
             {native, "1 +", {}, "syntax"},
             {native, "(1", {}, "syntax"},
             {native, "1)", {}, "syntax"},
             {native, "ramp[1)", {}, "syntax"},
             {native, "ramp", {}, "syntax"},
             {native, "min(1)", {}, "syntax"},
             {native, "1e39", {}, "out-of-range"},
             {native, "parm12 + rump[1]", {}, "unknown-variable unknown-table"},
         }) {
        const Parsed parsed = parse(id, text);
        EXPECT_EQ(parsed.value, value) << text << " in " << dialect(id).name;
        EXPECT_EQ(parsed.rules, rules) << text << " in " << dialect(id).name;
    }
}

TEST(Expression, FoldsConstants) {
    EXPECT_EQ(parse(native, "time * (2 + 3 * 4)").postfix, "time 14 *");
    EXPECT_EQ(parse(native, "ramp[0.5] + ramp[time]").postfix, "5 time ramp[] +");
    EXPECT_EQ(parse(native, "ramp[time] * 0 + 1").postfix, "1");
}

TEST(Expression, HasNoLimitOnDepth) {
    constexpr int kDepth = 50'000;
    std::string text;
    for (int i = 0; i < kDepth; ++i) {
        text += "time+(";
    }
    text += "0" + std::string(kDepth, ')');
    EXPECT_EQ(parse(native, text).value, 3 * kDepth);
    EXPECT_EQ(parse(doom3, text).rules, "engine-rejects");
}

TEST(Expression, EndsAtTheFirstWordThatIsNeitherOperatorNorOperand) {
    const Library library = library_of(native, R"(
        material textures/example { sort postProcess
            { if glslPrograms != 0 &&
                  !isMultiplayer   /* spans lines */
              map textures/blur } })");
    const auto [status, material, diagnostics] = library.material("textures/example");

    EXPECT_EQ(status, Status::declared);
    EXPECT_EQ(messages_of(diagnostics), "");
    EXPECT_EQ(material.sort, sort::kPostProcess);
    ASSERT_EQ(material.stages.size(), 1);
    EXPECT_EQ(library.to_string(material.stages[0].condition), "glslPrograms 0 != isMultiplayer ! &&");
    EXPECT_EQ(material.stages[0].texture.image.path, "textures/blur");
}

TEST(Expression, GoesOnPastALineEndExceptInXreal) {
    const std::string text = "m {\n{\nmap x\nred 1 // comment\n- 0.25\n}\n}";
    EXPECT_EQ(library_of(doom3, text).material("m").value.stages.at(0).color[0].constant(), 0.75F);
    EXPECT_THAT(places_of(check_first(library_of(xreal, text))), ElementsAre("5:1 engine-misreads"));
}

TEST(Expression, UsesATableFromALaterFile) {
    Library library = library_of(doom3, "m { { map x alpha later[0.5] } }");
    library.add(Source("other", "table later { clamp { 2, 4 } }"), DeclType::sound);
    EXPECT_EQ(library.material("m").value.stages.at(0).color[3].constant(), 3);
}

TEST(Expression, ReadsAHostsOwnVariables) {
    Library library = library_of(doom3, "m { { map x red WindSpeed * 2 } }");
    EXPECT_EQ(library.material("m").status, Status::broken);

    const std::size_t index = library.define_variable("windSpeed");
    std::vector<float> variables(library.variable_count());
    variables.at(index) = 21;
    EXPECT_EQ(index, kBuiltInVariableCount);
    EXPECT_EQ(library.define_variable("WINDSPEED"), index);
    EXPECT_EQ(value_of(library.material("m").value.stages.at(0).color[0], library, variables), 42);
}

}  // namespace
}  // namespace decl

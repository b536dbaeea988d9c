#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

TEST(AgentDeclaration, ReadsEveryStatementInEveryDialect) {
    for (const Dialect& each : dialects()) {
        const Library library = library_of(each.id, R"(
            agent Monsters/Ogre { radius 32  height 88  step 20  slope 30  clip player  cell 8 }
            rat { radius 4  height 20 })",
                                           DeclType::agent);

        EXPECT_EQ(messages_of(check_first(library)), "") << each.name;
        EXPECT_THAT(library.agent("monsters/ogre").value,
                    FieldsAre("monsters/ogre", 32, 88, 20, 30, Agent::Clip::player, 8.0F));
        EXPECT_THAT(library.agent("rat").value, FieldsAre("rat", 4, 20, 18, 45, Agent::Clip::monster, std::nullopt));
    }
}

TEST(AgentDeclaration, ThePlayerIsBuiltInUnlessItIsDeclared) {
    const Lookup<Agent> native = library_of(DialectId::native, "").agent("Player");

    EXPECT_EQ(native.status, Status::built_in);
    EXPECT_THAT(native.value, FieldsAre("player", 16, 56, 18, 45, Agent::Clip::player, std::nullopt));
    EXPECT_EQ(library_of(DialectId::doom3, "").agent("player").value.height, 74);
    EXPECT_EQ(library_of(DialectId::native, "agent player { radius 9 height 30 }").agent("player").value.radius, 9);
    EXPECT_EQ(library_of(DialectId::native, "agent player { radius 9 }").agent("player").status, Status::broken);
    EXPECT_EQ(library_of(DialectId::native, "").agent("ogre").status, Status::undeclared);
    EXPECT_EQ(library_of(DialectId::native, "").nearest_name(DeclType::agent, "playr"), "player");
    EXPECT_EQ(library_of(DialectId::native, "agent { noShadows }").material("agent").status, Status::declared);
}

TEST(AgentDeclaration, ReportsEachFault) {
    const std::string ogre = "ogre { radius 32\n height 88\n";
    const std::vector<std::array<std::string, 3>> faults = {
        {"ogre { height 88 }", "invalid-agent", "has no radius"},
        {"ogre { radius 32 }", "invalid-agent", "has no height"},
        {ogre + "radius 3 }", "invalid-agent", "already set the radius"},
        {ogre + "step 88 }", "invalid-agent", "a 'step' below its height"},
        {ogre + "slope 90 }", "out-of-range", "from 0 to 85"},
        {ogre + "cell 0.5 }", "out-of-range", "from 1 to 32"},
        {ogre + "cell 40 }", "out-of-range", "from 1 to 32"},
        {ogre + "slop 30 }", "unknown-keyword", "did you mean 'slope'"},
    };
    for (const auto& [text, rule, message] : faults) {
        const Diagnostics found = check_first(library_of(DialectId::native, text, DeclType::agent));

        EXPECT_EQ(rules_of(found), rule) << text;
        EXPECT_THAT(messages_of(found), HasSubstr(message));
    }
    EXPECT_THAT(messages_of(check_first(library_of(DialectId::doom3, "agent " + ogre + "}", DeclType::entity_def))),
                HasSubstr("move this one to a .agent file"));
}

}  // namespace
}  // namespace decl

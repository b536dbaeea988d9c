#include <gmock/gmock.h>

#include "libdecl/sample.hpp"
#include "support/repeated.hpp"

namespace decl {
namespace {

using ::support::repeated;
using enum DialectId;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Limits, ADeclarationThatIsTooLongIsBrokenAndItsNeighbourIsNot) {
    const auto with_body_of = [](std::size_t bytes) {
        return library_of(native, "\nlong {" + std::string(bytes - 2, ' ') + "}\nnext { }");
    };
    EXPECT_EQ(with_body_of(1 << 20).material("long").status, Status::declared);

    const Library library = with_body_of((1 << 20) + 1);
    EXPECT_THAT(places_of(check_first(library)), ElementsAre("2:1 beyond-limit"));
    EXPECT_EQ(library.material("long").status, Status::broken);
    EXPECT_EQ(library.material("next").status, Status::declared);
}

TEST(Limits, ANameOrAWordInAnExpressionHasAtMost1024Bytes) {
    EXPECT_EQ(rules_of(check_first(library_of(native, std::string(1024, 'a') + " { }"))), "");
    EXPECT_EQ(rules_of(check_first(library_of(native, std::string(1025, 'a') + " { }"))), "beyond-limit");
    for (const std::string start : {"time", "1"}) {
        const auto faults_of = [&](std::size_t halvings) {
            return places_of(
                check_first(library_of(native, "m { { map _white if " + start + repeated("/2", halvings) + " } }")));
        };
        EXPECT_THAT(faults_of(500), ElementsAre(HasSubstr("non-portable-expression")));
        EXPECT_THAT(faults_of(600), ElementsAre(HasSubstr("beyond-limit")));
    }
}

TEST(Limits, ADeclarationShowsItsFirst1000Faults) {
    const Diagnostics faults = check_first(library_of(native, "m {\n" + repeated("?\n", 3000) + "}"));
    ASSERT_EQ(faults.list().size(), 1001);
    EXPECT_EQ(places_of(faults).back(), "1002:1 beyond-limit");
}

TEST(Limits, ReadingStopsAfterTooManyFaultsBetweenDeclarations) {
    Library library = library_of(native, "first { }\n" + repeated("}\n", 110'000) + "last { }");
    const FileId later = library.add(Source("later", "later { }"));

    EXPECT_EQ(check_first(library).list().back().rule, "beyond-limit");
    EXPECT_THAT(places_of(library.check({&later, 1})), ElementsAre("1:1 beyond-limit"));
    EXPECT_EQ(library.material("first").status, Status::declared);
    EXPECT_EQ(library.material("last").status, Status::undeclared);
}

TEST(Limits, ADeclarationIsFoundAfterAnyNumberOfStrayWords) {
    for (std::size_t words = 4093; words <= 4097; ++words) {
        EXPECT_EQ(library_of(native, repeated("x ", words) + "table t { { 1 } }").table("t").status, Status::declared);
    }
}

TEST(Limits, AGameHasAtMostAMillionDeclarations) {
    const Library library = library_of(native, repeated("a{}", 999'999) + "last{}beyond{}");
    EXPECT_TRUE(library.find(DeclType::material, "last"));
    EXPECT_FALSE(library.find(DeclType::material, "beyond"));
}

TEST(Limits, AFileThatTakesAGameBeyond32MillionLinesIsNotRead) {
    const Library library = library_of(native, "m { }" + repeated(std::string(8000, '\n'), 4000));
    EXPECT_EQ(rules_of(check_first(library)), "beyond-limit");
    EXPECT_FALSE(library.find(DeclType::material, "m"));
}

TEST(Limits, AGuideCannotExpandWithoutBound) {
    const auto faults_of = [](const std::string& guide, const std::string& arguments) {
        Library library = library_of(xreal, "guide m g(" + arguments + ")");
        library.add(Source("a.guide", "guide g" + guide), DeclType::guide);
        return messages_of(check_first(library));
    };
    EXPECT_THAT(faults_of("(X) { " + repeated("X", 200) + " }", std::string(100, 'a')),
                HasSubstr("expands to more than the limit of 16384 bytes"));
    EXPECT_THAT(faults_of("(" + repeated("X ", 65) + ") { }", repeated("a ", 65)),
                HasSubstr("has 65 parameters; the limit is 64"));
    EXPECT_THAT(faults_of("(X) {" + std::string(16384, ' ') + "}", "a"), HasSubstr("this guide is malformed"));
}

TEST(Limits, ImageProgramsNestAtMost32Deep) {
    const auto faults_of = [](std::size_t depth) {
        return check_first(library_of(
            native, "m { diffuseMap " + repeated("invertAlpha(", depth) + "a" + repeated(")", depth) + " }"));
    };
    EXPECT_TRUE(faults_of(32).empty());
    EXPECT_THAT(messages_of(faults_of(33)), HasSubstr("32"));
}

TEST(Limits, EveryMemberOfALongCycleIsReportedAndNoneOfItsHeirs) {
    constexpr int kLinks = 1200;
    std::string text = "heir { \"inherit\" e0 }\n";
    for (int i = 0; i < kLinks; ++i) {
        text += "e" + std::to_string(i) + " { \"inherit\" e" + std::to_string((i + 1) % kLinks) + " }\n";
    }
    const Diagnostics faults = check_first(library_of(native, text, DeclType::entity_def));
    ASSERT_EQ(faults.list().size(), kLinks);
    EXPECT_EQ(faults.list().front().message, "this inherits from itself: e0 -> e1 -> ... -> e0");
}

TEST(Limits, ALinkBetweenTwoCyclesIsInNeither) {
    const Library library = library_of(native,
                                       "a { \"inherit\" b }\n"
                                       "b { \"inherit1\" c \"inherit2\" a }\n"
                                       "c { \"inherit\" d }\n"
                                       "d { \"inherit\" d }\n",
                                       DeclType::entity_def);
    EXPECT_THAT(places_of(check_first(library)),
                ElementsAre("1:15 inheritance-cycle", "2:29 inheritance-cycle", "4:15 inheritance-cycle"));
}

}  // namespace
}  // namespace decl

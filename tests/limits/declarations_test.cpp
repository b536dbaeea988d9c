#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

decl::Library empty_library(decl::DialectId dialect = decl::DialectId::native) {
    return decl::Library(decl::dialect(dialect));
}

std::vector<std::string> faults_of_adding(decl::Library& library, std::string text,
                                          decl::DeclType type = decl::DeclType::material) {
    const decl::FileId file = library.add(decl::Source("test", std::move(text)), type);
    return fault_lines(library.check({&file, 1}).list());
}

TEST(DeclarationLimits, TheDeclarationAfterTheMillionthIsAFault) {
    decl::Library library = empty_library();
    library.add(decl::Source("many.mtr", repeated("a{}", 999'999)));

    EXPECT_THAT(faults_of_adding(library, "last { }"), IsEmpty());
    EXPECT_THAT(faults_of_adding(library, "beyond { }"), ElementsAre(is_fault("beyond-limit", "1000000 declarations")));
}

TEST(DeclarationLimits, AFileThatTakesAGameBeyond512MibIsNotRead) {
    decl::Library library = empty_library();
    const std::string first = "first { }";
    EXPECT_THAT(faults_of_adding(library, first), IsEmpty());

    std::string text(512 * kMebibyte + 1 - first.size(), ' ');
    text.replace(0, 6, "last{}");
    EXPECT_THAT(faults_of_adding(library, std::move(text)), ElementsAre(is_fault("beyond-limit", "more than 512 MiB")));
    EXPECT_EQ(library.material("first").status, decl::Status::declared);
    EXPECT_EQ(library.material("last").status, decl::Status::undeclared);
}

TEST(DeclarationLimits, ACheckEndsAfterTwoMillionFaults) {
    decl::Library library = empty_library();
    const decl::FileId file =
        library.add(decl::Source("a.mtr", numbered("m# {\n" + repeated(")\n", 500) + "}\n", 4001)));

    const decl::Diagnostics faults = library.check({&file, 1});
    ASSERT_EQ(faults.list().size(), 2'000'001);
    EXPECT_THAT(fault_lines(std::span(faults.list()).last(2)),
                ElementsAre(is_fault("syntax", "found ')'"), is_fault("beyond-limit", "more than 2000000 faults")));
}

TEST(DeclarationLimits, ParticlesEffectsAndModelsHaveTheSameLimits) {
    for (const decl::DeclType type : {decl::DeclType::particle, decl::DeclType::fx, decl::DeclType::model}) {
        SCOPED_TRACE(to_string(type));
        const auto faults_of = [&](const std::string& name, std::size_t bytes) {
            decl::Library library = empty_library(decl::DialectId::doom3);
            return faults_of_adding(
                library, fmt::format("{} {} {{{}}}", to_string(type), name, std::string(bytes - 2, ' ')), type);
        };
        EXPECT_THAT(faults_of(std::string(1024, 'a'), kMebibyte), Not(Contains(is_fault("beyond-limit", ""))));
        EXPECT_THAT(faults_of("a", kMebibyte + 1), ElementsAre(is_fault("beyond-limit", "the limit is 1048576")));
        EXPECT_THAT(faults_of(std::string(1025, 'a'), 2), Contains(is_fault("beyond-limit", "the limit is 1024")));
    }
}

TEST(DeclarationLimits, AnAnimMapHasAtMost64Frames) {
    const auto faults_of = [](std::size_t frames) {
        decl::Library library = empty_library(decl::DialectId::quake3);
        return faults_of_adding(library, "m\n{\n{\nanimMap 5" + numbered(" f#.tga", frames) + "\n}\n}");
    };
    EXPECT_THAT(faults_of(64), IsEmpty());
    EXPECT_THAT(faults_of(65), ElementsAre(is_fault("suspicious-value", "only the first 64 frames")));
}

TEST(DeclarationLimits, SpellingSuggestionsStopAfterAbout20MillionComparisons) {
    const std::string name = "textures/base_wall/a_name_of_a_usual_length";
    decl::Library library = empty_library();
    library.add(decl::Source("a.mtr", numbered("m# { }\n", 999) + name + " { }"));

    // Each search makes 1,000 comparisons.
    const std::string misspelt = name.substr(1);
    int searches = 0;
    while (searches < 30'000 && library.nearest_name(decl::DeclType::material, misspelt) == name) {
        ++searches;
    }
    EXPECT_NEAR(searches, 20'000, 1000);
}

TEST(DeclarationLimits, BeyondTheFirst16KibOfALineAColumnCountsBytes) {
    const decl::Source source("a.mtr", repeated("\xc3\xa9", 8200));

    EXPECT_EQ(source.locate(16'384).column, 8193);
    EXPECT_EQ(source.locate(16'386).column, 8195);
}

}  // namespace
}  // namespace bspc::testing

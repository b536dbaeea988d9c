#include "decl/source.hpp"

#include <gtest/gtest.h>

#include "decl/diagnostics.hpp"
#include "decl/text.hpp"

namespace decl {
namespace {

using namespace std::string_literals;

constexpr Rule kRule{"test-rule", Severity::warning, "A rule for tests."};

TEST(Source, IsTheSameHoweverItWasSaved) {
    for (const std::string& bytes :
         {"a\nb\n"s, "a\r\nb\r\n"s, "a\r\r\nb\r\r\n"s, "a\rb\r"s, "\xef\xbb\xbf\x61\nb\n"s, "a\nb\n\0"s,
          "\xff\xfe\x61\0\r\0\n\0b\0\n\0"s, "\xfe\xff\0a\0\n\0b\0\n"s, "\xff\xfe\0\0a\0\0\0\n\0\0\0b\0\0\0\n\0\0\0"s}) {
        EXPECT_EQ(Source("test", bytes).text(), "a\nb\n") << testing::PrintToString(bytes);
    }
}

TEST(Source, RemembersWhatAnEngineWouldNotRead) {
    EXPECT_TRUE(Source("test", "\xff\xfe\x61\0"s).saved_form().wide);
    EXPECT_EQ(Source("test", "a\r\nb\rc").saved_form().bare_cr, 3);
    EXPECT_EQ(Source("test", "abcd\0ef"s).saved_form().nul, 4);
    EXPECT_FALSE(Source("test", "a\r\nb\0"s).saved_form().bare_cr);
    EXPECT_FALSE(Source("test", "abcd\0\n"s).saved_form().nul);
}

TEST(Source, DecodesSurrogatePairs) {
    EXPECT_EQ(Source("test", "\xff\xfe\x3d\xd8\x00\xde"s).text(), "\xf0\x9f\x98\x80");
}

TEST(Source, CountsColumnsInCharacters) {
    const Source source("test", "x\n\xc3\xa9\xe9y");
    EXPECT_EQ(source.locate(5), (Location{2, 3}));
    EXPECT_EQ(source.locate(99), (Location{2, 4}));
    EXPECT_EQ(source.text(source.line_at(1)), "x");
}

TEST(Text, ReadsStrayBytesAsLatin1) {
    EXPECT_EQ(to_utf8("caf\xe9 \xc3\xa9 \xe2\x82\xac"), "caf\xc3\xa9 \xc3\xa9 \xe2\x82\xac");
}

TEST(Text, MakesNamesCanonical) {
    EXPECT_EQ(canonical_name("Textures\\Wall.TGA"), "textures/wall");
    EXPECT_EQ(canonical_name("v1.2/wall"), "v1");
}

TEST(Diagnostics, KeepOnlyThePartOfALongLineAroundTheFault) {
    const Source source("test", std::string(5000, ' ') + "fault" + std::string(5000, ' '));
    Diagnostics diagnostics;
    const Diagnostic& diagnostic = diagnostics.add(kRule, source, {5000, 5}, "message");

    EXPECT_EQ(diagnostic.column, 5001);
    EXPECT_LT(diagnostic.source_line.size(), 1000);
    EXPECT_EQ(diagnostic.source_line.substr(diagnostic.column - diagnostic.source_column, diagnostic.length), "fault");
    EXPECT_FALSE(diagnostics.has_errors());
}

}  // namespace
}  // namespace decl

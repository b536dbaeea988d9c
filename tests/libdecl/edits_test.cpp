#include "decl/edits.hpp"

#include <gtest/gtest.h>

#include <array>

#include "sample.hpp"

namespace decl {
namespace {

using namespace std::string_literals;

TEST(Edits, KeepEveryOtherByte) {
    const std::array edits{Edit{{2, 3}, {2, 4}, "x\ny"}};
    EXPECT_EQ(apply_edits("a\n\xe9 b\r\r\nc\0\0"s, edits), "a\n\xe9 x\r\r\ny\r\r\nc\0\0"s);
    EXPECT_EQ(apply_edits("\xef\xbb\xbf\r\xc3\xa9 b", edits), "\xef\xbb\xbf\r\xc3\xa9 x\ry");
    // A character beyond U+FFFF is two units, and one column.
    EXPECT_EQ(apply_edits("\xfe\xff\0\n\xd8\x3d\xde\x00\0 \0b"s, edits), "\xfe\xff\0\n\xd8\x3d\xde\x00\0 \0x\0\n\0y"s);
}

TEST(Edits, AreRefusedWhereTheyHaveNoSurePlace) {
    EXPECT_EQ(apply_edits("ab\ncd", std::array{Edit{{1, 5}, {1, 6}, "x"}}), std::nullopt);
    EXPECT_EQ(apply_edits("abcd", std::array{Edit{{1, 1}, {1, 3}, ""}, Edit{{1, 2}, {1, 4}, ""}}), std::nullopt);
    // Half of a pair, which the source leaves out.
    EXPECT_EQ(apply_edits("\xfe\xff\xdc\x00\0a\0b"s, std::array{Edit{{1, 2}, {1, 3}, "x"}}), std::nullopt);
}

TEST(Fixes, AreOnlyLikelyWhereTheAuthorMayHaveMeantSomethingElse) {
    for (const auto& [text, mended] : std::initializer_list<std::pair<std::string, std::string>>{
             {"m { { blned add\n map _white } }", "m { { blend add\n map _white } }"},
             {"m { { blend addd\n map _white } }", "m { { blend add\n map _white } }"},
             {"m { { map _white red tiem } }", "m { { map _white red time } }"},
             {"m { { map a/b+c\n } }", "m { { map \"a/b+c\"\n } }"},
             {"m { { map *white\n } }", "m { { map \"*white\"\n } }"},
             {"tabel t { { 0, 1 } }", "table t { { 0, 1 } }"},
         }) {
        const Diagnostics faults = check_first(library_of(DialectId::doom3, text));
        ASSERT_FALSE(faults.empty() || faults.list()[0].fixes.empty()) << text;
        EXPECT_FALSE(faults.list()[0].fixes[0].certain) << text;
        EXPECT_EQ(apply_edits(text, faults.list()[0].fixes[0].edits), mended);
    }
}

TEST(Fixes, AreNotOfferedWhereTheyWouldNotHelp) {
    const Diagnostics dropped_quotes = check_first(library_of(DialectId::doom3, "m { diffuseMap a/b-c }"));
    ASSERT_EQ(rules_of(dropped_quotes), "engine-rejects");
    EXPECT_TRUE(dropped_quotes.list()[0].fixes.empty());
}

}  // namespace
}  // namespace decl

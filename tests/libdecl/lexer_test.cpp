#include "decl/lexer.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace decl {
namespace {

using testing::ElementsAre;

std::vector<std::string> texts(const std::string& text, Token (Lexer::*read)() = &Lexer::next) {
    const Source source("test", text);
    Lexer lexer(source);
    std::vector<std::string> result;
    for (Token token = (lexer.*read)(); !token.at_end(); token = (lexer.*read)()) {
        result.emplace_back(token.text);
    }
    return result;
}

double number(const std::string& text) {
    const Source source("test", text);
    const Token token = Lexer(source).next_number();
    EXPECT_EQ(token.kind, TokenKind::number) << text;
    EXPECT_EQ(token.text, text);
    return token.number;
}

TEST(Lexer, SplitsNamesNumbersStringsAndMarks) {
    EXPECT_THAT(texts(R"(a/b.tga{"x y"'z'1.5<=-2&&c\d})"),
                ElementsAre("a/b.tga", "{", "x y", "z", "1.5", "<=", "-", "2", "&&", "c\\d", "}"));
}

TEST(Lexer, ReadsEveryFormOfNumber) {
    EXPECT_EQ(number("-1.740829702612245e-013"), -1.740829702612245e-13);
    EXPECT_EQ(number("+.5"), 0.5);
    EXPECT_EQ(number("5."), 5);
    EXPECT_EQ(number("1E3"), 1000);
    EXPECT_EQ(number("0x1F"), 31);
    EXPECT_EQ(number("0b101"), 5);
    EXPECT_EQ(number("1.5f"), 1.5);
    EXPECT_EQ(number("010"), 10);
    EXPECT_EQ(number("1e-999"), 0);
    EXPECT_TRUE(std::isinf(number("1e999")));
    EXPECT_TRUE(std::signbit(number("-0")));
}

TEST(Lexer, ReadsWordsAndFields) {
    EXPECT_THAT(texts("3d/a-b,c(d)", &Lexer::next_word), ElementsAre("3d/a-b", ",", "c", "(", "d", ")"));
    EXPECT_THAT(texts("{fence *water \"a b\"", &Lexer::next_field), ElementsAre("{fence", "*water", "a b"));
}

TEST(Lexer, SkipsComments) {
    EXPECT_THAT(texts("a /* \" **/b /*/ c // d\ne/*f*/g h// i\nj//k"),
                ElementsAre("a", "b", "c", "e", "g", "h", "j//k"));
}

TEST(Lexer, KeepsAccentsInNamesButNotNoBreakSpaces) {
    EXPECT_THAT(texts("voil\xc3\xa0\xc2\xa0x"), ElementsAre("voil\xc3\xa0", "x"));
}

TEST(Lexer, MakesTokensOfWhatIsNotClosed) {
    const Source source("test", "\"abc\nx /* y");
    Lexer lexer(source);
    EXPECT_EQ(lexer.next().kind, TokenKind::unclosed_string);
    EXPECT_EQ(lexer.next().text, "x");
    EXPECT_EQ(lexer.next().kind, TokenKind::unclosed_comment);
    EXPECT_TRUE(lexer.next().at_end());
}

TEST(Lexer, KnowsWhereEachTokenIs) {
    const Source source("test", "skipped\na b /*\n*/c d");
    Lexer lexer(source, {8, 10}, 2);
    EXPECT_TRUE(lexer.next().starts_line);
    EXPECT_FALSE(lexer.next().starts_line);
    const Token c = lexer.next();
    EXPECT_EQ(c.line, 3);
    EXPECT_EQ(c.span, (Span{17, 1}));
    EXPECT_TRUE(c.starts_line);
    EXPECT_TRUE(c.after_comment);
    EXPECT_TRUE(lexer.next().at_end());
}

TEST(Lexer, RereadsWhatWasPeekedOrPutBack) {
    const Source source("test", "-1 a-b time/2 x\ny");
    Lexer lexer(source);
    EXPECT_TRUE(lexer.peek().is('-'));
    EXPECT_EQ(lexer.next_number().number, -1);
    lexer.put_back(lexer.next());
    EXPECT_FALSE(lexer.accept('{'));
    EXPECT_EQ(lexer.next_word().text, "a-b");
    EXPECT_EQ(lexer.split(lexer.next(), 4).text, "time");
    EXPECT_EQ(lexer.next().text, "/2");
    lexer.skip_line();
    EXPECT_EQ(lexer.next().text, "y");
}

}  // namespace
}  // namespace decl

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "decl/source.hpp"
#include "decl/text.hpp"

namespace decl {

enum class TokenKind : std::uint8_t {
    end,
    name,         ///< Letters, digits and `_ / \ . :`, not starting with a digit; or a bare word or field.
    number,       ///< Decimal, `0x1F` or `0b101`, with any C suffix. A leading zero does not mean octal.
    string,       ///< In double or single quotes, on one line, with no escapes.
    punctuation,  ///< `&& || == != <= >=`, or any other single character.
    unclosed_string,
    unclosed_comment,
};

struct Token {
    std::string_view text;  ///< Points into the source. A string's quotes are left out.
    double number = 0;      ///< The value of a number: infinite if it is too large for a double.
    Span span;              ///< Where the token is written, quotes included.
    int line = 0;
    TokenKind kind = TokenKind::end;
    bool starts_line = false;    ///< No token comes before it on its line.
    bool after_comment = false;  ///< It touches the `*/` before it, so the engines lose its first character.

    [[nodiscard]] bool at_end() const { return kind == TokenKind::end; }

    /// Whether the token is this punctuation mark. A quoted string never counts as one.
    [[nodiscard]] bool is(char mark) const {
        return kind == TokenKind::punctuation && text.size() == 1 && text[0] == mark;
    }

    /// Whether its text is this keyword, in any letter case, quoted or not.
    [[nodiscard]] bool is(std::string_view keyword) const { return equals_ignoring_case(text, keyword); }
};

/// The token as a message names it: `'blend'`, `"a string"`, `the end of the text`. Long tokens are shortened.
std::string describe(const Token& token);

/// The lexer for both declarations and maps. It allocates nothing and reports nothing: a fault is a kind of token.
/// It is cheap to copy, which is the way to look further ahead than one token. The source must outlive it.
///
/// What `a-b` or `-1` means depends on where it stands, so the parser says what it expects by the function it calls.
class Lexer {
public:
    explicit Lexer(const Source& source);

    /// Reads a part of the source, which starts on the given line. Spans still count from the start of the source.
    Lexer(const Source& source, Span part, int first_line);

    /// A name, an unsigned number, a string or a punctuation mark.
    Token next();

    /// As next(), but a `-` or `+` that touches a number is part of it.
    Token next_number();

    /// A path or other word: a string, or all text up to white space, a comment or one of `{ } ( ) [ ] , "`.
    /// If one of those marks comes first, it is the token.
    Token next_word();

    /// A string, or all text up to white space: Quake's `{fence` and `*water` are one token.
    Token next_field();

    /// What next() will return.
    const Token& peek();

    /// Takes the next token if it is this punctuation mark.
    bool accept(char mark);

    /// Goes back to an earlier token, which any of the functions above may then read in its own way.
    void put_back(const Token& token);

    /// Cuts a bare token to its first `length` bytes, and goes on from there.
    Token split(const Token& token, std::size_t length);

    /// Drops the rest of the line of the last token taken.
    void skip_line();

    /// Passes quickly over tokens, but stops before any brace, quote, comment or character that is in no language here.
    void skip_plain_tokens();

    [[nodiscard]] const Source& source() const { return *source_; }

private:
    Token begin_token();
    void finish_token(Token& token, TokenKind kind, const char* stop);
    void finish_any(Token& token);
    void finish_string(Token& token);
    bool finish_number(Token& token, const char* digits);
    void finish_run(Token& token, std::uint8_t character_class);
    bool skip_block_comment();
    void drop_lookahead();

    const Source* source_;
    const char* base_;
    const char* cursor_;
    const char* end_;
    const char* comment_end_ = nullptr;
    int line_;
    bool line_is_fresh_ = true;
    bool has_lookahead_ = false;
    Token lookahead_;
};

}  // namespace decl

#include "parse/engine_tokens.hpp"

#include <algorithm>
#include <array>

namespace decl {
namespace {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr std::array<bool, 256> kContinuesName = [] {
    std::array<bool, 256> table{};
    for (int c = 0; c < 128; ++c) {
        table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '.' && c <= ':') || c == '_' || c == '\\';
    }
    return table;
}();

bool is_beyond_ascii(char c) {
    return static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

bool is_one_engine_token(std::string_view text) {
    if (text.size() <= 1) {
        return true;
    }
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        return text.find_first_not_of("0123456789.") == std::string_view::npos && std::ranges::count(text, '.') <= 1;
    }
    return text[0] != ':' &&
           std::ranges::all_of(text, [](char c) { return kContinuesName[static_cast<unsigned char>(c)]; });
}

bool is_one_loose_token(std::string_view text) {
    const auto continues = [](char c) { return c == '-' || kContinuesName[static_cast<unsigned char>(c)]; };
    return text.empty() || (!is_beyond_ascii(text[0]) && std::ranges::all_of(text.substr(1), continues));
}

bool is_meant_as_one_name(std::string_view text) {
    return !text.empty() && kContinuesName[static_cast<unsigned char>(text[0])] && is_one_loose_token(text) &&
           !text.ends_with('-');
}

std::string_view trim_beyond_ascii(std::string_view text) {
    while (!text.empty() && is_beyond_ascii(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_beyond_ascii(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

Token close_on_later_line(const Token& token, Lexer& lexer, std::size_t limit) {
    const std::string_view rest = lexer.source().text().substr(0, limit).substr(token.span.offset);
    if (token.kind != TokenKind::unclosed_string || !rest.starts_with('"')) {
        return token;
    }
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos) {
        return token;
    }
    Token whole = token;
    whole.kind = TokenKind::string;
    whole.text = rest.substr(1, close - 1);
    whole.span.length = static_cast<std::uint32_t>(close + 1);
    const auto lines = static_cast<int>(std::ranges::count(whole.text, '\n'));
    lexer.put_back({.span = {whole.span.end(), 0}, .line = token.line + lines});
    return whole;
}

Token next_shader_word(Lexer& lexer) {
    const Token word = lexer.next_word();
    const std::string_view rest = lexer.source().text().substr(word.span.end());
    const bool is_path = word.kind == TokenKind::name && word.text.find('/') != std::string_view::npos;
    if (is_path &&
        (rest.starts_with('(') || rest.starts_with('[') || (rest.starts_with('{') && word.text.ends_with('/')))) {
        lexer.put_back(word);
        return lexer.next_field();
    }
    return word;
}

Token reread_with_escapes(const Token& token, Lexer& lexer) {
    if (token.kind != TokenKind::string && token.kind != TokenKind::unclosed_string) {
        return token;
    }
    const std::string_view rest = lexer.source().text().substr(token.span.offset);
    std::size_t stop = 1;
    for (bool escaped = false; stop < rest.size() && rest[stop] != '\n' && (escaped || rest[stop] != rest[0]); ++stop) {
        escaped = !escaped && rest[stop] == '\\';
    }
    const bool closed = stop < rest.size() && rest[stop] != '\n';
    Token whole = token;
    whole.kind = closed ? TokenKind::string : TokenKind::unclosed_string;
    whole.text = rest.substr(1, stop - 1);
    whole.span.length = static_cast<std::uint32_t>(stop + (closed ? 1 : 0));
    lexer.put_back({.span = {whole.span.end(), 0}, .line = token.line});
    return whole;
}

}  // namespace decl

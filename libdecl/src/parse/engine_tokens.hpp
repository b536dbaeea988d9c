#pragma once

// Where the engines' lexers part ways with ours.

#include <cstddef>
#include <string_view>

#include "decl/lexer.hpp"

namespace decl {

/// Whether id Tech 4 reads all of this bare text as one name or number.
bool is_one_engine_token(std::string_view text);

/// The same, where the engine lets a name start with any character and hold hyphens.
bool is_one_loose_token(std::string_view text);

/// Whether a word that the engine splits was surely meant as one name. Any mark but a hyphen may be a slip, as in
/// `a/b;`.
bool is_meant_as_one_name(std::string_view text);

/// The text without the bytes beyond ASCII at its ends, which the engines take for white space.
std::string_view trim_beyond_ascii(std::string_view text);

/// The strings in XreaL's entityDefs may span lines. If the token just taken opens one that closes before the offset
/// `limit`, this takes the rest and returns the whole string. Otherwise it returns the token.
Token close_on_later_line(const Token& token, Lexer& lexer, std::size_t limit);

/// In The Dark Mod's xdata, a backslash in a string escapes the next character. If the token just taken opens a string,
/// this reads it again by that rule. Otherwise it returns the token.
Token reread_with_escapes(const Token& token, Lexer& lexer);

/// As Lexer::next_word(), but a path may hold brackets and start a name with a brace: `a/b(1)`, `a/{fence`.
Token next_shader_word(Lexer& lexer);

/// Whether a comment touches the end of this bare name, so that the engines read its slash as part of the name.
inline bool runs_into_comment(const Token& token, const Source& source) {
    const std::string_view rest = source.text().substr(token.span.end());
    return token.kind == TokenKind::name && (rest.starts_with("//") || rest.starts_with("/*"));
}

/// Whether id Tech 4 cannot step over this token, and stops reading the file.
inline bool stops_engine(const Token& token) {
    return token.is('@') || token.is('`') || token.is('\x7f');
}

}  // namespace decl

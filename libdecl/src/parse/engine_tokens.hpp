#pragma once

// Where the engines' lexers part ways with ours.

#include <string_view>

#include "decl/lexer.hpp"

namespace decl {

/// Whether id Tech 4 reads all of this bare text as one name or number.
bool is_one_engine_token(std::string_view text);

/// The text without the bytes beyond ASCII at its ends, which the engines take for white space.
std::string_view trim_beyond_ascii(std::string_view text);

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

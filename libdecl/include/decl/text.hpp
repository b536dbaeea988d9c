#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace decl {

/// Only ASCII letters have case in this library, as in the engines. The locale is never used.
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string to_lower(std::string_view text);

constexpr bool equals_ignoring_case(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) {
        return false;
    }
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (to_lower(a[i]) != to_lower(b[i])) {
            return false;
        }
    }
    return true;
}

constexpr bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
    return equals_ignoring_case(text.substr(0, prefix.size()), prefix);
}

/// The text without the spaces and tabs at either end.
constexpr std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

/// A count with its noun: "1 file", "2 files".
inline std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

bool is_ascii(std::string_view text);

/// The name under which a declaration is known: lower case, forward slashes, and nothing from the last dot onward.
std::string canonical_name(std::string_view name);

/// Removes the first character of a non-empty text and returns it. A byte that is not part of a UTF-8 sequence is read
/// as Latin-1.
char32_t take_character(std::string_view& text);

std::size_t count_characters(std::string_view text);

void append_utf8(std::string& text, char32_t character);

/// The text as valid UTF-8, with its characters read as by take_character().
std::string to_utf8(std::string_view text);

}  // namespace decl

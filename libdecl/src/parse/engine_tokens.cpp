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

std::string_view trim_beyond_ascii(std::string_view text) {
    while (!text.empty() && is_beyond_ascii(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_beyond_ascii(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

}  // namespace decl

#include "decl/text.hpp"

#include <array>

namespace decl {

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = to_lower(c);
    }
    return lower;
}

bool is_ascii(std::string_view text) {
    // With no early exit, this is vectorised.
    unsigned char all_bits = 0;
    for (const char c : text) {
        all_bits |= static_cast<unsigned char>(c);
    }
    return all_bits < 0x80;
}

std::string canonical_name(std::string_view name) {
    std::string canonical(name.substr(0, name.rfind('.')));
    for (char& c : canonical) {
        c = c == '\\' ? '/' : to_lower(c);
    }
    return canonical;
}

char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t length = lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2);
    if (lead >= 0xc2 && lead <= 0xf4 && length <= text.size()) {
        char32_t character = lead & (0x7fU >> length);
        bool complete = true;
        for (const char c : text.substr(1, length - 1)) {
            complete = complete && (c & 0xc0) == 0x80;
            character = character << 6U | (c & 0x3f);
        }
        constexpr std::array<char32_t, 5> kLowest{0, 0, 0x80, 0x800, 0x10000};
        const bool surrogate = character >= 0xd800 && character <= 0xdfff;
        if (complete && character >= kLowest[length] && character <= 0x10ffff && !surrogate) {
            text.remove_prefix(length);
            return character;
        }
    }
    text.remove_prefix(1);
    return lead;
}

std::size_t count_characters(std::string_view text) {
    if (is_ascii(text)) {
        return text.size();
    }
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        take_character(text);
    }
    return count;
}

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const unsigned trailing = character < 0x800 ? 1 : (character < 0x10000 ? 2 : 3);
    text += static_cast<char>((0xff80U >> trailing) | (character >> (6 * trailing)));
    for (unsigned i = trailing; i-- > 0;) {
        text += static_cast<char>(0x80U | ((character >> (6 * i)) & 0x3fU));
    }
}

std::string to_utf8(std::string_view text) {
    if (is_ascii(text)) {
        return std::string(text);
    }
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        append_utf8(result, take_character(text));
    }
    return result;
}

}  // namespace decl

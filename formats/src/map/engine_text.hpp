#pragma once

// Numbers and names as the engines' lexer reads them in compiled files.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace formats {

inline constexpr std::size_t kLongestNumber = 32;

constexpr std::uint64_t power_of_ten(int exponent) {
    return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}

/// The engines' lexer takes no plus sign and reads a leading zero as octal, so: plain decimals, and no "-0".
/// They are written as whole numbers, since std::to_chars of a double adds 13% to the instructions of a compile to a
/// .proc (a 4 MB map on one thread, counted by Cachegrind).
template <int Decimals>
char* write_decimal(char* out, double value) {
    constexpr std::uint64_t kScale = power_of_ten(Decimals);
    const auto scaled = static_cast<std::uint64_t>(std::min(9e18, std::abs(value) * static_cast<double>(kScale) + 0.5));
    char* const limit = out + kLongestNumber;
    if (value < 0 && scaled != 0) {
        *out++ = '-';
    }
    out = std::to_chars(out, limit, scaled / kScale).ptr;
    if (scaled % kScale == 0) {
        return out;
    }
    // A leading 1 keeps the fraction's zeros, and the point takes its place.
    char* end = std::to_chars(out, limit, kScale + scaled % kScale).ptr;
    *out = '.';
    while (end[-1] == '0') {
        --end;
    }
    return end;
}

/// Finer than the floats that engines keep, beyond 16 units from the origin.
inline constexpr int kPointDecimals = 6;
/// A normal is multiplied by coordinates of up to six digits, so it needs six decimals more.
inline constexpr int kNormalDecimals = 12;

/// Writes up to eight, each with a space after it.
template <int Decimals = kPointDecimals>
void append_numbers(std::string& text, std::span<const double> values) {
    std::array<char, 8 * (kLongestNumber + 1)> buffer;
    char* out = buffer.data();
    for (const double value : values) {
        out = write_decimal<Decimals>(out, value);
        *out++ = ' ';
    }
    text.append(buffer.data(), out - buffer.data());
}

/// The engines process escapes in these files, unlike in a .map.
inline std::string quoted(std::string_view name) {
    std::string text = "\"";
    for (const char c : name) {
        if (c == '\\' || c == '"') {
            text += '\\';
        }
        text += c;
    }
    return text + '"';
}

}  // namespace formats

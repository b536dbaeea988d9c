#pragma once

// Numbers as text, with few branches: a .proc is little else.

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <span>

namespace formats {

constexpr std::uint64_t power_of_ten(int exponent) {
    return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}

/// With room for the digits that are written past its end.
constexpr std::size_t kLongestNumber = 32;

constexpr std::uint64_t kEightDigits = power_of_ten(8);
constexpr std::uint64_t kEightZeros = 0x3030'3030'3030'3030;

/// The digits of each number under 10,000, one to a byte, with the first in the lowest.
inline constexpr std::array<std::uint32_t, 10'000> kFourDigits = [] {
    std::array<std::uint32_t, 10'000> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        table[i] = i / 1000 | i / 100 % 10 << 8U | i / 10 % 10 << 16U | i % 10 << 24U;
    }
    return table;
}();

/// The same for a number under kEightDigits.
inline std::uint64_t spread_digits(std::uint64_t number) {
    const auto small = static_cast<std::uint32_t>(number);
    return kFourDigits[small / 10'000] | std::uint64_t{kFourDigits[small % 10'000]} << 32U;
}

inline void store_digits(char* out, std::uint64_t digits) {
    for (unsigned i = 0; i < 8; ++i) {
        out[i] = static_cast<char>((digits | kEightZeros) >> (8 * i));
    }
}

/// A whole number whose digits are ready to be written.
class Whole {
public:
    Whole() = default;

    explicit Whole(std::uint64_t number) : number_(number), digits_(spread_digits(std::min(number, kEightDigits - 1))) {
        const int zeros = std::countr_zero(digits_ | std::uint64_t{1} << 56U) / 8;
        digits_ >>= 8 * zeros;
        length_ = 8 - zeros;
    }

    /// May write up to eight characters past the end that it returns.
    char* write(char* out) const {
        if (number_ >= kEightDigits) {
            return std::to_chars(out, out + kLongestNumber, number_).ptr;
        }
        store_digits(out, digits_);
        return out + length_;
    }

private:
    std::uint64_t number_;
    std::uint64_t digits_;
    int length_;
};

/// A number whose digits are ready to be written. The engines' lexer takes no plus sign and reads a leading zero as
/// octal, so: plain decimals, and no "-0".
template <int Decimals>
class Decimal {
public:
    Decimal() = default;

    explicit Decimal(double value) {
        constexpr std::uint64_t kScale = power_of_ten(Decimals);
        const double magnitude = std::min(9e18, std::abs(value) * static_cast<double>(kScale) + 0.5);
        const auto scaled = static_cast<std::uint64_t>(static_cast<std::int64_t>(magnitude));
        is_negative_ = static_cast<int>(value < 0) & static_cast<int>(scaled != 0);
        whole_ = Whole(scaled / kScale);
        const std::uint64_t fraction = scaled % kScale * power_of_ten(8 * kWords - Decimals);
        fraction_.back() = spread_digits(kWords > 1 ? fraction % kEightDigits : fraction);
        if constexpr (kWords > 1) {
            fraction_.front() = spread_digits(fraction / kEightDigits);
        }
        const bool is_long = kWords > 1 && fraction_.back() != 0;
        const int digits = (is_long ? 8 : 0) +
                           (static_cast<int>(std::bit_width(is_long ? fraction_.back() : fraction_.front())) + 7) / 8;
        fraction_length_ = digits + (digits > 0 ? 1 : 0);
    }

    char* write(char* out) const {
        *out = '-';
        out = whole_.write(out + is_negative_);
        *out = '.';
        for (std::size_t word = 0; word < kWords; ++word) {
            store_digits(out + 1 + 8 * word, fraction_[word]);
        }
        return out + fraction_length_;
    }

private:
    static constexpr int kWords = (Decimals + 7) / 8;

    int is_negative_;
    Whole whole_;
    std::array<std::uint64_t, kWords> fraction_;
    /// With the point.
    int fraction_length_;
};

/// Writes each with a space after it. Making all the digits first lets the processor work on several numbers at once.
template <class Number, std::size_t Most, class Value>
char* write_numbers(char* out, std::span<const Value> values) {
    std::array<Number, Most> numbers;
    for (std::size_t i = 0; i < values.size(); ++i) {
        numbers[i] = Number(values[i]);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        out = numbers[i].write(out);
        *out++ = ' ';
    }
    return out;
}

}  // namespace formats

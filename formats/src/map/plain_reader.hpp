#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "decl/lexer.hpp"

namespace formats {

/// What an engine can hold. Real maps come close: editors leave texture matrices of 1e30 on hidden sides.
constexpr double kLargestNumber = std::numeric_limits<float>::max();

/// Reads brackets, decimal numbers and quoted names as editors write them, several times as fast as the lexer. They are
/// nearly all of a map. What it takes, the lexer reads alike. At anything else, such as a comment or a fault, it
/// returns false, and the caller starts again with the lexer.
class PlainReader {
public:
    /// Starts after the token.
    PlainReader(const decl::Source& source, const decl::Token& last)
        : source_(source),
          at_(source.text().data() + last.span.end()),
          end_(source.text().data() + source.text().size()),
          line_(last.line) {}

    [[nodiscard]] bool is_at(char mark) {
        for (; at_ != end_ && is_blank(*at_); ++at_) {
            line_ += *at_ == '\n' ? 1 : 0;
        }
        return at_ != end_ && *at_ == mark;
    }

    bool take(char mark) {
        const bool found = is_at(mark);
        at_ += found ? 1 : 0;
        return found;
    }

    /// Takes a number that is on the current line.
    bool take(double& value) {
        const char* at = at_;
        while (at != end_ && *at == ' ') {
            ++at;
        }
        const bool is_negative = at != end_ && *at == '-';
        at = read_unsigned(is_negative ? at + 1 : at, value);
        if (at == nullptr || at == end_ || !(is_blank(*at) || *at == ')')) {
            return false;
        }
        value = is_negative ? -value : value;
        at_ = at;
        return true;
    }

    /// Takes that many numbers, in round brackets.
    bool take(std::span<double> values) {
        bool is_plain = take('(');
        for (double& value : values) {
            is_plain = is_plain && take(value);
        }
        return is_plain && take(')');
    }

    /// Takes a string in double quotes.
    bool take(decl::Token& string) {
        if (!take('"')) {
            return false;
        }
        const std::string_view rest(at_, end_);
        string.text = rest.substr(0, rest.find('"'));
        if (string.text.size() == rest.size() || string.text.find('\n') != std::string_view::npos) {
            return false;
        }
        string.kind = decl::TokenKind::string;
        string.span = {offset() - 1, static_cast<std::uint32_t>(string.text.size() + 2)};
        at_ += string.text.size() + 1;
        return true;
    }

    /// A lexer for what has not been taken.
    [[nodiscard]] decl::Lexer rest() const {
        return {source_, {offset(), static_cast<std::uint32_t>(end_ - at_)}, line_};
    }

private:
    static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
    static bool is_digit(char c) { return c >= '0' && c <= '9'; }

    [[nodiscard]] std::uint32_t offset() const { return static_cast<std::uint32_t>(at_ - source_.text().data()); }

    /// Returns the number's end, or null.
    const char* read_unsigned(const char* start, double& value) const {
        constexpr int kDigitsOfAnInt = 9;
        const char* at = start;
        int whole = 0;
        for (; at != end_ && is_digit(*at) && at - start < kDigitsOfAnInt; ++at) {
            whole = 10 * whole + (*at - '0');
        }
        if (at == start) {
            return nullptr;
        }
        if (at != end_ && is_blank(*at)) {
            value = whole;
            return at;
        }
        const auto [stop, error] = std::from_chars(start, end_, value);
        return error == std::errc{} && value <= kLargestNumber ? stop : nullptr;
    }

    const decl::Source& source_;
    const char* at_;
    const char* end_;
    int line_;
};

}  // namespace formats

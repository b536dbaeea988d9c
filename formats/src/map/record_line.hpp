#pragma once

#include "engine_text.hpp"

namespace formats {

/// Gathers a record of a .cm or an .aas at a time, which is several times as quick as appending each number to the
/// text. Each number has a space after it.
class RecordLine {
public:
    static constexpr std::size_t kMostNumbers = 80;

    explicit RecordLine(std::string& text) : text_(text) {}

    template <std::size_t Size>
    RecordLine& word(const char (&literal)[Size]) {  // NOLINT(modernize-avoid-c-arrays)
        end_ = std::copy_n(literal, Size - 1, end_);
        return *this;
    }

    RecordLine& integer(std::int64_t value) {
        end_ = std::to_chars(end_, end_ + kLongestNumber, value).ptr;
        return word(" ");
    }

    RecordLine& integers(std::initializer_list<int> values) {
        for (const int value : values) {
            integer(value);
        }
        return *this;
    }

    /// By default, to a thousandth of the distance within which the engines weld vertices.
    template <int Decimals = 4>
    RecordLine& decimal(double value) {
        end_ = write_decimal<Decimals>(end_, value);
        return word(" ");
    }

    /// As fine as the floats that engines keep.
    RecordLine& direction(std::span<const double, 3> parts) {
        return decimal<8>(parts[0]).decimal<8>(parts[1]).decimal<8>(parts[2]);
    }

    RecordLine& coordinates(std::span<const double, 3> parts) {
        return decimal(parts[0]).decimal(parts[1]).decimal(parts[2]);
    }

    // These two have brackets round them.
    RecordLine& normal(std::span<const double, 3> parts) { return word("( ").direction(parts).word(") "); }
    RecordLine& point(std::span<const double, 3> parts) { return word("( ").coordinates(parts).word(") "); }

    /// Ends the line, with `last` or else in place of its last space.
    void finish(std::string_view last = {}) {
        if (last.empty()) {
            end_[-1] = '\n';
        }
        text_.append(buffer_.data(), static_cast<std::size_t>(end_ - buffer_.data())).append(last);
        end_ = buffer_.data();
    }

private:
    std::string& text_;
    std::array<char, kMostNumbers * kLongestNumber> buffer_;
    char* end_ = buffer_.data();
};

}  // namespace formats

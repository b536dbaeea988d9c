#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace bspview {

/// Numbers with blanks or commas between them. Nothing if there is anything else, or one is beyond all reason.
inline std::optional<std::vector<double>> parse_numbers(std::string_view text) {
    constexpr std::string_view kSeparators = " \t\r,";
    constexpr double kGreatest = 1e9;
    std::vector<double> numbers;
    for (std::size_t start = 0; (start = text.find_first_not_of(kSeparators, start)) != std::string_view::npos;) {
        std::string_view word = text.substr(start, text.find_first_of(kSeparators, start) - start);
        start += word.size();
        word.remove_prefix(word.starts_with('+') ? 1 : 0);
        double& number = numbers.emplace_back();
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size() || !(std::abs(number) <= kGreatest)) {
            return std::nullopt;
        }
    }
    return numbers;
}

}  // namespace bspview

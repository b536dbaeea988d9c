#include "project/checks/value_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "decl/text.hpp"
#include "input/faults.hpp"

namespace bspc {
namespace {

struct Needs {
    std::size_t count;
    bool is_whole;
    std::string_view what;
};

/// By ValueType.
constexpr std::array kNeeds{Needs{0, false, ""}, Needs{1, true, "0 or 1"}, Needs{1, true, "a whole number"},
                            Needs{1, false, "a number"}, Needs{3, false, "three numbers"}};

using FlagWord = std::pair<std::string_view, std::string_view>;
constexpr std::array kFlagWords{FlagWord{"true", "1"},  FlagWord{"yes", "1"}, FlagWord{"on", "1"},
                                FlagWord{"false", "0"}, FlagWord{"no", "0"},  FlagWord{"off", "0"}};

/// The games read numbers with atof and sscanf, which stop at the first character that is no part of one.
bool is_read_as_meant(std::string_view value, const Needs& needs) {
    const std::vector<double> numbers = formats::parse_numbers(value);
    return numbers.size() >= needs.count && (!needs.is_whole || numbers[0] == std::trunc(numbers[0])) &&
           (needs.count > 1 || value.find(',') == std::string_view::npos);
}

/// The value with points for its decimal commas, or with spaces for the commas between its numbers.
std::optional<std::string> without_commas(std::string_view value, const Needs& needs) {
    for (const char mark : {'.', ' '}) {
        std::string mended(value);
        std::ranges::replace(mended, ',', mark);
        const std::vector<double> numbers = formats::parse_numbers(mended);
        const bool has_decimal_point = value.find('.') != std::string_view::npos;
        const auto words = static_cast<std::size_t>(std::ranges::count(decl::trimmed(mended), ' ')) + 1;
        if (numbers.size() == needs.count && is_read_as_meant(mended, needs) &&
            (mark == ' ' || (!has_decimal_point && words == needs.count))) {
            return mark == '.' ? mended : fmt::format("{}", fmt::join(numbers, " "));
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<decl::BrokenReference> check_value(std::string_view key, std::string_view value, ValueType type) {
    const Needs& needs = kNeeds.at(static_cast<std::size_t>(type));
    if (type == ValueType::any || decl::trimmed(value).empty() || value == "-" || is_read_as_meant(value, needs)) {
        return std::nullopt;
    }
    std::vector<double> read = formats::parse_numbers(value);
    read.resize(needs.count);
    read[0] = needs.is_whole ? std::trunc(read[0]) : read[0];
    decl::BrokenReference fault{&rules::kInvalidKey, fmt::format("'{}' needs {}, so the game reads '{}' as {}", key,
                                                                 needs.what, value, fmt::join(read, " "))};
    const auto* word = std::ranges::find(kFlagWords, decl::to_lower(value), &FlagWord::first);
    fault.certain = type == ValueType::flag && word != kFlagWords.end();
    // A comma may also stand between thousands.
    fault.meant = fault.certain ? std::string(word->second) : without_commas(value, needs);
    return fault;
}

}  // namespace bspc

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

constexpr std::array kNumbers{"0",    "1",      "-1",     "2",       "3",          "0.5",  "0.7071", "1e-4",
                              "1e-9", "1e-30",  "1e-300", "16",      "-64",        "255",  "4095",   "65536",
                              "1e9",  "262144", "-1e20",  "-262143", "2147483648", "3e38", "-3e38",  "1e300"};
constexpr std::array kNudges{1e-7, 1e-4, 0.01, 0.02, 0.1, 0.1875, 1.0, 8.0, 16.0, 128.0};

void mutate_number(std::string& text, Mutator& mutator) {
    std::size_t start = text.find_first_of("0123456789", mutator.below(text.size()));
    if (start == std::string::npos) {
        return;
    }
    constexpr const char* kDigits = "0123456789.-";
    start = text.find_last_not_of(kDigits, start) + 1;
    const std::size_t length = std::min(text.find_first_not_of(kDigits, start), text.size()) - start;
    const double nudge = kNudges[mutator.below(kNudges.size())] * (mutator.below(2) == 0 ? 1 : -1);
    std::array<char, 32> nudged{};
    std::snprintf(nudged.data(), nudged.size(), "%.12g", std::strtod(&text[start], nullptr) + nudge);
    text.replace(start, length, mutator.below(2) == 0 ? nudged.data() : kNumbers[mutator.below(kNumbers.size())]);
}

std::size_t start_of_a_line(const std::string& text, Mutator& mutator) {
    return text.rfind('\n', mutator.below(text.size())) + 1;
}

/// Copies a line to another place, or in place, or removes it.
void mutate_line(std::string& text, Mutator& mutator) {
    const std::size_t start = start_of_a_line(text, mutator);
    const std::string line = text.substr(start, text.find('\n', start) + 1 - start);
    if (const std::size_t choice = mutator.below(3); choice == 0) {
        text.erase(start, line.size());
    } else {
        text.insert(choice == 1 ? start : start_of_a_line(text, mutator), line);
    }
}

template <class T, std::size_t Count>
void set_to_one_of(std::string& bytes, Mutator& mutator, const std::array<T, Count>& values) {
    if (bytes.size() >= sizeof(T)) {
        const std::size_t at = mutator.below((bytes.size() - sizeof(T)) / 4 + 1) * 4;
        std::memcpy(&bytes[at], &values[mutator.below(Count)], sizeof(T));
    }
}

}  // namespace

void mutate_text(std::string& input, Mutator& mutator) {
    const std::size_t choice = mutator.below(8);
    if (choice < 2 || input.empty()) {
        mutator.mutate_bytes(input);
    } else if (choice < 4) {
        mutate_line(input, mutator);
    } else {
        for (std::size_t count = 1 + mutator.below(4); count > 0; --count) {
            mutate_number(input, mutator);
        }
    }
}

void mutate_field(std::string& bytes, Mutator& mutator) {
    if (const std::size_t choice = mutator.below(3); choice == 0) {
        set_to_one_of(bytes, mutator, std::array<std::int32_t, 9>{0, 1, 2, 3, 6, -1, -2, INT32_MAX, INT32_MIN});
    } else if (choice == 1) {
        set_to_one_of(bytes, mutator, std::array{-1.0F, 1.0F, 1e-44F, 1e10F, 3e38F, -3e38F});
    } else {
        set_to_one_of(bytes, mutator, std::array{0.0, -1.0, 1e-320, 1e10, 1e160, 1.7e308, -1.7e308});
    }
}

}  // namespace fuzz

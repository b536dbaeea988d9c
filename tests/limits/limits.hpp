#pragma once

// What the tests of limits share.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <span>
#include <string>
#include <vector>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"
#include "support/game_folder.hpp"
#include "support/repeated.hpp"

namespace bspc::testing {

using ::support::GameFolder;
using ::support::repeated;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// The pattern, with each number from 0 to `count` - 1 in turn in the place of its `#`.
inline std::string numbered(const std::string& pattern, std::size_t count) {
    const std::size_t place = pattern.find('#');
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all.append(pattern, 0, place).append(std::to_string(i)).append(pattern, place + 1);
    }
    return all;
}

/// Each as `message [rule]`, which is how the commands end its line.
inline std::vector<std::string> fault_lines(std::span<const decl::Diagnostic> faults) {
    std::vector<std::string> lines;
    lines.reserve(faults.size());
    for (const decl::Diagnostic& fault : faults) {
        lines.push_back(fmt::format("{} [{}]", fault.message, fault.rule));
    }
    return lines;
}

/// All the lines that a command prints.
inline std::vector<std::string> printed_lines(const support::Outcome& outcome) {
    std::vector<std::string> lines(1);
    for (const char c : outcome.err + outcome.out) {
        if (c == '\n') {
            lines.emplace_back();
        } else {
            lines.back() += c;
        }
    }
    return lines;
}

/// Matches a line of either kind.
inline auto is_fault(const std::string& rule, const std::string& words) {
    return AllOf(HasSubstr(words), ::testing::EndsWith(fmt::format(" [{}]", rule)));
}

/// What a single stage needs, for a limit that a whole compile would take too long to reach.
struct StageInputs {
    StageInputs(const TestMap& level, decl::Library declarations)
        : library(std::move(declarations)), map(parse(level.text())), input(input_of(map, library)) {
        log.start("test");
    }

    decl::Library library;
    formats::Map map;
    Input input;
    CompileOptions options;
    decl::Diagnostics diagnostics;
    StageLog log;
    Context context{library, options, Faults(input.map(), diagnostics), log};
};

}  // namespace bspc::testing

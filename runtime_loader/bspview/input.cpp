#include "bspview/input.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <sstream>

#include "bspview/errors.hpp"
#include "bspview/module.h"
#include "bspview/numbers.hpp"

namespace bspview {
namespace {

constexpr double kHaste = 4;
/// In seconds, for all the steps together.
constexpr int kLongestScript = 3600;

constexpr std::array<std::pair<std::string_view, Input>, 10> kInputWords{{
    {"forward", {.forward = 1}},
    {"back", {.forward = -1}},
    {"right", {.right = 1}},
    {"left", {.right = -1}},
    {"up", {.up = 1}},
    {"down", {.up = -1}},
    {"fire", {.buttons = BSPVIEW_FIRE}},
    {"use", {.buttons = BSPVIEW_USE}},
    {"run", {.buttons = BSPVIEW_RUN}},
    {"extra", {.buttons = BSPVIEW_EXTRA}},
}};

std::optional<double> one_number(std::string_view word) {
    const auto numbers = parse_numbers(word);
    return numbers && numbers->size() == 1 ? std::optional(numbers->front()) : std::nullopt;
}

/// Returns whether it is a word that a step may have.
bool add_word(InputStep& step, std::string_view word) {
    if (word.starts_with("yaw=") || word.starts_with("pitch=")) {
        std::optional<double>& angle = word.starts_with("yaw=") ? step.yaw : step.pitch;
        angle = one_number(word.substr(word.find('=') + 1));
        return angle.has_value();
    }
    const auto* row = std::ranges::find(kInputWords, word, &decltype(kInputWords)::value_type::first);
    if (row == kInputWords.end()) {
        return false;
    }
    for (double Input::* axis : {&Input::forward, &Input::right, &Input::up}) {
        step.input.*axis = std::clamp(step.input.*axis + row->second.*axis, -1.0, 1.0);
    }
    step.input.buttons |= row->second.buttons;
    return true;
}

}  // namespace

Steering Input::steering(double speed) const {
    speed *= (buttons & BSPVIEW_RUN) != 0 ? kHaste : 1;
    return {speed * forward, speed * right, speed * up};
}

std::vector<InputStep> parse_input(std::string_view text) {
    std::vector<InputStep> steps;
    double total = 0;
    std::istringstream all{std::string(text)};
    for (std::string part; std::getline(all, part, ';');) {
        std::istringstream words(part);
        std::string word;
        if (!(words >> word)) {
            continue;
        }
        InputStep& step = steps.emplace_back();
        const double seconds = one_number(word).value_or(-1);
        if (seconds < 0) {
            throw UsageError(
                fmt::format("step {} of --input must start with its seconds, not '{}'", steps.size(), word));
        }
        total += seconds;
        if (total > kLongestScript) {
            throw UsageError(fmt::format("the steps of --input take more than {} seconds", kLongestScript));
        }
        step.frames = std::max(1, static_cast<int>(std::round(seconds * kScriptFramesPerSecond)));
        while (words >> word) {
            if (!add_word(step, word)) {
                throw UsageError(fmt::format("step {} of --input has '{}', which is none of {}, yaw=N and pitch=N",
                                             steps.size(), word, fmt::join(std::views::keys(kInputWords), ", ")));
            }
        }
    }
    return steps;
}

}  // namespace bspview

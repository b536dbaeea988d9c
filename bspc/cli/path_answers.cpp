#include "cli/path_answers.hpp"

#include <fmt/format.h>

#include <array>

#include "decl/text.hpp"

namespace bspc::cli {

std::string_view PathAnswers::why_none() {
    if (!opened_) {
        opened_ = navigation::open(map_, decl::canonical_name(agent_));
        if (opened_->mesh) {
            finder_.emplace(*opened_->mesh);
        }
    }
    return opened_->error;
}

std::string PathAnswers::answer(std::span<const double> numbers) {
    // In the order of navigation::Path::Outcome.
    constexpr std::array kReasons{"", "no_floor_at_start", "no_floor_at_goal", "cut_off", "too_far"};
    const navigation::Path path =
        finder_->find_path({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]});
    if (!path) {
        return fmt::format(R"({{"points":null,"reason":"{}"}})", kReasons[static_cast<std::size_t>(path.outcome)]);
    }
    std::vector<std::string> points;
    for (const auto& [x, y, z] : path.points) {
        // Detour works in floats, so more digits would only be noise.
        points.push_back(
            fmt::format("[{},{},{}]", static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)));
    }
    return fmt::format(R"({{"points":[{}]}})", fmt::join(points, ","));
}

}  // namespace bspc::cli

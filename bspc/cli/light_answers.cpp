#include "cli/light_answers.hpp"

#include <fmt/format.h>

#include <cmath>

#include "decl/maths.hpp"
#include "loader/baked_light.hpp"

namespace bspc::cli {

std::string_view why_no_light(const loader::World& world, std::span<const double> numbers) {
    if (bmap::bake_of(world.map()) == nullptr) {
        return "this file holds no baked light; compile its map with --light fast";
    }
    return std::isnormal(maths::hypot(numbers[3], numbers[4], numbers[5])) ? "" : "the normal has no direction";
}

std::string answer_light(const loader::World& world, std::span<const double> numbers) {
    const double length = maths::hypot(numbers[3], numbers[4], numbers[5]);
    const auto part = [&](std::size_t i) { return static_cast<float>(numbers[i] / length); };
    const auto [direct, bounced] =
        loader::light_at(world, {numbers[0], numbers[1], numbers[2]}, {part(3), part(4), part(5)}).value();
    return fmt::format(R"({{"direct":[{:.4g}],"bounced":[{:.4g}]}})", fmt::join(direct, ","), fmt::join(bounced, ","));
}

}  // namespace bspc::cli

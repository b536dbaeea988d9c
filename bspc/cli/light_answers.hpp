#pragma once

// The answers of `bspc query` about baked light. The numbers are a point and a normal.

#include <span>
#include <string>

#include "loader/world.hpp"

namespace bspc::cli {

/// Why there is no answer, or empty.
std::string_view why_no_light(const loader::World& world, std::span<const double> numbers);

/// One line of JSON.
std::string answer_light(const loader::World& world, std::span<const double> numbers);

}  // namespace bspc::cli

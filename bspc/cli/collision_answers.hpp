#pragma once

// The answers of `bspc query` about collision, each as one line of JSON. The world must have collision.

#include <span>
#include <string>

#include "loader/world.hpp"

namespace bspc::cli {

/// Two points, and for a box its three half sizes.
std::string answer_trace(const loader::World& world, std::span<const double> numbers);

/// One point.
std::string answer_contents(const loader::World& world, std::span<const double> numbers);

}  // namespace bspc::cli

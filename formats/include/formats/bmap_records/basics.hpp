#pragma once

// What the records of a compiled map are made of.

#include <array>
#include <cstdint>
#include <ranges>
#include <span>

namespace bmap {

/// A run of one of Map's arrays.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] std::uint32_t end() const { return first + count; }
    [[nodiscard]] auto indices() const { return std::views::iota(first, end()); }

    template <class Array>
    [[nodiscard]] auto of(const Array& array) const {
        return std::span(array).subspan(first, count);
    }

    bool operator==(const Range&) const = default;
};

/// A run of Map::strings.
struct Text : Range {};

/// A run of Map::instructions: a postfix program for decl::evaluate, or nothing where there is no expression.
struct Program : Range {};

using Point = std::array<double, 3>;
using Vector = std::array<float, 3>;
/// The points where a x + b y + c z + d = 0. The front is where that is positive.
using Plane = std::array<double, 4>;

}  // namespace bmap

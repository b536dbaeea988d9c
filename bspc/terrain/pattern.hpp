#pragma once

#include <cstdint>
#include <optional>

#include "decl/terrain.hpp"
#include "formats/image.hpp"
#include "surfaces/patch.hpp"

namespace bspc {

/// SplitMix64's step and mixing (Steele, Lea and Flood, 2014), as a hash of the state and one more number.
constexpr std::uint64_t mixed(std::uint64_t state, std::uint64_t more) {
    state += (more + 1) * 0x9E3779B97F4A7C15U;
    state = (state ^ state >> 30U) * 0xBF58476D1CE4E5B9U;
    state = (state ^ state >> 27U) * 0x94D049BB133111EBU;
    return state ^ state >> 31U;
}

/// A decl::Pattern with its image read.
struct Pattern {
    formats::GreyImage image;
    std::optional<decl::Noise> noise;
    std::uint64_t seed = 0;

    /// From 0 to 1, at a point measured from the middle of a terrain of this extent. Nothing if there is no pattern.
    [[nodiscard]] std::optional<double> at(const Vec2& point, const Vec2& extent) const;
};

}  // namespace bspc

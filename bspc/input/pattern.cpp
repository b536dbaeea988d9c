#include "input/landscape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace bspc {
namespace {

double blend(double from, double to, double share) {
    return from + (to - from) * share;
}

/// From -1 to 1: Perlin, "Improving Noise" (2002). It is written out here because a level must never change shape with
/// the version of a library.
double gradient_noise(double x, double y, std::uint64_t seed) {
    // Eight directions, none of them along the grid.
    constexpr double kLong = 0.9238795325112867 * std::numbers::sqrt2;
    constexpr double kShort = 0.3826834323650898 * std::numbers::sqrt2;
    static constexpr std::array kCosines{kLong, kShort, -kShort, -kLong, -kLong, -kShort, kShort, kLong};

    const double column = std::floor(x);
    const double row = std::floor(y);
    const auto corner = [&](double i, double j) {
        const auto bits = [](double whole) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(whole)); };
        const std::uint64_t direction = mixed(seed, (bits(i) << 32U) + bits(j)) >> 61U;
        return kCosines[direction] * (x - i) + kCosines[(direction + 6) % 8] * (y - j);
    };
    const auto fade = [](double t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    const double across = fade(x - column);
    return blend(blend(corner(column, row), corner(column + 1, row), across),
                 blend(corner(column, row + 1), corner(column + 1, row + 1), across), fade(y - row));
}

double fractal(const decl::Noise& noise, const Vec2& point, std::uint64_t seed) {
    double sum = 0;
    double total = 0;
    double strength = 1;
    double frequency = 1.0 / noise.wavelength;
    for (int octave = 0; octave < noise.octaves; ++octave) {
        // Each octave has a grid of its own, or all would be 0 at the same places.
        const std::uint64_t own = mixed(seed, octave);
        const double value = gradient_noise(point.x() * frequency + static_cast<double>(own & 0xFFU) / 256,
                                            point.y() * frequency + static_cast<double>(own >> 56U) / 256, own);
        const double ridge = 1 - std::abs(value);
        sum += strength * (noise.kind == decl::Noise::Kind::ridged ? ridge * ridge : (value + 1) / 2);
        total += strength;
        strength *= noise.gain;
        frequency *= noise.lacunarity;
    }
    return std::clamp(sum / total, 0.0, 1.0);
}

/// `share` is from 0 to 1 across the image and down it, between the middles of its outermost pixels.
double sample(const formats::GreyImage& image, const Vec2& share) {
    const Vec2 at = share.cwiseMax(0).cwiseMin(1).cwiseProduct(Vec2(image.width - 1, image.height - 1));
    const auto column = static_cast<std::size_t>(at.x());
    const auto row = static_cast<std::size_t>(at.y());
    const auto along_row = [&](std::size_t y) {
        const auto pixels = std::span(image.levels).subspan(std::min<std::size_t>(y, image.height - 1) * image.width);
        return blend(pixels[column], pixels[std::min<std::size_t>(column + 1, image.width - 1)],
                     at.x() - std::floor(at.x()));
    };
    return blend(along_row(row), along_row(row + 1), at.y() - std::floor(at.y())) / 65535;
}

}  // namespace

std::optional<double> Pattern::at(const Vec2& point, const Vec2& extent) const {
    if (noise) {
        return fractal(*noise, point, seed);
    }
    if (!image.levels.empty()) {
        return sample(image, {0.5 + point.x() / extent.x(), 0.5 - point.y() / extent.y()});
    }
    return std::nullopt;
}

}  // namespace bspc

// Exponentials, logarithms and roots, by Taylor series on a small range.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "arithmetic.hpp"
#include "decl/maths.hpp"

namespace maths {
namespace {

/// The high part has 40 bits, so its product with any exponent is exact.
constexpr Wide kLogOfTwo{0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41};
constexpr int kExponentBias = 1023;
constexpr int kFractionBits = 52;

/// For an exponent from -1022 to 1023.
double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + kExponentBias) << kFractionBits);
}

/// A number as `near_one * 2^exponent`, where `near_one` is within a factor of the root of 2 of 1.
struct Scaled {
    double near_one = 1;
    int exponent = 0;
};

/// For a finite number above 0.
Scaled scaled(double x) {
    const int lift = x < std::numeric_limits<double>::min() ? 64 : 0;
    const auto bits = std::bit_cast<std::int64_t>(x * power_of_two(lift));
    const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> kFractionBits;
    return {std::bit_cast<double>(bits - (exponent << kFractionBits)), static_cast<int>(exponent) - lift};
}

/// Twice the inverse hyperbolic tangent of (x - 1) / (x + 1).
Wide log_near_one(double x) {
    constexpr auto kTerms = inverse_odd_numbers<10>();
    const Wide divisor = exact_sum(x, 1);
    const double ratio = (x - 1) / divisor.high;
    const Wide back = exact_product(ratio, divisor.high);
    const double ratio_error = (((x - 1) - back.high) - back.low - ratio * divisor.low) / divisor.high;
    const double square = ratio * ratio;
    return {2 * ratio, 2 * (ratio_error * (1 + square) + ratio * square * polynomial(kTerms, square))};
}

/// For a finite number above 0.
Wide wide_log(double x) {
    const auto [near_one, exponent] = scaled(x);
    const Wide part = log_near_one(near_one);
    const Wide sum = exact_sum(exponent * kLogOfTwo.high, part.high);
    return exact_sum(sum.high, sum.low + exponent * kLogOfTwo.low + part.low);
}

/// The logarithm, in any base, of what is not a finite number above 0.
double extreme_log(double x) {
    if (x == 0) {
        return -kInfinity;
    }
    return x > 0 ? kInfinity : kNotANumber;
}

/// e^x * 2^exponent, for an x of at most half the logarithm of 2 either way.
double scaled_exp(const Wide& x, int exponent) {
    constexpr auto kTerms = inverse_factorials<12>(2, 1);
    const Wide start = exact_sum(1, x.high);
    const double near_one =
        start.high + (start.low + x.low * start.high + x.high * x.high * polynomial(kTerms, x.high));
    // In two steps, so that the result may overflow or be subnormal.
    return near_one * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

double wide_exp(const Wide& x) {
    constexpr double kBeyondRange = 750;
    if (std::abs(x.high) > kBeyondRange) {
        return x.high > 0 ? kInfinity : 0;
    }
    const double exponent = nearest_whole(x.high * std::numbers::log2e);
    return scaled_exp(exact_sum(x.high - exponent * kLogOfTwo.high, x.low - exponent * kLogOfTwo.low),
                      static_cast<int>(exponent));
}

/// For a base that is not negative, and an exponent that is not 0.
double power_of_size(double base, double exponent) {
    if (base == 1) {
        return 1;
    }
    if (base == 0 || base == kInfinity || std::abs(exponent) > 0x1p64) {
        return (base > 1) == (exponent > 0) ? kInfinity : 0;
    }
    const Wide logarithm = wide_log(base);
    const Wide product = exact_product(logarithm.high, exponent);
    return wide_exp({product.high, product.low + logarithm.low * exponent});
}

}  // namespace

double exp(double x) {
    return std::isnan(x) ? kNotANumber : wide_exp({x, 0});
}

double exp2(double x) {
    if (std::isnan(x)) {
        return kNotANumber;
    }
    constexpr double kBeyondRange = 1100;
    const double bounded = std::clamp(x, -kBeyondRange, kBeyondRange);
    const double whole = nearest_whole(bounded);
    const Wide product = exact_product(bounded - whole, kLogOfTwo.high);
    return scaled_exp(exact_sum(product.high, product.low + (bounded - whole) * kLogOfTwo.low),
                      static_cast<int>(whole));
}

double log(double x) {
    return x > 0 && x < kInfinity ? wide_log(x).high : extreme_log(x);
}

double log2(double x) {
    if (x > 0 && x < kInfinity) {
        const auto [near_one, exponent] = scaled(x);
        const Wide part = log_near_one(near_one);
        return exponent + (part.high + part.low) * std::numbers::log2e;
    }
    return extreme_log(x);
}

double pow(double base, double exponent) {
    if (base == 1 || exponent == 0) {
        return 1;
    }
    if (std::isnan(base) || std::isnan(exponent)) {
        return kNotANumber;
    }
    if (!std::signbit(base)) {
        return exponent == 1 ? base : power_of_size(base, exponent);
    }
    const bool is_whole = std::floor(exponent) == exponent;
    if (!is_whole && base < 0 && base > -kInfinity) {
        return kNotANumber;
    }
    const bool is_odd = is_whole && std::floor(exponent / 2) != exponent / 2;
    return (is_odd ? -1 : 1) * power_of_size(-base, exponent);
}

double cbrt(double x) {
    if (x == 0 || !std::isfinite(x)) {
        return std::isnan(x) ? kNotANumber : x;
    }
    const Wide logarithm = wide_log(std::abs(x));
    const double third = logarithm.high / 3;
    const Wide back = exact_product(third, 3);
    return std::copysign(wide_exp({third, ((logarithm.high - back.high) - back.low + logarithm.low) / 3}), x);
}

double hypot(double x, double y, double z) {
    const double square = x * x + y * y + z * z;
    if (square > 0x1p-900 && square < kInfinity) {
        return std::sqrt(square);
    }
    if (std::isnan(square)) {
        return std::isinf(x) || std::isinf(y) || std::isinf(z) ? kInfinity : kNotANumber;
    }
    // The squares overflowed or underflowed.
    const double scale = square > 1 ? 0x1p-600 : 0x1p600;
    const auto scaled_square = [&](double value) { return (value * scale) * (value * scale); };
    return std::sqrt(scaled_square(x) + scaled_square(y) + scaled_square(z)) / scale;
}

}  // namespace maths

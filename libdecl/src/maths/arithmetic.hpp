#pragma once

// Sums and products that keep their rounding errors, after Dekker, "A floating-point technique for extending the
// available precision" (1971), and the power series of the elementary functions. No multiply may be fused with an add.

#include <array>
#include <cstddef>
#include <limits>

namespace maths {

static_assert(std::numeric_limits<double>::is_iec559);

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// The processors disagree on the sign of a NaN that they make.
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

/// The number `high + low`, where `low` is the far smaller part.
struct Wide {
    double high = 0;
    double low = 0;
};

constexpr Wide exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Both must be below 2^995 in size.
constexpr Wide exact_product(double a, double b) {
    const auto halves = [](double value) {
        const double spread = value * (0x1p27 + 1);
        const double high = spread - (spread - value);
        return Wide{high, value - high};
    };
    const Wide x = halves(a);
    const Wide y = halves(b);
    const double product = a * b;
    return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

/// For a value below 2^51 in size. Unlike std::nearbyint, this is never a call.
constexpr double nearest_whole(double value) {
    constexpr double kNoFraction = 0x1.8p52;
    return (value + kNoFraction) - kNoFraction;
}

/// 1/first!, 1/(first + step)!, and so on.
template <std::size_t Count>
consteval std::array<double, Count> inverse_factorials(int first, int step) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int reached = 1;
    int wanted = first;
    for (double& term : terms) {
        while (reached < wanted) {
            factorial *= ++reached;
        }
        term = 1 / factorial;
        wanted += step;
    }
    return terms;
}

/// 1/3, 1/5, 1/7, and so on.
template <std::size_t Count>
consteval std::array<double, Count> inverse_odd_numbers() {
    std::array<double, Count> terms{};
    double odd = 3;
    for (double& term : terms) {
        term = 1 / odd;
        odd += 2;
    }
    return terms;
}

/// terms[0] + terms[1] * x + terms[2] * x^2 + ... The even and the odd powers are summed side by side, for speed.
template <std::size_t Count>
constexpr double polynomial(const std::array<double, Count>& terms, double x) {
    static_assert(Count % 2 == 0);
    const double square = x * x;
    double even = terms[Count - 2];
    double odd = terms[Count - 1];
    for (std::size_t i = Count - 2; i > 0; i -= 2) {
        even = even * square + terms[i - 2];
        odd = odd * square + terms[i - 1];
    }
    return even + odd * x;
}

}  // namespace maths

// Sines and arc tangents, by Taylor series on a small range.

#include <cmath>
#include <cstdint>

#include "arithmetic.hpp"
#include "decl/maths.hpp"

namespace maths {
namespace {

constexpr Wide kRightAngle{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/// An angle as whole right angles, and a rest of at most half a right angle either way.
struct Quartered {
    std::uint32_t quarters = 0;
    Wide rest;
};

/// Cody and Waite's reduction. The first two parts of the right angle have 33 bits, so their multiples are exact.
Quartered quartered(double radians) {
    constexpr std::array kParts{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
    if (std::abs(radians) > 0x1p20) {
        radians = std::fmod(radians, 4 * kRightAngle.high);
    }
    const double quarters = nearest_whole(radians * (1 / kRightAngle.high));
    const Wide rest = exact_sum(radians - quarters * kParts[0], -quarters * kParts[1]);
    return {static_cast<std::uint32_t>(static_cast<std::int32_t>(quarters)),
            exact_sum(rest.high, rest.low - quarters * kParts[2])};
}

double small_sine(const Wide& angle) {
    constexpr auto kTerms = inverse_factorials<8>(3, 2);
    const double square = angle.high * angle.high;
    return angle.high + (angle.low * (1 - square / 2) - angle.high * square * polynomial(kTerms, -square));
}

double small_cosine(const Wide& angle) {
    constexpr auto kTerms = inverse_factorials<8>(4, 2);
    const double square = angle.high * angle.high;
    const Wide start = exact_sum(1, -square / 2);
    return start.high + (start.low + (square * square * polynomial(kTerms, -square) - angle.high * angle.low));
}

double sine_of(std::uint32_t quarters, const Wide& rest) {
    const double size = quarters % 2 == 0 ? small_sine(rest) : small_cosine(rest);
    return quarters % 4 < 2 ? size : -size;
}

/// For a tangent from 0 to 1: the angle of the nearest eighth, and the series for the angle between the two.
Wide small_arc_tangent(double tangent) {
    static constexpr std::array<Wide, 9> kOfEighths{{{0, 0},
                                                     {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                                     {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                     {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                                     {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                     {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                                     {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                     {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                                     {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};
    constexpr auto kTerms = inverse_odd_numbers<6>();
    const double eighths = nearest_whole(8 * tangent);
    const double between = (tangent - eighths / 8) / (1 + tangent * (eighths / 8));
    const double square = between * between;
    const Wide& known = kOfEighths[static_cast<std::size_t>(eighths)];
    return {known.high, between + (known.low - between * square * polynomial(kTerms, -square))};
}

}  // namespace

double sin(double radians) {
    if (radians == 0 || !std::isfinite(radians)) {
        return radians == 0 ? radians : kNotANumber;
    }
    const Quartered angle = quartered(radians);
    return sine_of(angle.quarters, angle.rest);
}

double cos(double radians) {
    if (!std::isfinite(radians)) {
        return kNotANumber;
    }
    const Quartered angle = quartered(radians);
    return sine_of(angle.quarters + 1, angle.rest);
}

double tan(double radians) {
    return std::isfinite(radians) ? sin(radians) / cos(radians) : kNotANumber;
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return kNotANumber;
    }
    const double up = std::abs(y);
    const double across = std::abs(x);
    const bool is_steep = up > across;
    double tangent = up == 0 ? 0 : 1;
    if (up != across) {
        tangent = is_steep ? across / up : up / across;
    }
    const Wide small = small_arc_tangent(tangent);
    // The small angle is measured from the nearest half axis, forward or back.
    const double from_level = std::signbit(x) ? 2 : 0;
    const double quarters = is_steep ? 1 : from_level;
    const double sense = is_steep == std::signbit(x) ? 1 : -1;
    const Wide sum = exact_sum(quarters * kRightAngle.high, sense * small.high);
    return std::copysign(sum.high + (sum.low + quarters * kRightAngle.low + sense * small.low), y);
}

double atan(double tangent) {
    return atan2(tangent, 1.0);
}

double asin(double sine) {
    return atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double acos(double cosine) {
    return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

}  // namespace maths

#include "decl/maths.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

/// A function of two numbers, of which it may use only the first; the C library's, with more precision; and where to
/// try them.
struct Function {
    const char* name;
    double (*ours)(double, double);
    long double (*reference)(long double, long double);
    double low;
    double high;
};

#define BSPC_OF_ONE(name) \
    #name, [](double x, double) { return maths::name(x); }, [](long double x, long double) { return std::name(x); }
#define BSPC_OF_TWO(name)                                        \
    #name, [](double x, double y) { return maths::name(x, y); }, \
        [](long double x, long double y) { return std::name(x, y); }

std::vector<Function> functions() {
    return {{BSPC_OF_ONE(sin), -50, 50},      {BSPC_OF_ONE(cos), -50, 50},   {BSPC_OF_ONE(tan), -7, 7},
            {BSPC_OF_ONE(asin), -1, 1},       {BSPC_OF_ONE(acos), -1, 1},    {BSPC_OF_ONE(atan), -9, 9},
            {BSPC_OF_TWO(atan2), -1, 1},      {BSPC_OF_ONE(exp), -700, 700}, {BSPC_OF_ONE(exp2), -1070, 1020},
            {BSPC_OF_ONE(log), 0, 3},         {BSPC_OF_ONE(log2), 0, 3},     {BSPC_OF_TWO(pow), 0, 32},
            {BSPC_OF_ONE(cbrt), -1000, 1000}, {BSPC_OF_TWO(hypot), -9, 9}};
}

#undef BSPC_OF_ONE
#undef BSPC_OF_TWO

template <class Use>
void sample(const Function& function, const Use& use) {
    std::mt19937_64 random(1);
    const auto draw = [&] {
        return function.low + (function.high - function.low) * (static_cast<double>(random() >> 11U) * 0x1p-53);
    };
    for (int i = 0; i < 2000; ++i) {
        const double x = draw();
        use(x, draw());
    }
}

double units_apart(double found, long double exact) {
    const double size = std::abs(static_cast<double>(exact));
    return static_cast<double>(std::abs(found - exact) / (std::nextafter(size, kEndless) - size));
}

TEST(Maths, IsWithinThreeUnitsInTheLastPlace) {
    for (const Function& function : functions()) {
        double worst = 0;
        sample(function, [&](double x, double y) {
            worst = std::max(units_apart(function.ours(x, y), function.reference(x, y)), worst);
        });
        EXPECT_LE(worst, 3) << function.name;
    }
}

TEST(Maths, GivesTheSameBitsOnEverySystem) {
    std::uint64_t hash = 0;
    for (const Function& function : functions()) {
        sample(function, [&](double x, double y) {
            hash = std::rotl(hash, 5) * 0x100000001B3 + std::bit_cast<std::uint64_t>(function.ours(x, y));
        });
    }
    EXPECT_EQ(hash, 28530039452405505U);
}

void expect_as_the_c_library(const Function& function, double x, double y) {
    SCOPED_TRACE(testing::Message() << function.name << '(' << x << ", " << y << ')');
    const double found = function.ours(x, y);
    const auto expected = static_cast<double>(function.reference(x, y));
    if (std::isnan(expected)) {
        EXPECT_EQ(std::bit_cast<std::uint64_t>(found), 0x7FF8000000000000U);
        return;
    }
    EXPECT_DOUBLE_EQ(found, expected);
    EXPECT_EQ(std::signbit(found), std::signbit(expected));
}

TEST(Maths, TreatsZerosInfinitiesAndNanAsTheCLibraryDoes) {
    const std::array values{0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, kEndless, -kEndless, std::nan("")};
    for (const Function& function : functions()) {
        for (const double x : values) {
            for (const double y : values) {
                expect_as_the_c_library(function, x, y);
            }
        }
    }
}

TEST(Maths, IsExactWhereTheAnswerCanBe) {
    EXPECT_EQ(maths::pow(10.0, 22.0), 1e22);
    EXPECT_EQ(maths::pow(-3.0, 5.0), -243);
    EXPECT_EQ(maths::pow(81.0, 0.25), 3);
    EXPECT_EQ(maths::cbrt(-343.0), -7);
    EXPECT_EQ(maths::hypot(2.0, 3.0, 6.0), 7);
    EXPECT_EQ(maths::sin(std::numbers::pi / 2), 1);
    EXPECT_EQ(maths::atan2(5.0, 5.0), std::numbers::pi / 4);
    EXPECT_EQ(maths::acos(-1.0), std::numbers::pi);
    for (int exponent = -1074; exponent < 1024; ++exponent) {
        ASSERT_EQ(maths::exp2(exponent), std::ldexp(1.0, exponent));
        ASSERT_EQ(maths::log2(std::ldexp(1.0, exponent)), exponent);
    }
}

TEST(Maths, TakesTheLargestAndSmallestNumbers) {
    EXPECT_EQ(maths::hypot(0x3p1020, 0x4p1020), 0x5p1020);
    EXPECT_EQ(maths::hypot(0x3p-1074, 0x4p-1074), 0x5p-1074);
    EXPECT_EQ(maths::exp(710.0), kEndless);
    EXPECT_EQ(maths::exp(-746.0), 0);
    EXPECT_EQ(maths::pow(1.5, 1e300), kEndless);
    EXPECT_EQ(maths::pow(1.5, -1e18), 0);
    EXPECT_EQ(maths::sin(1e-310), 1e-310);
    EXPECT_NEAR(maths::sin(1e9), 0.5458434494486996, 1e-7);
    EXPECT_DOUBLE_EQ(maths::hypot(maths::sin(1e300), maths::cos(1e300)), 1);
}

}  // namespace

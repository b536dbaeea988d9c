#include "formats/bmap_baked_light.hpp"

#include <bit>

namespace bmap {
namespace {

constexpr int kMantissaBits = 9;
constexpr std::uint32_t kMantissaMask = (1U << kMantissaBits) - 1;
constexpr int kExponentBias = 15 + kMantissaBits;
constexpr float kBrightestLight = 65408;

float power_of_two(int exponent) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(exponent + 127) << 23);
}

}  // namespace

PackedLight pack_light(const Rgb& light) {
    Rgb clamped{};
    // Not a number gives 0.
    std::ranges::transform(light, clamped.begin(),
                           [](float channel) { return channel > 0 ? std::min(channel, kBrightestLight) : 0; });
    const float brightest = std::ranges::max(clamped);
    int exponent = std::max(static_cast<int>(std::bit_cast<std::uint32_t>(brightest) >> 23) - 127 + 16, 0);
    const auto mantissa = [&](float channel) {
        const float raised = channel * power_of_two(kExponentBias - exponent) + 0.5F;
        return static_cast<std::uint32_t>(raised);
    };
    exponent += mantissa(brightest) > kMantissaMask ? 1 : 0;
    return mantissa(clamped[0]) | mantissa(clamped[1]) << kMantissaBits | mantissa(clamped[2]) << 2 * kMantissaBits |
           static_cast<std::uint32_t>(exponent) << 3 * kMantissaBits;
}

Rgb unpack_light(PackedLight light) {
    const float scale = power_of_two(static_cast<int>(light >> 3 * kMantissaBits) - kExponentBias);
    const auto channel = [&](int i) { return static_cast<float>(light >> i * kMantissaBits & kMantissaMask) * scale; };
    return {channel(0), channel(1), channel(2)};
}

}  // namespace bmap

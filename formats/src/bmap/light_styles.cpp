#include "formats/bmap_baked_light.hpp"

namespace bmap {
namespace {

constexpr double kLettersInSecond = 10;

float value_of_pattern(std::string_view pattern, double seconds) {
    if (pattern.empty() || !std::isfinite(seconds)) {
        return 1;
    }
    const double step = std::fmod(std::abs(seconds) * kLettersInSecond, static_cast<double>(pattern.size()));
    const char letter = std::isfinite(step) ? pattern[static_cast<std::size_t>(step)] : 'm';
    return static_cast<float>(std::clamp(letter, 'a', 'z') - 'a') / ('m' - 'a');
}

/// `styled` are all those of one texel.
Rgb with_styles(const Map& map, PackedLight steady, std::span<const StyledTexel> styled,
                StyleBrightnesses brightnesses) {
    Rgb sum = unpack_light(steady);
    for (const StyledTexel& each : styled) {
        const float brightness = brightness_of_style(map, brightnesses, each.style);
        std::ranges::transform(sum, unpack_light(each.light), sum.begin(),
                               [&](float before, float light) { return before + brightness * light; });
    }
    return sum;
}

}  // namespace

float brightness_of_style(const Map& map, StyleBrightnesses brightnesses, std::uint32_t style) {
    if (style < brightnesses.size()) {
        return brightnesses[style];
    }
    return (map.baked_light.styles[style].flags & LightStyle::kStartsOff) != 0 ? 0 : 1;
}

std::vector<float> style_brightnesses(const Map& map, double seconds) {
    const std::vector<LightStyle>& styles = map.baked_light.styles;
    std::vector<float> brightnesses(styles.size());
    for (std::uint32_t style = 0; style < styles.size(); ++style) {
        brightnesses[style] =
            brightness_of_style(map, {}, style) * value_of_pattern(map.text(styles[style].pattern), seconds);
    }
    return brightnesses;
}

Rgb direct_light_of(const Map& map, std::uint32_t texel, StyleBrightnesses brightnesses) {
    const BakedLight& baked = map.baked_light;
    const auto [first, end] = std::ranges::equal_range(baked.styled_texels, texel, {}, &StyledTexel::texel);
    return with_styles(map, baked.direct[texel], {first, end}, brightnesses);
}

void add_styles(const Map& map, StyleBrightnesses brightnesses, std::span<PackedLight> direct) {
    const BakedLight& baked = map.baked_light;
    for (auto first = baked.styled_texels.begin(); first != baked.styled_texels.end();) {
        const std::uint32_t texel = first->texel;
        const auto end = std::find_if(first, baked.styled_texels.end(),
                                      [&](const StyledTexel& each) { return each.texel != texel; });
        direct[texel] = pack_light(with_styles(map, baked.direct[texel], {first, end}, brightnesses));
        first = end;
    }
}

}  // namespace bmap

#include "textures/built_in.hpp"

#include "textures/image_operations.hpp"

namespace bspc {
namespace textures {
namespace {

constexpr Rgba kWhite{255, 255, 255, 255};
constexpr Rgba kClear{0, 0, 0, 0};

Rgba intensity(float value) {
    const std::uint8_t byte = to_byte(255 * value);
    return {byte, byte, byte, byte};
}

Rgba white_with_alpha(float alpha) {
    return {255, 255, 255, to_byte(255 * alpha)};
}

float power(float base, int exponent) {
    float result = 1;
    for (; exponent > 0 && result > 1e-4F; --exponent) {
        result *= base;
    }
    return result;
}

bool is_border(float x, float y, float width, float height) {
    return x == 0 || y == 0 || x == width - 1 || y == height - 1;
}

/// Opacity by distance from the middle.
Rgba fog(float x, float y) {
    constexpr float kLeftAfterAStep = 0.982F;
    const float distance = std::sqrt((x - 64) * (x - 64) + (y - 64) * (y - 64)) / 63;
    return white_with_alpha(is_border(x, y, 128, 128) ? 1 : 1 - power(kLeftAfterAStep, to_byte(255 * distance)));
}

/// How much of a sight line is in fog, by the heights of its two ends above the fog's top.
Rgba fog_enter(float x, float y) {
    constexpr float kThinLayer = 8;
    constexpr float kWhollyFogged = 30;
    constexpr int kSamples = 32;
    float share = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const float depth = 32 - (x + (y - x) * (static_cast<float>(sample) + 0.5F) / kSamples);
        share += std::clamp(depth / kThinLayer, 0.0F, 1.0F) / kSamples;
    }
    const float deep = std::clamp((32 - std::min(x, y)) / kWhollyFogged, 0.0F, 1.0F);
    return white_with_alpha(share + (1 - share) * deep);
}

Rgba quadratic(float x, float /*y*/) {
    Rgba texel = intensity(power(1 - (std::abs(x - 15.5F) - 0.5F) / 16, 2));
    texel[3] = 255;
    return texel;
}

/// For a light: brightest in the middle, and fading smoothly to nothing at a circle.
Rgba round_spot(float x, float y) {
    const float squared_distance = ((x - 31.5F) * (x - 31.5F) + (y - 31.5F) * (y - 31.5F)) / (31.5F * 31.5F);
    return intensity(power(std::max(0.0F, 1 - squared_distance), 2));
}

struct Picture {
    std::string_view name;
    std::uint32_t width;
    std::uint32_t height;
    Rgba (*texel)(float x, float y);
};

constexpr std::array kPictures{
    Picture{"_white", 1, 1, [](float, float) { return kWhite; }},
    // There are no lightmaps, so a stage that multiplies by one changes nothing.
    Picture{"$lightmap", 1, 1, [](float, float) { return kWhite; }},
    Picture{"_black", 1, 1, [](float, float) { return kClear; }},
    Picture{"_flat", 1, 1, [](float, float) { return kFlatNormal; }},
    Picture{"_whiteCubeMap", 1, 1, [](float, float) { return kWhite; }},
    Picture{"_blackCubeMap", 1, 1, [](float, float) { return kClear; }},
    Picture{"_blackDiffuse", 1, 1, [](float, float) { return kClear; }},
    Picture{"_cyan", 1, 1, [](float, float) { return Rgba{0, 255, 255, 255}; }},
    Picture{"_redClay", 1, 1, [](float, float) { return Rgba{165, 42, 42, 255}; }},
    Picture{"_chromeSpec", 1, 1, [](float, float) { return Rgba{0, 255, 255, 128}; }},
    Picture{"_plasticSpec", 1, 1, [](float, float) { return Rgba{32, 0, 255, 128}; }},
    Picture{"_ambient", 1, 1, [](float, float) { return Rgba{127, 29, 227, 255}; }},
    Picture{"_default", 16, 16,
            [](float x, float y) { return is_border(x, y, 16, 16) ? kWhite : Rgba{32, 32, 32, 255}; }},
    Picture{"_ramp", 256, 1, [](float x, float) { return intensity(x / 255); }},
    Picture{"_alphaRamp", 256, 1, [](float x, float) { return white_with_alpha(x / 255); }},
    Picture{"_alphaNotch", 2, 1, [](float x, float) { return white_with_alpha(x); }},
    Picture{"_fog", 128, 128, fog},
    Picture{"_fogEnter", 64, 64, fog_enter},
    Picture{"_noFalloff", 64, 16, [](float x, float y) { return is_border(x, y, 64, 16) ? kClear : kWhite; }},
    Picture{"_quadratic", 32, 4, quadratic},
    Picture{"_round", 64, 64, round_spot},
    Picture{"_borderClamp", 32, 32, [](float x, float y) { return is_border(x, y, 32, 32) ? kClear : kWhite; }},
    Picture{"_specularTable", 256, 1,
            [](float x, float) { return intensity(power(std::max(0.0F, x * 4 / 255 - 3), 2)); }},
    Picture{"_specular2DTable", 256, 256, [](float x, float y) { return intensity(power(x / 255, to_byte(y))); }},
};

/// Light from above, which is `floor` from the horizon down and half of full brightness more at the zenith.
Rgba sky_light(const Direction& direction, int exponent, float floor) {
    Rgba texel = intensity(floor + power(std::max(0.0F, direction[2]), exponent) / 2);
    texel[3] = 255;
    return texel;
}

struct Cube {
    std::string_view name;
    Rgba (*texel)(const Direction& direction);
};

constexpr std::array kCubes{
    Cube{"_normalCubeMap", [](const Direction& direction) { return encode_normal(direction); }},
    Cube{"_ambientWorldDiffuseCubeMap", [](const Direction& direction) { return sky_light(direction, 1, 0.5F); }},
    Cube{"_ambientWorldSpecularCubeMap", [](const Direction& direction) { return sky_light(direction, 4, 0); }},
};

const Cube* find_cube(std::string_view name) {
    const auto* cube = std::ranges::find(kCubes, name, &Cube::name);
    return cube != kCubes.end() ? cube : nullptr;
}

const Picture* find_picture(std::string_view name) {
    const auto* picture = std::ranges::find(kPictures, name, &Picture::name);
    return picture != kPictures.end() ? picture : nullptr;
}

}  // namespace

Faces built_in_image(std::string_view name, const decl::Dialect& dialect) {
    if (const Cube* cube = find_cube(name)) {
        return paint_cube(32, cube->texel);
    }
    // Doom 3 makes both of its ramps alike.
    if (name == "_alphaRamp" && dialect.id == decl::DialectId::doom3) {
        name = "_ramp";
    }
    // XreaL's has no dark border.
    const bool is_plain = name == "_noFalloff" && dialect.syntax == decl::Syntax::id_tech3;
    const Picture* picture = find_picture(is_plain ? "_white" : name);
    if (picture == nullptr) {
        return {{1, 1, {kClear}}};
    }
    return {paint(picture->width, picture->height, [&](std::uint32_t x, std::uint32_t y) {
        return picture->texel(static_cast<float>(x), static_cast<float>(y));
    })};
}

Image placeholder_image(TextureUse use) {
    switch (use) {
        case TextureUse::normal:
            return {1, 1, {kFlatNormal}};
        case TextureUse::specular:
            return {1, 1, {{0, 0, 0, 255}}};
        case TextureUse::data:
            return {1, 1, {kWhite}};
        default:
            return paint(32, 32, [](std::uint32_t x, std::uint32_t y) {
                return (x / 8 + y / 8) % 2 == 0 ? Rgba{198, 65, 198, 255} : Rgba{66, 65, 66, 255};
            });
    }
}

}  // namespace textures

bool is_made_at_run_time(const decl::Image& image) {
    return image.function == decl::ImageFunction::built_in && textures::find_cube(image.path) == nullptr &&
           textures::find_picture(image.path) == nullptr;
}

}  // namespace bspc

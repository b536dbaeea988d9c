#include "textures/image_operations.hpp"

namespace bspc::textures {
namespace {

using decl::ImageFunction;

std::uint8_t grey(const Rgba& texel) {
    return static_cast<std::uint8_t>((texel[0] + texel[1] + texel[2]) / 3);
}

std::uint8_t inverse(std::uint8_t value) {
    return static_cast<std::uint8_t>(255 - value);
}

/// The mean normal of the two triangles between a texel and its neighbours to the right and below, which wrap.
Image normals_from_heights(const Image& heights, float scale) {
    // Any steeper is a wall already, and its square could overflow.
    constexpr float kSteepest = 1e6F;
    const float rise = std::clamp(scale / 256, -kSteepest, kSteepest);
    return paint(heights.width, heights.height, [&](std::uint32_t x, std::uint32_t y) {
        const auto height = [&](std::uint32_t right, std::uint32_t down) {
            const Rgba& texel = heights.at((x + right) % heights.width, (y + down) % heights.height);
            return rise * static_cast<float>(grey(texel));
        };
        const float here = height(0, 0);
        const float below = height(0, 1);
        const Direction upper = normalized({here - height(1, 0), here - below, 1});
        const Direction lower = normalized({below - height(1, 1), here - below, 1});
        return encode_normal({upper[0] + lower[0], upper[1] + lower[1], upper[2] + lower[2]});
    });
}

Image smoothed_normals(const Image& normals) {
    return paint(normals.width, normals.height, [&](std::uint32_t x, std::uint32_t y) {
        Direction sum{};
        for (std::uint32_t i = 0; i < 9; ++i) {
            const Direction normal = decode_normal(normals.at((x + normals.width + i % 3 - 1) % normals.width,
                                                              (y + normals.height + i / 3 - 1) % normals.height));
            sum = {sum[0] + normal[0], sum[1] + normal[1], sum[2] + normal[2]};
        }
        return encode_normal(sum, normals.at(x, y)[3]);
    });
}

/// Tilts the first by the second's slope. A first that is too short is made up to length along Z.
Rgba added_normals(const Rgba& first, const Rgba& second) {
    const Direction base = decode_normal(first);
    const Direction detail = decode_normal(second);
    const float z =
        dot(base, base) < 1 ? std::sqrt(std::max(0.0F, 1 - base[0] * base[0] - base[1] * base[1])) : base[2];
    return encode_normal({base[0] + detail[0], base[1] + detail[1], z});
}

/// The functions in which a texel depends only on the inputs' texels at its own place.
Rgba combine(ImageFunction function, const std::array<Rgba, 3>& texels, std::span<const float> numbers) {
    const Rgba& a = texels[0];
    const Rgba& b = texels[1];
    const auto each_channel = [](const auto& value) {
        return Rgba{to_byte(value(0)), to_byte(value(1)), to_byte(value(2)), to_byte(value(3))};
    };
    switch (function) {
        case ImageFunction::add_normals:
            return added_normals(a, b);
        case ImageFunction::add:
            return each_channel([&](std::size_t i) { return static_cast<float>(a[i] + b[i]); });
        case ImageFunction::scale:
            return each_channel([&](std::size_t i) { return static_cast<float>(a[i]) * numbers[i]; });
        case ImageFunction::invert_alpha:
            return {a[0], a[1], a[2], inverse(a[3])};
        case ImageFunction::invert_color:
            return {inverse(a[0]), inverse(a[1]), inverse(a[2]), a[3]};
        case ImageFunction::invert_green:
            return {a[0], inverse(a[1]), a[2], a[3]};
        case ImageFunction::make_intensity:
            return {a[0], a[0], a[0], a[0]};
        case ImageFunction::make_alpha:
            return {255, 255, 255, grey(a)};
        case ImageFunction::combine_rgba:
            return {a[0], b[0], texels[2][0], 255};
        case ImageFunction::displace_map:
            return {a[0], a[1], a[2], grey(b)};
        default:
            // The layouts have done their work when the files are read.
            return a;
    }
}

}  // namespace

Faces apply_function(ImageFunction function, std::vector<Faces> inputs, std::span<const float> numbers) {
    if (function == ImageFunction::bake_ambient_diffuse || function == ImageFunction::bake_ambient_specular) {
        // The exponents are those of The Dark Mod's diffuse and specular terms.
        return blur_cube(inputs[0], function == ImageFunction::bake_ambient_diffuse ? 1 : 4, numbers[0]);
    }
    for (std::size_t face = 0; face < inputs[0].size(); ++face) {
        Image& image = inputs[0][face];
        if (function == ImageFunction::heightmap) {
            image = normals_from_heights(image, numbers[0]);
        } else if (function == ImageFunction::smooth_normals) {
            image = smoothed_normals(image);
        } else {
            image = paint(image.width, image.height, [&](std::uint32_t x, std::uint32_t y) {
                std::array<Rgba, 3> texels{};
                for (std::size_t input = 0; input < std::min(inputs.size(), texels.size()); ++input) {
                    texels[input] = stretched(inputs[input][face], x, y, image.width, image.height);
                }
                return combine(function, texels, numbers);
            });
        }
    }
    return std::move(inputs[0]);
}

}  // namespace bspc::textures

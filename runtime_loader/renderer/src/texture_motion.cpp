#include "texture_motion.hpp"

#include <algorithm>
#include <cmath>

#include "properties.hpp"

namespace renderer {

Transform transform_of(decl::TextureTransform::Kind kind, double s, double t) {
    const auto about_middle = [](double a, double b, double c, double d) {
        return Transform{a, b, c, d, (1 - a - c) / 2, (1 - b - d) / 2};
    };
    switch (kind) {
        using enum decl::TextureTransform::Kind;
        case translate:
            return {1, 0, 0, 1, s, t};
        case scale:
            return {s, 0, 0, t, 0, 0};
        case center_scale:
            return about_middle(s, 0, 0, t);
        case shear:
            return about_middle(1, t, s, 1);
        case rotate:
            break;
    }
    const double angle = kTurn * phase_of(s);
    return about_middle(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
}

Transform product_of(std::span<const Transform> transforms) {
    Transform a = kNoTransform;
    for (const Transform& b : transforms) {
        Transform result{0, 0, 0, 0, a[4], a[5]};
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] += a[i % 2] * b[i - i % 2] + a[2 + i % 2] * b[i - i % 2 + 1];
        }
        a = result;
    }
    return a;
}

std::array<float, 6> narrowed(Transform transform, decl::Wrap wrap) {
    if (wrap == decl::Wrap::repeat) {
        transform[4] = phase_of(transform[4]);
        transform[5] = phase_of(transform[5]);
    }
    std::array<float, 6> floats{};
    std::ranges::transform(transform, floats.begin(), [](double value) { return static_cast<float>(value); });
    return floats;
}

float phase_of(double turns) {
    return static_cast<float>(turns - std::floor(turns));
}

Ripple ripple_of(const bmap::Map& map, const bmap::Stage& stage, std::span<const Transform> transforms, double time) {
    if (has_property(map, stage.properties, "warp")) {
        // 8 of a liquid's 64 texels.
        constexpr float kSway = 0.125F;
        return {{kSway, 0, 0, kSway}, kTurn * phase_of(time / kTurn), 1};
    }
    const bmap::Property* turb = find_property(map, stage.properties, "turb");
    if (turb == nullptr) {
        return {};
    }
    const auto number = [&](std::size_t argument) { return number_of(map, *turb, argument); };
    const auto earlier = static_cast<std::size_t>(std::clamp(number(4), 0.0F, static_cast<float>(transforms.size())));
    const auto later = narrowed(product_of(transforms.first(transforms.size() - earlier)), stage.wrap);
    const float amplitude = number(1);
    return {{amplitude * later[0], amplitude * later[1], amplitude * later[2], amplitude * later[3]},
            kTurn * phase_of(number(2) + time * number(3))};
}

}  // namespace renderer

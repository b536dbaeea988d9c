#include "lighting/baking/source_shapes.hpp"

#include <algorithm>
#include <numbers>

#include "decl/maths.hpp"

namespace bspc::baking {
namespace {

/// Bilinear, and clamped at the edges.
Color color_at(const formats::Image& image, float s, float t) {
    const float x = std::clamp(s * static_cast<float>(image.width) - 0.5F, 0.0F, static_cast<float>(image.width - 1));
    const float y = std::clamp(t * static_cast<float>(image.height) - 0.5F, 0.0F, static_cast<float>(image.height - 1));
    const auto column = static_cast<std::uint32_t>(x);
    const auto row = static_cast<std::uint32_t>(y);
    const auto texel = [&](std::uint32_t right, std::uint32_t down) {
        const formats::Rgba& pixel =
            image.at(std::min(column + right, image.width - 1), std::min(row + down, image.height - 1));
        return Color(pixel[0], pixel[1], pixel[2]);
    };
    const float across = x - static_cast<float>(column);
    const float down = y - static_cast<float>(row);
    return ((texel(0, 0) * (1 - across) + texel(1, 0) * across) * (1 - down) +
            (texel(0, 1) * (1 - across) + texel(1, 1) * across) * down) /
           255;
}

}  // namespace

float value_of(const Falloff& falloff, float distance) {
    const float x = (std::max(distance, falloff.nearest) + falloff.offset) / falloff.scale;
    switch (falloff.kind) {
        case Falloff::Kind::linear:
            return std::max(1 - x, 0.0F);
        case Falloff::Kind::inverse:
            return 1 / x;
        case Falloff::Kind::inverse_square:
            return 1 / (x * x);
        case Falloff::Kind::constant:
            break;
    }
    return 1;
}

float reach_of(const Lamp& lamp, float faintest) {
    const float ratio = lamp.color.abs().maxCoeff() / faintest;
    const std::array xs{1.0F, ratio, std::sqrt(ratio), kEndless};
    return std::min(xs[static_cast<std::size_t>(lamp.falloff.kind)] * lamp.falloff.scale - lamp.falloff.offset,
                    kEndless);
}

float share_within(const Cone& cone, const Vec3f& away, float distance) {
    const float cosine = cone.axis.dot(away);
    if (cosine <= cone.outer) {
        return 0;
    }
    if (cone.soft_edge > 0) {
        const auto sine = [](float of) { return std::sqrt(std::max(1 - of * of, 0.0F)); };
        const float inside = distance * (cosine * sine(cone.outer) / cone.outer - sine(cosine));
        return std::clamp(inside / cone.soft_edge, 0.0F, 1.0F);
    }
    return cosine < cone.inner ? (cosine - cone.outer) / (cone.inner - cone.outer) : 1;
}

std::pair<Vec3f, Vec3f> form_vector(const std::array<Vec3f, 3>& corners, const Vec3f& eye, const Vec3f& normal) {
    std::array<Vec3f, 4> ways;
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3f from = corners[i] - eye;
        const Vec3f to = corners[(i + 1) % 3] - eye;
        const float before = from.dot(normal);
        const float after = to.dot(normal);
        if (before > 0) {
            ways[count++] = from;
        }
        if ((before > 0) != (after > 0)) {
            ways[count++] = from + (to - from) * (before / (before - after));
        }
    }
    Vec3f sum = Vec3f::Zero();
    Vec3f middle = eye;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3f& next = ways[(i + 1) % count];
        const Vec3f across = next.cross(ways[i]);
        const float length = std::max(across.norm(), 1e-12F);
        sum += across * (maths::atan2(length, next.dot(ways[i])) / length);
        middle += ways[i] / static_cast<float>(count);
    }
    return {sum / (2 * std::numbers::pi_v<float>), middle};
}

Color pattern_at(const VolumeLight& light, const Vec3f& position) {
    const Eigen::Vector4f point = light.to_light * position.homogeneous();
    const Vec3f at(point.x() / point.w(), point.y() / point.w(), point.z());
    const bool is_within = point.w() > 0 && (at.array() >= 0).all() && (at.array() <= 1).all();
    if (!is_within) {
        return Color::Zero();
    }
    const Vec3f offset = 2 * at - Vec3f::Ones();
    const auto soft = [](float squared) { return Color::Constant(std::max(1 - squared, 0.0F)).square(); };
    return (light.image.pixels.empty() ? Color(soft(offset.head<2>().squaredNorm()))
                                       : color_at(light.image, at.x(), at.y())) *
           (light.falloff.pixels.empty() ? Color(soft(offset.z() * offset.z()))
                                         : color_at(light.falloff, at.z(), 0.5F));
}

float way_out_of(const VolumeLight& light, const Vec3f& position, const Vec3f& direction) {
    const Vec3f at = (light.to_light * position.homogeneous()).head<3>();
    const Vec3f rate = light.to_light.topLeftCorner<3, 3>() * direction;
    float length = kEndless;
    for (int axis = 0; axis < 3; ++axis) {
        length = rate[axis] != 0 ? std::min(length, ((rate[axis] > 0 ? 1.0F : 0.0F) - at[axis]) / rate[axis]) : length;
    }
    return length;
}

}  // namespace bspc::baking

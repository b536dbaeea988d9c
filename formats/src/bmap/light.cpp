#include <algorithm>
#include <cmath>

#include "formats/bmap_light.hpp"

namespace bmap {
namespace {

/// In units. A smaller light is widened to this, since its coordinates are divided by its size.
constexpr double kLeastRadius = 1.0 / 1024;

/// In units: further than anything in a map is from anything else.
constexpr double kEndless = 1 << 20;

template <class A, class B>
double dot(const A& a, const B& b) {
    return double{a[0]} * b[0] + double{a[1]} * b[1] + double{a[2]} * b[2];
}

template <class A, class B>
Point cross(const A& a, const B& b) {
    const auto term = [&](std::size_t i, std::size_t j) { return double{a[i]} * b[j] - double{a[j]} * b[i]; };
    return {term(1, 2), term(2, 0), term(0, 1)};
}

Plane minus(const Plane& a, const Plane& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
}

/// A volume in the light's own space.
struct LocalVolume {
    std::array<Plane, 4> coordinates{{{}, {}, {0, 0, 0, 1}, {0, 0, 0, -1}}};
    std::array<Vector, 2> bounds{};
};

LocalVolume box_shape(const Light& light) {
    LocalVolume shape;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double radius = std::clamp<double>(std::abs(light.radius[axis]), kLeastRadius, kEndless);
        Plane& coordinate = shape.coordinates[axis == 2 ? 3 : axis];
        coordinate[axis] = 0.5 / radius;
        coordinate[3] = 0.5;
        shape.bounds[0][axis] = static_cast<float>(-radius);
        shape.bounds[1][axis] = static_cast<float>(radius);
    }
    return shape;
}

/// Holds the apex, and each edge of the pyramid as far as that lies between the planes of the falloff.
std::array<Vector, 2> pyramid_bounds(const std::array<Plane, 4>& coordinates) {
    const auto& [s, t, q, falloff] = coordinates;
    std::array<Vector, 2> bounds{};
    for (const Plane& across : {s, minus(q, s)}) {
        for (const Plane& down : {t, minus(q, t)}) {
            const Point edge = cross(across, down);
            const double unit = std::copysign(1 / std::sqrt(dot(edge, edge)), dot(edge, q));
            const double rate = dot(edge, falloff) * unit;
            if (rate <= 0) {
                constexpr auto kFar = static_cast<float>(kEndless);
                return {{{-kFar, -kFar, -kFar}, {kFar, kFar, kFar}}};
            }
            for (std::size_t i = 0; i < 3; ++i) {
                const auto end =
                    static_cast<float>(edge[i] * unit * std::clamp((1 - falloff[3]) / rate, 0.0, kEndless));
                bounds[0][i] = std::min(bounds[0][i], end);
                bounds[1][i] = std::max(bounds[1][i], end);
            }
        }
    }
    return bounds;
}

LocalVolume pyramid_shape(const Light& light) {
    const Point normal = cross(light.up, light.right);
    const double depth = dot(normal, light.target);
    Point run{};
    std::ranges::transform(light.end, light.start, run.begin(), std::minus<double>{});
    const double squared_run = dot(run, run);
    if (depth == 0 || squared_run == 0) {
        return {};
    }
    // q is 1 in the plane of the target, which is in the middle of the image.
    const Plane q{normal[0] / depth, normal[1] / depth, normal[2] / depth, 0};
    const auto along = [&](const Vector& half_side, double sign) {
        const double scale = sign / (2 * dot(half_side, half_side));
        const double shift = 0.5 - scale * dot(half_side, light.target);
        const auto term = [&](std::size_t i) { return scale * half_side[i] + shift * q[i]; };
        return Plane{term(0), term(1), term(2), 0};
    };
    LocalVolume shape{{along(light.right, 1), along(light.up, -1), q,
                       Plane{run[0] / squared_run, run[1] / squared_run, run[2] / squared_run,
                             -dot(run, light.start) / squared_run}}};
    shape.bounds = pyramid_bounds(shape.coordinates);
    return shape;
}

template <class Local>
Point turned(const Local& local, const Placement& placement) {
    const auto& [x, y, z] = placement.axes;
    const auto term = [&](std::size_t i) { return dot(local, Vector{x[i], y[i], z[i]}); };
    return {term(0), term(1), term(2)};
}

Point source_of(const Light& light) {
    Point source = light.kind == Light::Kind::projected ? Point{} : turned(light.center, light.placement);
    if (light.kind != Light::Kind::parallel) {
        std::ranges::transform(source, light.placement.origin, source.begin(), std::plus{});
        return source;
    }
    const double length = std::sqrt(dot(source, source));
    return length > 0 ? Point{source[0] / length, source[1] / length, source[2] / length} : Point{0, 0, 1};
}

}  // namespace

std::array<Plane, 6> LightVolume::sides() const {
    return {s, minus(q, s), t, minus(q, t), falloff, minus({0, 0, 0, 1}, falloff)};
}

LightVolume volume_of(const Light& light) {
    const LocalVolume shape = light.kind == Light::Kind::projected ? pyramid_shape(light) : box_shape(light);
    const auto placed = [&](std::size_t index) {
        const Plane& local = shape.coordinates[index];
        const Point normal = turned(local, light.placement);
        return Plane{normal[0], normal[1], normal[2], local[3] - dot(normal, light.placement.origin)};
    };
    return {placed(0), placed(1), placed(2), placed(3), source_of(light), {shape.bounds, light.placement}};
}

bool passes_walls(const Map& map, const Light& light) {
    using enum decl::MaterialFlag;
    const auto has = [&](decl::MaterialFlag flag) { return has_flag(map.materials[light.material].flags, flag); };
    return (light.flags & Light::kNoShadows) != 0 || has(ambient_light) || has(fog_light) || has(blend_light) ||
           (has(no_shadows) && !has(force_shadows));
}

}  // namespace bmap

#include "shadow_layers.hpp"

#include "vectors.hpp"

namespace renderer {
namespace {

/// In units. Casters that are nearer to the light all get the same depth.
constexpr double kNearCaster = 1;

/// In units: half the width of the finest cascade. Each of the others is kCascadeRatio times as wide as the last.
constexpr double kFinestCascade = 256;
constexpr double kCascadeRatio = 4;
constexpr std::size_t kMostCascades = 5;

/// The tangent of the widest half angle for which one layer is finer than a cube.
constexpr double kWidestProjection = 2;

/// Its value is `scale` times how far a point is from `origin` along `axis`.
bmap::Plane measure(const bmap::Point& axis, const bmap::Point& origin, double scale = 1) {
    return along(bmap::Plane{}, {axis[0], axis[1], axis[2], -dot(axis, origin)}, scale);
}

/// `depth` is in units. There is no far plane.
ShadowLayer perspective(const bmap::Plane& x, const bmap::Plane& y, const bmap::Plane& depth,
                        const bmap::Point& source) {
    return {{x, y, along(depth, {0, 0, 0, 1}, -2 * kNearCaster), depth}, source};
}

std::vector<ShadowLayer> cube_layers(const bmap::Point& source, double shrink) {
    constexpr std::array<bmap::Point, 3> kAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::vector<ShadowLayer> layers;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const double sign : {1, -1}) {
            layers.push_back(perspective(measure(kAxes[(axis + 1) % 3], source, shrink),
                                         measure(kAxes[(axis + 2) % 3], source, shrink),
                                         measure(kAxes[axis], source, sign), source));
        }
    }
    return layers;
}

std::vector<ShadowLayer> projected_layers(const bmap::LightVolume& volume, double shrink) {
    const bmap::Plane x = along(volume.s, volume.q, -0.5);
    const bmap::Plane y = along(volume.t, volume.q, -0.5);
    const double per_unit = std::sqrt(dot(volume.q, volume.q));
    if (per_unit == 0 || per_unit > 2 * kWidestProjection * std::sqrt(std::min(dot(x, x), dot(y, y)))) {
        return cube_layers(volume.source, shrink);
    }
    return {perspective(along({}, x, 2 * shrink / per_unit), along({}, y, 2 * shrink / per_unit),
                        along({}, volume.q, 1 / per_unit), volume.source)};
}

std::vector<ShadowLayer> parallel_layers(const bmap::LightVolume& volume, double shrink, const bmap::Point& eye) {
    const bmap::PlacedBox& box = volume.bounds;
    const bmap::Point aside =
        cross(volume.source, std::abs(volume.source[2]) < 0.99 ? bmap::Point{0, 0, 1} : bmap::Point{0, 1, 0});
    const bmap::Point right = along({}, aside, 1 / length(aside));
    const bmap::Point up = cross(right, volume.source);
    const auto layer = [&](const bmap::Point& middle, double half_width, double half_height) {
        return ShadowLayer{
            {measure(right, middle, 1 / half_width), measure(up, middle, 1 / half_height),
             measure(volume.source, middle, -1 / (box.reach(volume.source) + 1)), bmap::Plane{0, 0, 0, 1}},
            middle};
    };
    std::vector<ShadowLayer> layers;
    const double widest = std::max(box.reach(right), box.reach(up));
    double half = kFinestCascade;
    while (2 * half < widest && layers.size() < kMostCascades) {
        // A cascade follows the eye in jumps of an eighth of its width. So it is kept while the eye turns or moves a
        // little, and when it jumps, the edges of its shadows stay on the same texels.
        const auto jumps = [&](const bmap::Point& axis) {
            return std::round(dot(axis, difference(eye, box.centre)) / (half / 4)) * (half / 4);
        };
        layers.push_back(layer(along(along(box.centre, right, jumps(right)), up, jumps(up)), half, half));
        half *= kCascadeRatio;
    }
    layers.push_back(layer(box.centre, (box.reach(right) + 1) / shrink, (box.reach(up) + 1) / shrink));
    return layers;
}

}  // namespace

std::vector<ShadowLayer> shadow_layers(bmap::Light::Kind kind, const bmap::LightVolume& volume, int size,
                                       const bmap::Point& eye) {
    const double shrink = 1 - 2.0 * kShadowMargin / size;
    if (kind == bmap::Light::Kind::point) {
        return cube_layers(volume.source, shrink);
    }
    return kind == bmap::Light::Kind::projected ? projected_layers(volume, shrink)
                                                : parallel_layers(volume, shrink, eye);
}

}  // namespace renderer

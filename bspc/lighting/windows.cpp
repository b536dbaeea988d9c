#include "lighting/light_beams.hpp"

#include <algorithm>

#include "geometry/rotation.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Beyond these an opening is a grille, and is taken whole.
constexpr std::size_t kMostPieces = 64;
constexpr std::size_t kMostWindows = 8;

/// The share of a window that may be wall.
constexpr double kMostWall = 0.01;

struct Window {
    Polygon outline;
    double open_area = 0;

    [[nodiscard]] bool is_open() const { return open_area >= (1 - kMostWall) * area_of(outline); }
};

/// Andrew's monotone chain. The points lie in a plane with this normal.
Polygon convex_hull(std::vector<Vec3> points, const Vec3& normal) {
    // No edge that a builder draws is square to this, so rounding does not decide the order.
    const Vec3 sweep = rotation_about(normal, 1) * normal.unitOrthogonal();
    std::ranges::sort(points, {}, [&](const Vec3& point) { return sweep.dot(point); });
    Polygon hull;
    for (int chain = 0; chain < 2; ++chain) {
        const std::size_t start = hull.size();
        for (const Vec3& point : points) {
            while (hull.size() >= start + 2) {
                const Vec3 chord = point - hull[hull.size() - 2];
                if ((hull.back() - hull[hull.size() - 2]).cross(chord).dot(normal) > kRounding * chord.norm()) {
                    break;
                }
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

Window joined(std::span<const Window> parts, const Vec3& normal) {
    Window whole;
    for (const Window& part : parts) {
        whole.outline.insert(whole.outline.end(), part.outline.begin(), part.outline.end());
        whole.open_area += part.open_area;
    }
    whole.outline = convex_hull(std::move(whole.outline), normal);
    return whole;
}

bool join_a_pair(std::vector<Window>& windows, const Vec3& normal) {
    for (auto first = windows.begin(); first != windows.end(); ++first) {
        for (auto second = first + 1; second != windows.end(); ++second) {
            if (Window both = joined(std::array{*first, *second}, normal); both.is_open()) {
                *first = std::move(both);
                windows.erase(second);
                return true;
            }
        }
    }
    return false;
}

}  // namespace

std::vector<Polygon> windows_of(const AreaPortal& portal) {
    std::vector<Window> windows;
    windows.reserve(portal.opening.size());
    for (const Polygon& piece : portal.opening) {
        windows.push_back({piece, area_of(piece)});
    }
    const Window whole = joined(windows, portal.plane.normal);
    if (whole.is_open() || windows.size() > kMostPieces) {
        return {whole.outline};
    }
    while (join_a_pair(windows, portal.plane.normal)) {
    }
    if (windows.size() > kMostWindows) {
        return {whole.outline};
    }
    std::vector<Polygon> outlines(windows.size());
    std::ranges::transform(windows, outlines.begin(), &Window::outline);
    return outlines;
}

}  // namespace bspc

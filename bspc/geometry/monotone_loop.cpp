#include "geometry/triangulate.hpp"

#include <utility>

#include "base/scratch.hpp"

namespace bspc {
namespace {

__extension__ using Int128 = __int128;

/// The time is at worst in the square of this.
constexpr std::size_t kMostLoopPoints = 64;

/// Both are times the lengths of the angle's two arms.
struct Angle {
    std::int64_t cosine = 1;
    std::int64_t sine = 0;
};

/// Its sine is positive where the path turns left at the corner.
Angle angle_at(const GridPoint& corner, const GridPoint& before, const GridPoint& after) {
    const GridPoint back{before.x - corner.x, before.y - corner.y};
    const GridPoint on{after.x - corner.x, after.y - corner.y};
    return {on.x * back.x + on.y * back.y, on.x * back.y - on.y * back.x};
}

bool is_one_loop(const Outline& outline) {
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        if (outline[i] != Edge{i, i + 1 == outline.size() ? 0 : i + 1}) {
            return false;
        }
    }
    return true;
}

/// Whether the loop goes out and back only once along the axis. It then winds round no place twice.
bool is_monotone(std::span<const GridPoint> loop, std::int64_t GridPoint::* axis) {
    int reversals = 0;
    std::int64_t heading = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const std::int64_t step = loop[i + 1 == loop.size() ? 0 : i + 1].*axis - loop[i].*axis;
        reversals += step * heading < 0 ? 1 : 0;
        heading = step != 0 ? step : heading;
    }
    // The reversals of a whole loop are even in number, so the one at its start need not be counted.
    return reversals <= 2;
}

/// Whether an edge runs back along the one before it. Square to the axis, that counts as no reversal.
bool has_slit(std::span<const GridPoint> loop) {
    GridPoint before = loop[loop.size() - 2];
    GridPoint corner = loop.back();
    for (const GridPoint& after : loop) {
        if (const auto [cosine, sine] = angle_at(corner, before, after); sine == 0 && cosine > 0) {
            return true;
        }
        before = std::exchange(corner, after);
    }
    return false;
}

/// Of the points between the two and to the left of last -> first, the one that sees them at the widest angle.
std::uint32_t widest_apex(std::span<const GridPoint> loop, std::uint32_t first, std::uint32_t last) {
    std::uint32_t apex = kNoIndex;
    Angle widest;
    for (std::uint32_t i = first + 1; i < last; ++i) {
        const Angle angle = angle_at(loop[i], loop[first], loop[last]);
        if (angle.sine > 0 && Int128{angle.cosine} * widest.sine < Int128{widest.cosine} * angle.sine) {
            apex = i;
            widest = angle;
        }
    }
    return apex;
}

}  // namespace

std::optional<std::vector<Triangle>> delaunay_of_monotone_loop(std::span<const GridPoint> points,
                                                               const Outline& outline) {
    if (points.size() < 3 || points.size() > kMostLoopPoints || points.size() != outline.size() ||
        !is_one_loop(outline) || has_slit(points) ||
        !(is_monotone(points, &GridPoint::x) || is_monotone(points, &GridPoint::y))) {
        return std::nullopt;
    }
    std::vector<Triangle> triangles;
    triangles.reserve(points.size() - 2);
    SmallVector<Edge> chords = {{0, static_cast<std::uint32_t>(points.size() - 1)}};
    while (!chords.empty()) {
        const auto [first, last] = chords.back();
        chords.pop_back();
        // Triangles that all face forward cannot overlap, so a wrong apex shows as a later chord that has none.
        const std::uint32_t apex = widest_apex(points, first, last);
        if (apex == kNoIndex) {
            return std::nullopt;
        }
        triangles.push_back({first, apex, last});
        for (const Edge chord : {Edge{first, apex}, Edge{apex, last}}) {
            if (chord.to - chord.from > 1) {
                chords.push_back(chord);
            }
        }
    }
    return triangles;
}

}  // namespace bspc

#include "geometry/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/scratch.hpp"

namespace bspc {
namespace {

/// Most outlines are one triangle or one convex quadrilateral, with their edges in order.
std::optional<std::vector<Triangle>> triangulate_simple(const Outline& outline, std::span<const Vec3> points,
                                                        const Vec3& normal) {
    const std::size_t size = outline.size();
    if (size != 3 && size != 4) {
        return std::nullopt;
    }
    std::array<double, 4> turns{};
    for (std::size_t i = 0; i < size; ++i) {
        const Edge& in = outline[i == 0 ? size - 1 : i - 1];
        const Edge& out = outline[i];
        turns[i] = (points[in.to] - points[in.from]).cross(points[out.to] - points[out.from]).dot(normal);
        if (in.to != out.from || turns[i] <= 0) {
            return std::nullopt;
        }
    }
    const auto corner = [&](std::size_t i) { return outline[i < size ? i : i - size].from; };
    if (size == 3) {
        return std::vector<Triangle>{{corner(0), corner(1), corner(2)}};
    }
    // A corner's turn is twice the area of the triangle that cuts it off. Avoid the smallest.
    const std::size_t start = std::min(turns[1], turns[3]) >= std::min(turns[0], turns[2]) ? 0 : 1;
    return std::vector<Triangle>{{corner(start), corner(start + 1), corner(start + 2)},
                                 {corner(start), corner(start + 2), corner(start + 3)}};
}

/// An outline in its own plane, with its points numbered in the order that its edges meet them.
struct FlatOutline {
    std::vector<GridPoint> points;
    std::vector<std::uint32_t> ids;
    Outline edges;
};

FlatOutline flatten(const Outline& outline, std::span<const Vec3> points, const Vec3& normal) {
    FlatOutline flat;
    flat.points.reserve(outline.size());
    flat.ids.reserve(outline.size());
    flat.edges.reserve(outline.size());
    IndexTable numbers(outline.size());
    const auto number_of = [&](std::uint32_t id) {
        std::uint32_t& number = numbers.slot_for(id, [&](std::uint32_t other) { return flat.ids[other] == id; });
        if (number == kNoIndex) {
            number = static_cast<std::uint32_t>(flat.ids.size());
            flat.ids.push_back(id);
        }
        return number;
    };
    for (const Edge& edge : outline) {
        flat.edges.push_back({number_of(edge.from), number_of(edge.to)});
    }
    const Box box = bounds_of_all(outline, [&](const Edge& edge) { return points[edge.from]; });

    // A power of two keeps points that are in line on the editor's grid in line on ours.
    const double scale = std::ldexp(static_cast<double>(kGridLimit), -std::ilogb(box.sizes().norm() + 1) - 1);
    const Vec3 right = normal.unitOrthogonal();
    const Vec3 up = normal.cross(right);
    for (const std::uint32_t id : flat.ids) {
        const Vec3 offset = (points[id] - points[flat.ids[0]]) * scale;
        flat.points.push_back({std::llround(offset.dot(right)), std::llround(offset.dot(up))});
    }
    return flat;
}

/// Routes one of two conflicting edges through whichever end of the other is nearest to it.
void untangle(Outline& outline, std::span<const Vec3> points, const std::array<std::size_t, 2>& conflict) {
    double least = kInfinity;
    std::size_t bent = conflict[0];
    std::uint32_t via = outline[conflict[1]].from;
    for (std::size_t i = 0; i < 2; ++i) {
        const Edge edge = outline[conflict[i]];
        for (const std::uint32_t end : {outline[conflict[1 - i]].from, outline[conflict[1 - i]].to}) {
            const double distance = squared_distance_to_segment(points[end], points[edge.from], points[edge.to]);
            if (end != edge.from && end != edge.to && distance < least) {
                least = distance;
                bent = conflict[i];
                via = end;
            }
        }
    }
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(bent), {outline[bent].from, via});
    outline[bent + 1].from = via;
    cancel_opposed_edges(outline);
}

/// Covers the region, and more than that where it is not convex.
std::vector<Triangle> fan(const Outline& outline, std::span<const Vec3> points, const Vec3& normal) {
    std::vector<Triangle> triangles;
    for_each_loop(outline, [&](std::span<const std::uint32_t> loop) {
        for (std::size_t i = 2; i < loop.size(); ++i) {
            if ((points[loop[i - 1]] - points[loop[0]]).cross(points[loop[i]] - points[loop[0]]).dot(normal) > 0) {
                triangles.push_back({loop[0], loop[i - 1], loop[i]});
            }
        }
    });
    return triangles;
}

}  // namespace

std::vector<Triangle> triangulate(Outline outline, std::span<const Vec3> points, const Vec3& normal) {
    if (auto triangles = triangulate_simple(outline, points, normal)) {
        return std::move(*triangles);
    }
    // Bending one edge can make it cross another, so the attempts are bounded.
    for (std::size_t attempts = outline.size() + 16; attempts > 0; --attempts) {
        const FlatOutline flat = flatten(outline, points, normal);
        std::optional<std::vector<Triangle>> quick = delaunay_of_monotone_loop(flat.points, flat.edges);
        DelaunayResult result =
            quick ? DelaunayResult{std::move(*quick)} : constrained_delaunay(flat.points, flat.edges);
        if (!result.conflict) {
            for (Triangle& triangle : result.triangles) {
                triangle = {flat.ids[triangle[0]], flat.ids[triangle[1]], flat.ids[triangle[2]]};
            }
            return std::move(result.triangles);
        }
        untangle(outline, points, *result.conflict);
    }
    return fan(outline, points, normal);
}

}  // namespace bspc

#include "surfaces/surfaces.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/nearby_points.hpp"
#include "geometry/overlaps.hpp"
#include "geometry/tolerances.hpp"
#include "geometry/triangulate.hpp"

namespace bspc {
namespace {

std::size_t count_corners(std::span<const Polygon> polygons) {
    return sum_of(polygons, std::size_t{0}, [](const Polygon& polygon) { return polygon.size(); });
}

/// The polygons' points, welded, and each polygon's indices into them in turn.
Welded weld_polygons(std::span<const Polygon> polygons, double radius) {
    std::vector<Vec3> corners;
    corners.reserve(count_corners(polygons));
    for (const Polygon& polygon : polygons) {
        corners.insert(corners.end(), polygon.begin(), polygon.end());
    }
    return weld(corners, radius);
}

Outline outline_of(std::span<const Polygon> loops, std::span<const std::uint32_t> indices) {
    Outline outline;
    outline.reserve(count_corners(loops));
    for (const Polygon& loop : loops) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            outline.push_back({indices[i], indices[i + 1 == loop.size() ? 0 : i + 1]});
        }
        indices = indices.subspan(loop.size());
    }
    return outline;
}

/// Replaces the pieces by the loops round their union, which are not convex. This comes before welding, and with a far
/// finer tolerance, so that the cuts which the tree happened to make leave no trace.
void merge_pieces(Sheet& sheet) {
    constexpr double kSeam = 10 * kRounding;
    if (sheet.pieces.size() < 2) {
        return;
    }
    if (sheet.may_overlap) {
        sheet.pieces = without_overlaps(std::move(sheet.pieces), sheet.normal);
    }
    const Welded welded = weld_polygons(sheet.pieces, kSeam);
    Outline outline = outline_of(sheet.pieces, welded.index_of);
    dissolve_seams(outline, welded.points, sheet.normal, kSeam, kSeam);
    sheet.pieces.clear();
    for_each_loop(outline, [&](std::span<const std::uint32_t> loop) {
        Polygon& points = sheet.pieces.emplace_back(loop.size());
        std::ranges::transform(loop, points.begin(), [&](std::uint32_t id) { return welded.points[id]; });
    });
}

/// A triangle or a convex quadrilateral, wider than kSnap everywhere, has no seams and no straight points.
bool is_plain(const Outline& outline, std::span<const Vec3> points, const Vec3& normal) {
    if (outline.size() > 4) {
        return false;
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Edge& following = outline[i + 1 == outline.size() ? 0 : i + 1];
        const Vec3 in = points[outline[i].to] - points[outline[i].from];
        const Vec3 out = points[following.to] - points[following.from];
        if (outline[i].to != following.from || in.cross(out).dot(normal) <= kSnap * (in.norm() + out.norm())) {
            return false;
        }
    }
    return true;
}

PointIndex index_points_in_use(std::span<const Outline> outlines, std::span<const Vec3> points) {
    std::vector<bool> used(points.size());
    std::vector<PointIndex::Entry> entries;
    entries.reserve(points.size());
    for (const Outline& outline : outlines) {
        for (const Edge& edge : outline) {
            if (!used[edge.from]) {
                used[edge.from] = true;
                entries.push_back({points[edge.from], edge.from});
            }
        }
    }
    return PointIndex(std::move(entries));
}

/// The sorted points of each discrete side or patch, in whichever areas.
std::map<std::uint32_t, std::vector<std::uint32_t>> discrete_points(std::span<const Sheet> sheets,
                                                                    std::span<const Outline> outlines) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> points;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        if (sheets[i].surface.discrete != 0) {
            std::ranges::transform(outlines[i], std::back_inserter(points[sheets[i].surface.discrete]), &Edge::from);
        }
    }
    for (auto& entry : points) {
        std::ranges::sort(entry.second);
    }
    return points;
}

}  // namespace

SheetMesh mesh_sheets(std::vector<Sheet>& sheets) {
    std::vector<std::size_t> first_corner(sheets.size() + 1);
    for_each_index(sheets.size(), [&](std::size_t i) {
        merge_pieces(sheets[i]);
        first_corner[i + 1] = count_corners(sheets[i].pieces);
    });
    std::partial_sum(first_corner.begin(), first_corner.end(), first_corner.begin());
    std::vector<Vec3> corners(first_corner.back());
    for_each_index(sheets.size(), [&](std::size_t i) {
        Vec3* out = corners.data() + first_corner[i];
        for (const Polygon& loop : sheets[i].pieces) {
            out = std::ranges::copy(loop, out).out;
        }
    });
    Welded welded = weld(corners, kSnap);

    std::vector<Outline> outlines(sheets.size());
    for_each_index(sheets.size(), [&](std::size_t i) {
        outlines[i] =
            outline_of(std::exchange(sheets[i].pieces, {}), std::span(welded.index_of).subspan(first_corner[i]));
        if (!is_plain(outlines[i], welded.points, sheets[i].normal)) {
            dissolve_seams(outlines[i], welded.points, sheets[i].normal, kSnap, kStraight);
        }
    });

    // Only the corners that have survived can make a T-junction.
    const PointIndex index = index_points_in_use(outlines, welded.points);
    const auto own_points = discrete_points(sheets, outlines);
    SheetMesh mesh{.triangles = std::vector<std::vector<Triangle>>(sheets.size())};
    for_each_index(sheets.size(), [&](std::size_t i) {
        Outline& outline = outlines[i];
        const std::uint32_t discrete = sheets[i].surface.discrete;
        NearbyPoints nearby(outline, welded.points, sheets[i].normal, kSnap, index);
        if (sheets[i].surface.quad == 0) {
            insert_points(outline, welded.points, nearby,
                          discrete != 0 ? std::span(own_points.at(discrete)) : std::span<const std::uint32_t>());
        }
        mesh.triangles[i] = triangulate(std::move(outline), welded.points, sheets[i].normal);
        if (discrete == 0) {
            clear_diagonals(mesh.triangles[i], welded.points, nearby, index, kSnap, sheets[i].normal);
        }
    });
    mesh.points = std::move(welded.points);
    return mesh;
}

}  // namespace bspc

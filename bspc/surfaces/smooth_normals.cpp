#include "surfaces/smooth_normals.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "decl/maths.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {

SheetVertices::SheetVertices(std::span<const Sheet> sheets, const SheetMesh& mesh) : sheets_(sheets), mesh_(mesh) {
    std::vector<Corner> of_triangles;
    for (std::uint32_t sheet = 0; sheet < sheets.size(); ++sheet) {
        if (!sheets[sheet].smoothing.is_on()) {
            continue;
        }
        for (const Triangle& triangle : mesh.triangles[sheet]) {
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 one = (mesh.points[triangle[(i + 1) % 3]] - mesh.points[triangle[i]]).normalized();
                const Vec3 other = (mesh.points[triangle[(i + 2) % 3]] - mesh.points[triangle[i]]).normalized();
                // A float hides the last bits, in which the maths libraries differ.
                const auto angle = static_cast<float>(maths::atan2(one.cross(other).norm(), one.dot(other)));
                of_triangles.push_back({{triangle[i], sheet}, angle, angle * (one + other), {0, 0, 0}, {0, 0, 0}});
            }
        }
    }
    std::ranges::stable_sort(of_triangles, {}, &Corner::key);
    for (const std::span<Corner> fan : runs_of(std::span(of_triangles), &Corner::key)) {
        const auto [point, sheet] = fan[0].key;
        const Vec3 normal = unblended(sheet, point).normal;
        corners_.push_back({fan[0].key, sum_of(fan, 0.0, &Corner::angle),
                            sum_of<Vec3>(fan, Vec3::Zero(), &Corner::inward), normal, normal});
    }
    const auto meetings = runs_of(std::span(corners_), [](const Corner& corner) { return corner.key.first; });
    for_each_index(meetings.size(), [&](std::size_t i) {
        for (Corner& corner : meetings[i]) {
            corner.blended = blend(corner, meetings[i]);
        }
    });
}

Vec3 SheetVertices::blend(const Corner& corner, std::span<const Corner> meeting) const {
    const Sheet& sheet = sheets_[corner.key.second];
    Vec3 sum = Vec3::Zero();
    for (const Corner& other : meeting) {
        const Smoothing& theirs = sheets_[other.key.second].smoothing;
        const auto limit = other.inward.dot(sheet.normal) > kSameNormal ? &Smoothing::concave : &Smoothing::convex;
        // Faces that meet at just the angle stay apart, whichever way it is rounded.
        const double least_cosine =
            std::min(std::max(sheet.smoothing.*limit, theirs.*limit) + kRounding, 1 - kRounding);
        if (theirs.group == sheet.smoothing.group && corner.normal.dot(other.normal) > least_cosine) {
            sum += other.angle * other.normal;
        }
    }
    return sum.normalized().dot(sheet.normal) > kSameNormal ? sum.normalized() : corner.normal;
}

SurfaceVertex SheetVertices::unblended(std::uint32_t sheet, std::uint32_t point) const {
    const Vec3& flat = sheets_[sheet].normal;
    SurfaceVertex vertex = sheets_[sheet].shading.at(mesh_.points[point]);
    // Welding can carry a point off a sliver, to where the sliver's normals make no sense.
    vertex.normal = vertex.normal.dot(flat) > kSameNormal ? vertex.normal.normalized() : flat;
    return vertex;
}

SurfaceVertex SheetVertices::at(std::uint32_t sheet, std::uint32_t point) const {
    SurfaceVertex vertex = unblended(sheet, point);
    if (sheets_[sheet].smoothing.is_on()) {
        vertex.normal = std::ranges::lower_bound(corners_, std::pair(point, sheet), {}, &Corner::key)->blended;
    }
    return vertex;
}

}  // namespace bspc

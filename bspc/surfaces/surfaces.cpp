#include "surfaces/surfaces.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "geometry/tolerances.hpp"
#include "parallel.hpp"
#include "surfaces/mesh_sheets.hpp"

namespace bspc {
namespace {

SurfaceVertex vertex_on(const Sheet& sheet, const Vec3& point) {
    SurfaceVertex vertex = sheet.shading.at(point);
    // Welding can carry a point off a sliver, to where the sliver's normals make no sense.
    vertex.normal = vertex.normal.dot(sheet.normal) > kSameNormal ? vertex.normal.normalized() : sheet.normal;
    return vertex;
}

bool shade_alike(const SurfaceVertex& a, const SurfaceVertex& b) {
    return (a.texture - b.texture).cwiseAbs().maxCoeff() <= kSameTexture &&
           (a.normal - b.normal).cwiseAbs().maxCoeff() <= kSameNormal;
}

/// Joins the sheets' triangles, with one vertex wherever they share a point and its shading.
Surface assemble(std::span<const std::uint32_t> members, std::span<const Sheet> sheets, const SheetMesh& mesh) {
    struct Corner {
        std::uint32_t point;
        std::uint32_t slot;
        std::uint32_t sheet;
    };
    std::vector<Corner> corners;
    for (const std::uint32_t sheet : members) {
        for (const Triangle& triangle : mesh.triangles[sheet]) {
            for (const std::uint32_t point : triangle) {
                corners.push_back({point, static_cast<std::uint32_t>(corners.size()), sheet});
            }
        }
    }
    std::ranges::sort(corners, {},
                      [](const Corner& corner) { return std::uint64_t{corner.point} << 32U | corner.slot; });

    const SurfaceKey& key = sheets[members[0]].surface;
    Surface surface{key.area, key.material, {}, std::vector<Triangle>(corners.size() / 3)};
    std::size_t first_at_point = 0;
    std::size_t index = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Corner& corner = corners[i];
        const bool is_new_point = i == 0 || corner.point != corners[i - 1].point;
        if (is_new_point) {
            first_at_point = surface.vertices.size();
        }
        if (is_new_point || corner.sheet != corners[i - 1].sheet) {
            const SurfaceVertex vertex = vertex_on(sheets[corner.sheet], mesh.points[corner.point]);
            index = first_at_point;
            while (index < surface.vertices.size() && !shade_alike(surface.vertices[index], vertex)) {
                ++index;
            }
            if (index == surface.vertices.size()) {
                surface.vertices.push_back(vertex);
            }
        }
        surface.triangles[corner.slot / 3][corner.slot % 3] = static_cast<std::uint32_t>(index);
    }
    return surface;
}

Surface part_of(const Surface& whole, std::span<const Triangle> triangles) {
    constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> new_index(whole.vertices.size(), kUnused);
    Surface part{whole.area, whole.material, {}, {triangles.begin(), triangles.end()}};
    for (Triangle& triangle : part.triangles) {
        for (std::uint32_t& index : triangle) {
            if (new_index[index] == kUnused) {
                new_index[index] = static_cast<std::uint32_t>(part.vertices.size());
                part.vertices.push_back(whole.vertices[index]);
            }
            index = new_index[index];
        }
    }
    return part;
}

/// Halves the surface along its longest axis until each part is within the limits. Drops an empty one.
std::vector<Surface> within_limits(Surface whole) {
    std::vector<Surface> parts;
    std::vector<Surface> pending;
    pending.push_back(std::move(whole));
    while (!pending.empty()) {
        Surface surface = std::move(pending.back());
        pending.pop_back();
        if (surface.triangles.empty()) {
            continue;
        }
        Box box;
        for (const SurfaceVertex& vertex : surface.vertices) {
            box.extend(vertex.position);
        }
        Eigen::Index axis = 0;
        if ((box.sizes().maxCoeff(&axis) <= kWidestSurface && surface.vertices.size() <= kMostSurfaceVertices) ||
            surface.triangles.size() == 1) {
            parts.push_back(std::move(surface));
            continue;
        }
        std::ranges::stable_sort(surface.triangles, {}, [&](const Triangle& triangle) {
            const auto at = [&](std::size_t corner) { return surface.vertices[triangle[corner]].position[axis]; };
            return at(0) + at(1) + at(2);
        });
        const std::span<const Triangle> triangles = surface.triangles;
        pending.push_back(part_of(surface, triangles.subspan(triangles.size() / 2)));
        pending.push_back(part_of(surface, triangles.first(triangles.size() / 2)));
    }
    return parts;
}

}  // namespace

std::vector<Surface> to_surfaces(std::vector<Sheet> sheets) {
    const SheetMesh mesh = mesh_sheets(sheets);

    const auto surface_of = [&](std::uint32_t sheet) { return sheets[sheet].surface; };
    std::vector<std::uint32_t> order(sheets.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, surface_of);
    const auto groups = runs_of(std::span(order), surface_of);
    return concatenate(map_parallel(groups, [&](std::span<const std::uint32_t> members) {
        return within_limits(assemble(members, sheets, mesh));
    }));
}

}  // namespace bspc

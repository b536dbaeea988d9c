#include "surfaces/triangle_sheets.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// A sheet with no pieces yet, shaded as the triangle is. None for a triangle without area.
std::optional<Sheet> prototype_of(std::array<SurfaceVertex, 3>& corners) {
    const Vec3 first = corners[1].position - corners[0].position;
    const Vec3 second = corners[2].position - corners[0].position;
    const Vec3 scaled_normal = first.cross(second);
    const double double_area = scaled_normal.norm();
    if (double_area <= kRounding * (first.norm() + second.norm())) {
        return std::nullopt;
    }
    Sheet sheet{.normal = scaled_normal / double_area};
    std::array<Eigen::Matrix<double, 5, 1>, 3> values;
    for (std::size_t i = 0; i < 3; ++i) {
        // Where a patch folds back on itself the curve's normal is missing, or points behind the triangle.
        if (corners[i].normal.dot(sheet.normal) <= 0) {
            corners[i].normal = sheet.normal;
        }
        values[i] << corners[i].texture, corners[i].normal;
    }
    sheet.shading = {corners[0].position, values[0],
                     ((values[1] - values[0]) * second.cross(sheet.normal).transpose() +
                      (values[2] - values[0]) * sheet.normal.cross(first).transpose()) /
                         double_area};
    return sheet;
}

bool continues(const Sheet& sheet, const Vec3& normal, const std::array<SurfaceVertex, 3>& corners) {
    return sheet.normal.dot(normal) > 0 && std::ranges::all_of(corners, [&](const SurfaceVertex& corner) {
               if (std::abs(sheet.normal.dot(corner.position - sheet.shading.origin)) > kGridSnap) {
                   return false;
               }
               const SurfaceVertex expected = sheet.shading.at(corner.position);
               return (expected.texture - corner.texture).cwiseAbs().maxCoeff() <= kSameTexture &&
                      (expected.normal - corner.normal).cwiseAbs().maxCoeff() <= kSameNormal;
           });
}

/// The triangles, as the uncarved pieces of flat sheets.
std::vector<Sheet> flat_regions(const TriangleMesh& mesh, bool may_merge) {
    constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();
    std::vector<Sheet> regions;
    std::vector<std::size_t> latest_at(mesh.vertices.size(), kNone);
    for (const Triangle& triangle : mesh.triangles) {
        std::array corners = {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
        std::optional<Sheet> own = prototype_of(corners);
        if (!own) {
            continue;
        }
        const auto* const neighbour = std::ranges::find_if(triangle, [&](std::uint32_t vertex) {
            return may_merge && latest_at[vertex] != kNone &&
                   continues(regions[latest_at[vertex]], own->normal, corners);
        });
        const std::size_t region = neighbour == triangle.end() ? regions.size() : latest_at[*neighbour];
        if (region == regions.size()) {
            regions.push_back(std::move(*own));
        }
        regions[region].pieces.push_back({corners[0].position, corners[1].position, corners[2].position});
        for (const std::uint32_t vertex : triangle) {
            latest_at[vertex] = region;
        }
    }
    return regions;
}

}  // namespace

std::optional<std::vector<Sheet>> triangle_sheets(const TriangleMesh& mesh, SurfaceKey surface,
                                                  const Materials& materials, const AreaTree& tree) {
    // A decal that has sunk into its wall by a hairline is still meant to show.
    constexpr CarveMargins kMargins{.coplanar = kSkin, .vertex = kSnap};
    const MaterialTraits& material = materials[surface.material];
    std::vector<Sheet> regions = flat_regions(mesh, !material.deformed);
    if (regions.empty()) {
        return std::nullopt;
    }
    std::vector<Sheet> sheets;
    sheets.reserve(regions.size());
    for (Sheet& region : regions) {
        region.surface = surface;
        region.may_overlap = region.pieces.size() > 2;
        const std::size_t first = sheets.size();
        for (const Polygon& triangle : std::exchange(region.pieces, {})) {
            add_face(tree, triangle, region, material, kMargins, sheets, first);
        }
    }
    return sheets;
}

}  // namespace bspc

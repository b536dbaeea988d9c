#include "surfaces/triangle_sheets.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// A decal that has sunk into its wall by a hairline is still meant to show.
constexpr CarveMargins kMargins{.coplanar = kSkin, .vertex = kSnap};

/// A triangle that has area.
struct Facet {
    std::array<SurfaceVertex, 3> corners;
    Vec3 normal;
    double double_area = 0;
};

std::optional<Facet> facet_of(const TriangleMesh& mesh, const Triangle& triangle) {
    Facet facet{{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]}};
    const Vec3 first = facet.corners[1].position - facet.corners[0].position;
    const Vec3 second = facet.corners[2].position - facet.corners[0].position;
    const Vec3 scaled_normal = first.cross(second);
    facet.double_area = scaled_normal.norm();
    if (facet.double_area <= kRounding * (first.norm() + second.norm())) {
        return std::nullopt;
    }
    facet.normal = scaled_normal / facet.double_area;
    for (SurfaceVertex& corner : facet.corners) {
        // Where a patch folds back on itself the curve's normal is missing, or points behind the triangle.
        if (corner.normal.dot(facet.normal) <= 0) {
            corner.normal = facet.normal;
        }
    }
    return facet;
}

Shading shading_of(const Facet& facet) {
    const auto& [corners, normal, double_area] = facet;
    const Vec3 first = corners[1].position - corners[0].position;
    const Vec3 second = corners[2].position - corners[0].position;
    std::array<Eigen::Matrix<double, 5, 1>, 3> values;
    for (std::size_t i = 0; i < 3; ++i) {
        values[i] << corners[i].texture, corners[i].normal;
    }
    return {corners[0].position, values[0],
            ((values[1] - values[0]) * second.cross(normal).transpose() +
             (values[2] - values[0]) * normal.cross(first).transpose()) /
                double_area};
}

/// Triangles that are flat and shaded alike.
struct FlatRegion {
    Vec3 normal;
    Shading shading;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t count = 0;
};

struct FlatRegions {
    std::vector<FlatRegion> list;
    /// For each triangle, the next of its region.
    std::vector<std::uint32_t> next;
};

bool continues(const FlatRegion& region, const Facet& facet) {
    const auto is_in_plane = [&](const SurfaceVertex& corner) {
        return std::abs(region.normal.dot(corner.position - region.shading.origin)) <= kGridSnap;
    };
    const auto is_shaded_alike = [&](const SurfaceVertex& corner) {
        return shade_alike(region.shading.at(corner.position), corner);
    };
    return region.normal.dot(facet.normal) > 0 && std::ranges::all_of(facet.corners, is_in_plane) &&
           std::ranges::all_of(facet.corners, is_shaded_alike);
}

FlatRegions flat_regions(const TriangleMesh& mesh, bool may_merge) {
    std::vector<FlatRegion> regions;
    regions.reserve(mesh.triangles.size());
    std::vector<std::uint32_t> next(mesh.triangles.size(), kNoIndex);
    std::vector<std::size_t> latest_at(mesh.vertices.size(), kNoIndex);
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle& triangle = mesh.triangles[index];
        const std::optional<Facet> facet = facet_of(mesh, triangle);
        if (!facet) {
            continue;
        }
        const auto* const neighbour = std::ranges::find_if(triangle, [&](std::uint32_t vertex) {
            return may_merge && latest_at[vertex] != kNoIndex && continues(regions[latest_at[vertex]], *facet);
        });
        const std::size_t region = neighbour == triangle.end() ? regions.size() : latest_at[*neighbour];
        if (region == regions.size()) {
            regions.push_back({facet->normal, shading_of(*facet), index, index});
        } else {
            next[std::exchange(regions[region].last, index)] = index;
        }
        ++regions[region].count;
        for (const std::uint32_t vertex : triangle) {
            latest_at[vertex] = region;
        }
    }
    return {std::move(regions), std::move(next)};
}

std::vector<Sheet> carve_regions(const TriangleMesh& mesh, std::span<const FlatRegion> regions,
                                 std::span<const std::uint32_t> next, SurfaceKey surface, SheetCarver carver) {
    carver.sheets().reserve(regions.size());
    for (const FlatRegion& region : regions) {
        const Sheet prototype{surface, region.normal, region.shading, {}, region.count > 2};
        carver.begin(prototype);
        for (std::uint32_t index = region.first; index != kNoIndex; index = next[index]) {
            const auto [a, b, c] = mesh.triangles[index];
            carver.add(std::array{mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position},
                       kMargins);
        }
    }
    return std::move(carver.sheets());
}

/// Adds a sheet for each of a quad's triangles, uncut and in one area, unless none of it shows. Returns whether it has
/// any area.
bool add_quad(const TriangleMesh& mesh, const std::array<Triangle, 2>& quad, SurfaceKey surface, QuadUse use,
              const AreaTree& tree, std::vector<Sheet>& sheets) {
    std::vector<Sheet> halves;
    std::vector<Piece> pieces;
    for (const Triangle& triangle : quad) {
        if (const std::optional<Facet> facet = facet_of(mesh, triangle)) {
            const auto& [a, b, c] = facet->corners;
            Sheet& half = halves.emplace_back(Sheet{surface, facet->normal, shading_of(*facet), {}, false, use});
            half.pieces.push_back({a.position, b.position, c.position});
            carve(tree, half.pieces[0], half.normal, kMargins, pieces);
        }
    }
    for (std::size_t i = 0; i < halves.size() && !pieces.empty(); ++i) {
        sheets.emplace_back(std::move(halves[i])).surface.area = area_of_largest(pieces);
    }
    return !halves.empty();
}

std::optional<std::vector<Sheet>> carved_sheets(const TriangleMesh& mesh, SurfaceKey surface,
                                                const MaterialTraits& material, const AreaTree& tree) {
    constexpr std::size_t kRegionsInAJob = 512;
    const FlatRegions flat = flat_regions(mesh, !material.deformed && !material.painted);
    const std::span<const FlatRegion> regions = flat.list;
    if (regions.empty()) {
        return std::nullopt;
    }
    std::vector<std::vector<Sheet>> sheets((regions.size() + kRegionsInAJob - 1) / kRegionsInAJob);
    for_each_index(sheets.size(), [&](std::size_t job) {
        const std::span<const FlatRegion> rest = regions.subspan(job * kRegionsInAJob);
        sheets[job] = carve_regions(mesh, rest.first(std::min(rest.size(), kRegionsInAJob)), flat.next, surface,
                                    {tree, material});
    });
    return concatenate(std::move(sheets));
}

}  // namespace

std::optional<std::vector<Sheet>> triangle_sheets(const TriangleMesh& mesh, SurfaceKey surface,
                                                  const Materials& materials, const AreaTree& tree) {
    const MaterialTraits& material = materials[surface.material];
    const QuadUse use = quad_use_of(material);
    if (use == QuadUse::none) {
        return carved_sheets(mesh, surface, material, tree);
    }
    // Triangles that make no quad get a surface of their own, where they do not put the quads out of step.
    Quads quads = find_quads(mesh);
    auto singles = carved_sheets({mesh.vertices, std::move(quads.singles)}, surface, material, tree);
    bool has_area = singles.has_value();
    std::vector<Sheet> sheets = std::move(singles).value_or(std::vector<Sheet>());
    for (const std::array<Triangle, 2>& quad : quads.pairs) {
        ++surface.quad;
        has_area = add_quad(mesh, quad, surface, use, tree, sheets) || has_area;
    }
    return has_area ? std::optional(std::move(sheets)) : std::nullopt;
}

}  // namespace bspc

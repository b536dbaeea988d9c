#include "surfaces/patch_sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "geometry/delaunay.hpp"
#include "geometry/tolerances.hpp"
#include "parallel.hpp"
#include "surfaces/stitch.hpp"

namespace bspc {
namespace {

struct Mesh {
    std::vector<SurfaceVertex> vertices;
    std::vector<Triangle> triangles;
};

/// Triangulates a patch's grid, with the stitches let into its borders.
class Tessellator {
public:
    Tessellator(const Patch& patch, const Stitches& stitches) : patch_(patch), stitches_(stitches) {}

    Mesh run() {
        const std::size_t columns = patch_.cuts(0).size();
        const std::size_t rows = patch_.cuts(1).size();
        mesh_.vertices.reserve(columns * rows);
        mesh_.triangles.reserve(2 * columns * rows);
        for (const double u : patch_.cuts(0)) {
            for (const double v : patch_.cuts(1)) {
                mesh_.vertices.push_back(patch_.vertex_at({u, v}));
            }
        }
        for (std::size_t c = 0; c + 1 < columns; ++c) {
            for (std::size_t r = 0; r + 1 < rows; ++r) {
                add_triangle({{{c, r}, {c + 1, r}, {c + 1, r + 1}}});
                add_triangle({{{c + 1, r + 1}, {c, r + 1}, {c, r}}});
            }
        }
        return std::move(mesh_);
    }

private:
    using GridIndex = std::array<std::size_t, 2>;

    [[nodiscard]] std::uint32_t vertex_of(GridIndex index) const {
        return static_cast<std::uint32_t>(index[0] * patch_.cuts(1).size() + index[1]);
    }

    /// Makes the vertices that a grid edge needs between its ends, in order. Only an edge on the border needs any.
    std::vector<std::uint32_t> stitch(GridIndex from, GridIndex to) {
        const int direction = from[0] != to[0] ? 0 : 1;
        const std::size_t line = from[1 - direction];
        const std::vector<double>& lines = patch_.cuts(1 - direction);
        std::vector<std::uint32_t> added;
        if (line != 0 && line + 1 != lines.size()) {
            return added;
        }
        const auto [low, high] =
            std::minmax(patch_.cuts(direction)[from[direction]], patch_.cuts(direction)[to[direction]]);
        const std::vector<double>& wanted = stitches_[direction][line == 0 ? 0 : 1];
        double previous = low;
        for (auto at = std::ranges::upper_bound(wanted, low); at != wanted.end() && *at < high - kRounding; ++at) {
            if (*at > previous + kRounding) {
                added.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
                mesh_.vertices.push_back(patch_.vertex_at(oriented(direction, *at, lines[line])));
                previous = *at;
            }
        }
        if (from[direction] > to[direction]) {
            std::ranges::reverse(added);
        }
        return added;
    }

    /// The first two edges run along the grid, and the third is a cell's diagonal.
    void add_triangle(const std::array<GridIndex, 3>& corners) {
        std::uint32_t first = vertex_of(corners[0]);
        const std::uint32_t last = vertex_of(corners[2]);
        for (const std::uint32_t vertex : stitch(corners[0], corners[1])) {
            mesh_.triangles.push_back({std::exchange(first, vertex), vertex, last});
        }
        std::uint32_t middle = vertex_of(corners[1]);
        for (const std::uint32_t vertex : stitch(corners[1], corners[2])) {
            mesh_.triangles.push_back({first, std::exchange(middle, vertex), vertex});
        }
        mesh_.triangles.push_back({first, middle, last});
    }

    const Patch& patch_;
    const Stitches& stitches_;
    Mesh mesh_;
};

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

/// The patch's triangles, as the uncarved pieces of flat sheets.
std::vector<Sheet> flat_regions(const Mesh& mesh, bool may_merge) {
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

struct Job {
    const formats::MapPatch* source = nullptr;
    Vec3 offset;
    MaterialId material{};
    std::optional<Patch> patch;
    std::string defect;
};

}  // namespace

std::vector<Sheet> patch_sheets(const ModelSource& model, const Materials& materials, const AreaTree& tree,
                                Faults& faults) {
    std::vector<Job> jobs;
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapPatch& patch : part.entity->patches) {
            jobs.push_back({&patch, part.offset, materials.of_map[patch.material]});
        }
    }
    const std::vector<const Patch*> stitched = map_parallel(jobs, [&](Job& job) -> const Patch* {
        job.patch = Patch::make(*job.source, job.offset, job.defect);
        return job.patch && !materials[job.material].discrete ? &*job.patch : nullptr;
    });
    const std::vector<Stitches> stitches = stitch_patches(stitched);

    // A decal that has sunk into its wall by a hairline is still meant to show.
    constexpr CarveMargins kMargins{.coplanar = kSkin, .vertex = kSnap};
    std::vector<std::vector<Sheet>> sheets(jobs.size());
    for_each_index(jobs.size(), [&](std::size_t i) {
        if (!jobs[i].patch) {
            return;
        }
        const MaterialTraits& material = materials[jobs[i].material];
        std::vector<Sheet> regions = flat_regions(Tessellator(*jobs[i].patch, stitches[i]).run(), !material.deformed);
        if (regions.empty()) {
            jobs[i].defect = "has collapsed to a line or a point";
        }
        sheets[i].reserve(regions.size());
        for (Sheet& region : regions) {
            region.surface = {0, jobs[i].material, material.discrete ? static_cast<std::uint32_t>(2 * i + 1) : 0};
            region.may_overlap = region.pieces.size() > 2;
            const std::size_t first = sheets[i].size();
            for (const Polygon& triangle : std::exchange(region.pieces, {})) {
                add_face(tree, triangle, region, material, kMargins, sheets[i], first);
            }
        }
    });

    for (const Job& job : jobs) {
        if (!job.defect.empty()) {
            const auto& points = job.source->points;
            faults.report(
                rules::kInvalidPatch, *job.source, fmt::format("this patch {}, so it is left out", job.defect),
                points.empty() ? std::nullopt
                               : std::optional<Vec3>(to_vector(points[0].position) + job.offset + model.origin));
        }
    }
    return concatenate(std::move(sheets));
}

}  // namespace bspc

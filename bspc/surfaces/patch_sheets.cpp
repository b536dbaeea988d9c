#include "surfaces/carve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "surfaces/patch.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {
namespace {

/// Triangulates a patch's grid, with the stitches let into its borders.
class Tessellator {
public:
    enum class Wanted : std::uint8_t { whole_vertices, positions };

    Tessellator(const Patch& patch, const Stitches& stitches, Wanted wanted = Wanted::whole_vertices)
        : patch_(patch), stitches_(stitches), wanted_(wanted) {}

    TriangleMesh run() {
        const std::size_t columns = patch_.cuts(0).size();
        const std::size_t rows = patch_.cuts(1).size();
        constexpr std::size_t kWorthAThread = 256;
        mesh_.vertices.resize(columns * rows);
        mesh_.triangles.reserve(2 * columns * rows);
        const auto evaluate = [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                mesh_.vertices[i] = vertex_at({patch_.cuts(0)[i / rows], patch_.cuts(1)[i % rows]});
            }
        };
        if (mesh_.vertices.size() > kWorthAThread) {
            for_each_range(mesh_.vertices.size(), evaluate);
        } else {
            evaluate(0, mesh_.vertices.size());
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

    [[nodiscard]] SurfaceVertex vertex_at(std::array<double, 2> parameters) const {
        return wanted_ == Wanted::positions ? SurfaceVertex{patch_.position_at(parameters), Vec2::Zero(), Vec3::Zero()}
                                            : patch_.vertex_at(parameters);
    }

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
                mesh_.vertices.push_back(vertex_at(oriented(direction, *at, lines[line])));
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
    Wanted wanted_;
    TriangleMesh mesh_;
};

struct PatchJob {
    const formats::MapPatch* source = nullptr;
    Vec3 offset;
    MaterialId material{};
    FaceStyle style;
    std::optional<Patch> patch;
    std::string defect;
};

struct CutPatches {
    std::vector<PatchJob> jobs;
    std::vector<Stitches> stitches;
};

CutPatches cut_patches(const ModelSource& model, const Materials& materials) {
    std::vector<PatchJob> jobs;
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapPatch& patch : part.entity->patches) {
            jobs.push_back({&patch, part.offset, materials.of_map[patch.material], part.style});
        }
    }
    const std::vector<const Patch*> stitched = map_parallel(jobs, [&](PatchJob& job) -> const Patch* {
        job.patch = Patch::make(*job.source, job.offset, job.defect);
        return job.patch && !materials[job.material].discrete ? &*job.patch : nullptr;
    });
    std::vector<Stitches> stitches = stitch_patches(stitched);
    return {std::move(jobs), std::move(stitches)};
}

}  // namespace

std::vector<std::pair<TriangleMesh, MaterialId>> patch_meshes(const ModelSource& model, const Materials& materials) {
    const CutPatches cut = cut_patches(model, materials);
    std::vector<std::pair<TriangleMesh, MaterialId>> meshes(cut.jobs.size());
    for_each_index(meshes.size(), [&](std::size_t i) {
        if (const PatchJob& job = cut.jobs[i]; job.patch && job.style.role != EntityRole::illusionary) {
            meshes[i] = {Tessellator(*job.patch, cut.stitches[i], Tessellator::Wanted::positions).run(), job.material};
        }
    });
    std::erase_if(meshes, [](const auto& mesh) { return mesh.first.triangles.empty(); });
    return meshes;
}

std::vector<Sheet> patch_sheets(const ModelSource& model, const Materials& materials, const AreaTree& tree,
                                Faults& faults) {
    CutPatches cut = cut_patches(model, materials);
    std::vector<PatchJob>& jobs = cut.jobs;
    std::vector<std::vector<Sheet>> sheets(jobs.size());
    for_each_index(jobs.size(), [&](std::size_t i) {
        if (!jobs[i].patch) {
            return;
        }
        const MaterialId material = jobs[i].material;
        const SurfaceKey surface{{},
                                 material,
                                 materials[material].discrete ? static_cast<std::uint32_t>(2 * i + 1) : 0,
                                 jobs[i].style.casts_shadow};
        if (auto carved =
                triangle_sheets(Tessellator(*jobs[i].patch, cut.stitches[i]).run(), surface, materials, tree)) {
            sheets[i] = std::move(*carved);
            const Smoothing smoothing = smoothing_of(jobs[i].style, materials[material]);
            std::ranges::for_each(sheets[i], [&](Sheet& sheet) { sheet.smoothing = smoothing; });
        } else {
            jobs[i].defect = "has collapsed to a line or a point";
        }
    });

    for (const PatchJob& job : jobs) {
        if (!job.defect.empty()) {
            const auto& points = job.source->points;
            faults.report(rules::kInvalidPatch, *job.source,
                          fmt::format("this patch {}, so it is left out; delete it, or draw it again", job.defect),
                          points.empty()
                              ? std::nullopt
                              : std::optional<Vec3>(to_vector(points[0].position) + job.offset + model.origin));
        }
    }
    return concatenate(std::move(sheets));
}

}  // namespace bspc

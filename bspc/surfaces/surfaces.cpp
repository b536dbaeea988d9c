#include "surfaces/surfaces.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/parallel.hpp"
#include "base/scratch.hpp"
#include "surfaces/smooth_normals.hpp"

namespace bspc {
namespace {

/// A sheet's surface, and its index.
using Member = std::pair<SurfaceKey, std::uint32_t>;

/// Gives a surface one vertex wherever its sheets share a point and its shading, in the order of their first use.
class SharedVertices {
public:
    /// A quad has four vertices even if it is bent.
    SharedVertices(const SheetVertices& shaded, std::size_t most, bool is_quad)
        : shaded_(shaded), is_quad_(is_quad), table_(most) {}

    std::uint32_t index_of(std::uint32_t sheet, std::uint32_t point) {
        std::uint32_t& slot = table_.slot_for(point, [&](std::uint32_t other) { return uses_[other].point == point; });
        if (slot == kNoIndex) {
            slot = static_cast<std::uint32_t>(uses_.size());
            uses_.push_back({point});
        }
        Use& use = uses_[slot];
        if (std::exchange(use.last_sheet, sheet) != sheet) {
            use.last_vertex = find_or_add(shaded_.at(sheet, point), use.first_vertex);
        }
        return use.last_vertex;
    }

    [[nodiscard]] std::vector<SurfaceVertex> list() const { return {vertices_.begin(), vertices_.end()}; }

private:
    struct Use {
        std::uint32_t point = 0;
        std::uint32_t first_vertex = kNoIndex;
        std::uint32_t last_sheet = kNoIndex;
        std::uint32_t last_vertex = kNoIndex;
    };

    std::uint32_t find_or_add(const SurfaceVertex& vertex, std::uint32_t& first_at_point) {
        std::uint32_t* link = &first_at_point;
        for (; *link != kNoIndex; link = &next_at_point_[*link]) {
            if (is_quad_ || shade_alike(vertices_[*link], vertex)) {
                return *link;
            }
        }
        const std::uint32_t index = *link = static_cast<std::uint32_t>(vertices_.size());
        vertices_.push_back(vertex);
        next_at_point_.push_back(kNoIndex);
        return index;
    }

    const SheetVertices& shaded_;
    bool is_quad_;
    IndexTable table_;
    SmallVector<Use, 256> uses_;
    SmallVector<SurfaceVertex, 256> vertices_;
    SmallVector<std::uint32_t, 256> next_at_point_;
};

Surface assemble(std::span<const Member> members, const SheetMesh& mesh, const SheetVertices& shaded) {
    const auto count = sum_of(members, std::size_t{0}, [&](auto& each) { return mesh.triangles[each.second].size(); });
    const SurfaceKey& key = members[0].first;
    SharedVertices shared(shaded, std::min(3 * count, mesh.points.size()), key.quad != 0);
    std::vector<Triangle> triangles;
    triangles.reserve(count);
    for (const auto& [surface, sheet] : members) {
        for (const auto& [a, b, c] : mesh.triangles[sheet]) {
            triangles.push_back({shared.index_of(sheet, a), shared.index_of(sheet, b), shared.index_of(sheet, c)});
        }
    }
    std::vector<SurfaceVertex> vertices = shared.list();
    const bool is_quad = key.quad != 0 && vertices.size() == 4 && triangles.size() == 2;
    return {.area = key.area,
            .material = key.material,
            .vertices = std::move(vertices),
            .triangles = std::move(triangles),
            .is_quads = is_quad};
}

Surface part_of(const Surface& whole, std::span<const Triangle> triangles) {
    std::vector<std::uint32_t> new_index(whole.vertices.size(), kNoIndex);
    Surface part{whole.area, whole.material, {}, {triangles.begin(), triangles.end()}};
    for (Triangle& triangle : part.triangles) {
        for (std::uint32_t& index : triangle) {
            if (new_index[index] == kNoIndex) {
                new_index[index] = static_cast<std::uint32_t>(part.vertices.size());
                part.vertices.push_back(whole.vertices[index]);
            }
            index = new_index[index];
        }
    }
    return part;
}

void sort_along(Eigen::Index axis, Surface& surface) {
    using Keyed = std::pair<double, Triangle>;
    std::vector<Keyed> keyed;
    keyed.reserve(surface.triangles.size());
    for (const Triangle& triangle : surface.triangles) {
        const auto at = [&](std::size_t corner) { return surface.vertices[triangle[corner]].position[axis]; };
        keyed.emplace_back(at(0) + at(1) + at(2), triangle);
    }
    std::ranges::stable_sort(keyed, {}, &Keyed::first);
    std::ranges::transform(keyed, surface.triangles.begin(), &Keyed::second);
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
        Eigen::Index axis = 0;
        if ((surface.bounds().sizes().maxCoeff(&axis) <= kWidestSurface &&
             surface.vertices.size() <= kMostSurfaceVertices) ||
            surface.triangles.size() == 1 || surface.is_quads) {
            parts.push_back(std::move(surface));
            continue;
        }
        sort_along(axis, surface);
        const std::span<const Triangle> triangles = surface.triangles;
        pending.push_back(part_of(surface, triangles.subspan(triangles.size() / 2)));
        pending.push_back(part_of(surface, triangles.first(triangles.size() / 2)));
    }
    return parts;
}

/// Moves the quad to the end of the run, unless that would take the run past a limit. `bounds` are the run's.
bool join_quad(Surface& run, Box& bounds, const Surface& quad) {
    const Box joined = bounds.merged(quad.bounds());
    const auto first = static_cast<std::uint32_t>(run.vertices.size());
    if (first != 0 && (joined.sizes().maxCoeff() > kWidestSurface || first + 4 > kMostSurfaceVertices)) {
        return false;
    }
    bounds = joined;
    run.vertices.insert(run.vertices.end(), quad.vertices.begin(), quad.vertices.end());
    for (const auto& [a, b, c] : quad.triangles) {
        run.triangles.push_back({first + a, first + b, first + c});
    }
    return true;
}

/// The surfaces of one side, patch or model in one area, where it has quads. Those that may share a surface do.
std::vector<Surface> assemble_quads(std::span<const Member> members, std::span<const Sheet> sheets,
                                    const SheetMesh& mesh, const SheetVertices& shaded) {
    std::vector<Surface> surfaces;
    Surface run;
    Box bounds;
    for (const std::span<const Member> own : runs_of(members, &Member::first)) {
        Surface quad = assemble(own, mesh, shaded);
        if (!quad.is_quads || sheets[own[0].second].quad_use == QuadUse::singly) {
            std::ranges::move(within_limits(std::move(quad)), std::back_inserter(surfaces));
            continue;
        }
        if (!join_quad(run, bounds, quad)) {
            surfaces.push_back(std::exchange(run, {}));
            bounds.setEmpty();
            join_quad(run, bounds, quad);
        }
        run.area = quad.area;
        run.material = quad.material;
        run.is_quads = true;
    }
    if (run.is_quads) {
        surfaces.push_back(std::move(run));
    }
    return surfaces;
}

}  // namespace

std::vector<Surface> to_surfaces(std::vector<Sheet> sheets) {
    const SheetMesh mesh = mesh_sheets(sheets);
    const SheetVertices shaded(sheets, mesh);

    // The sheets are large, so their keys are sorted apart from them.
    std::vector<Member> keys(sheets.size());
    for (std::uint32_t i = 0; i < sheets.size(); ++i) {
        keys[i] = {sheets[i].surface, i};
    }
    std::ranges::stable_sort(keys, {}, &Member::first);
    const auto groups = runs_of(std::span(keys), [](const Member& member) {
        return SurfaceKey{member.first.area, member.first.material, member.first.discrete, member.first.casts_shadow};
    });
    return concatenate(map_parallel(groups, [&](std::span<const Member> members) {
        const SurfaceKey& last = members.back().first;
        std::vector<Surface> surfaces = last.quad != 0 ? assemble_quads(members, sheets, mesh, shaded)
                                                       : within_limits(assemble(members, mesh, shaded));
        for (Surface& surface : surfaces) {
            surface.casts_shadow = last.casts_shadow;
        }
        return surfaces;
    }));
}

}  // namespace bspc

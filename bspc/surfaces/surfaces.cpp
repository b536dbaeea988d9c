#include "surfaces/surfaces.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <iterator>
#include <utility>

#include "base/parallel.hpp"
#include "base/scratch.hpp"
#include "surfaces/smooth_normals.hpp"

namespace bspc {
namespace {

/// A sheet's surface, and its index.
using Member = std::pair<SurfaceKey, std::uint32_t>;

/// Joins the sheets' triangles, with one vertex wherever they share a point and its shading.
Surface assemble(std::span<const Member> members, const SheetMesh& mesh, const SheetVertices& shaded) {
    const auto count = sum_of(members, std::size_t{0}, [&](auto& each) { return mesh.triangles[each.second].size(); });
    // Each corner of a triangle is its point in the high half, and its own number in the low one.
    std::vector<std::uint64_t> corners;
    std::vector<std::uint32_t> sheet_of_triangle;
    corners.reserve(3 * count);
    sheet_of_triangle.reserve(count);
    for (const auto& [surface, sheet] : members) {
        for (const Triangle& triangle : mesh.triangles[sheet]) {
            sheet_of_triangle.push_back(sheet);
            for (const std::uint64_t point : triangle) {
                corners.push_back(point << 32U | corners.size());
            }
        }
    }
    boost::sort::pdqsort_branchless(corners.begin(), corners.end());

    const SurfaceKey& key = members[0].first;
    std::vector<Triangle> triangles(count);
    SmallVector<SurfaceVertex, 256> vertices;
    std::size_t first_at_point = 0;
    std::size_t index = 0;
    std::uint32_t last_sheet = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::uint64_t point = corners[i] >> 32U;
        const auto slot = static_cast<std::uint32_t>(corners[i]);
        const std::uint32_t sheet = sheet_of_triangle[slot / 3];
        const bool is_new_point = i == 0 || point != corners[i - 1] >> 32U;
        if (is_new_point) {
            first_at_point = vertices.size();
        }
        if (std::exchange(last_sheet, sheet) != sheet || is_new_point) {
            const SurfaceVertex vertex = shaded.at(sheet, static_cast<std::uint32_t>(point));
            index = first_at_point;
            // A quad has four vertices even if it is bent.
            while (key.quad == 0 && index < vertices.size() && !shade_alike(vertices[index], vertex)) {
                ++index;
            }
            if (index == vertices.size()) {
                vertices.push_back(vertex);
            }
        }
        triangles[slot / 3][slot % 3] = static_cast<std::uint32_t>(index);
    }
    const bool is_quad = key.quad != 0 && vertices.size() == 4 && triangles.size() == 2;
    return {.area = key.area,
            .material = key.material,
            .vertices = {vertices.begin(), vertices.end()},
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

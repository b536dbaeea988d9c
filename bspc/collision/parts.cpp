#include "collision/parts.hpp"

#include <algorithm>

#include "base/records.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Counts from `first`. Where more than three sides meet, a cell has several vertices in one place.
std::uint16_t find_or_add_point(std::vector<bmap::Point>& points, std::size_t first, const Vec3& position) {
    std::size_t index = first;
    while (index < points.size() && (to_vector(points[index]) - position).squaredNorm() > kRounding * kRounding) {
        ++index;
    }
    if (index == points.size()) {
        points.push_back(to_array(position.array() + 0.0));
    }
    return static_cast<std::uint16_t>(index - first);
}

void add_corners(Parts& parts, std::size_t first_point, const Winding& winding, std::span<const BrushSide> sides) {
    const std::uint16_t first = find_or_add_point(parts.points, first_point, winding[0].position);
    std::uint16_t point = first;
    for (std::size_t i = 0; i < winding.size(); ++i) {
        const std::uint16_t next =
            i + 1 < winding.size() ? find_or_add_point(parts.points, first_point, winding[i + 1].position) : first;
        if (next != point) {
            const auto neighbour = std::ranges::find(sides, winding[i].planes[2], &BrushSide::plane) - sides.begin();
            parts.corners.push_back({point, static_cast<std::uint16_t>(neighbour)});
        }
        point = next;
    }
}

template <class Array>
std::uint32_t size_of(const Array& array) {
    return static_cast<std::uint32_t>(array.size());
}

}  // namespace

void add_volume(Parts& parts, const PlaneTable& planes, const Cell& cell, std::span<const BrushSide> sides,
                bmap::Contents contents) {
    if (contents == 0) {
        return;
    }
    bmap::Volume volume{.contents = contents, .points = {size_of(parts.points)}};
    volume.sides = append(parts.sides, sides, [&](const BrushSide& side) {
        const Winding winding = face_of(cell, side.plane);
        const Plane& plane = planes[side.plane];
        // Adding 0 leaves no negative zero.
        return bmap::VolumeSide{
            to_array(Plane{plane.normal.array() + 0.0, plane.d + 0.0}), static_cast<std::uint32_t>(side.material),
            appended_to(parts.corners, [&] { add_corners(parts, volume.points.first, winding, sides); })};
    });
    volume.points.count = size_of(parts.points) - volume.points.first;
    parts.volumes.push_back(volume);
}

void add_volume(Parts& parts, std::span<const Plane> planes, MaterialId material, bmap::Contents contents) {
    PlaneTable table;
    const BoxPlanes world = add_world_box(table);
    std::vector<PlaneId> ids;
    for (const Plane& plane : planes) {
        if (!plane.normal.allFinite() || std::isnan(plane.d)) {
            return;
        }
        // Whatever lies beyond the edge of the world is cut off there.
        ids.push_back(table.add({plane.normal, std::clamp(plane.d, -kFurthestPlane, kFurthestPlane)}));
    }
    const Cell cell = make_cell(table, world, ids);
    std::vector<BrushSide> sides;
    for (const PlaneId face : faces_of(cell)) {
        sides.push_back({face, material});
    }
    add_volume(parts, table, cell, sides, cell.empty() ? 0 : contents);
}

void add_triangles(Parts& parts, const TriangleMesh& mesh, MaterialId material, bmap::Contents contents) {
    if (contents == 0) {
        return;
    }
    const auto position = [](const SurfaceVertex& vertex) { return to_array(vertex.position.array() + 0.0); };
    const std::uint32_t first = append(parts.points, mesh.vertices, position).first;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3& corner = mesh.vertices[a].position;
        const Vec3 across = (mesh.vertices[b].position - corner).cross(mesh.vertices[c].position - corner);
        if (across.norm() > kRounding * kRounding) {
            parts.triangles.push_back(
                {{first + a, first + b, first + c}, static_cast<std::uint32_t>(material), contents});
        }
    }
}

void add_parts(Parts& parts, const Parts& more) {
    append(parts.volumes, more.volumes, [&](bmap::Volume volume) {
        volume.sides.first += size_of(parts.sides);
        volume.points.first += size_of(parts.points);
        return volume;
    });
    append(parts.sides, more.sides, [&](bmap::VolumeSide side) {
        side.corners.first += size_of(parts.corners);
        return side;
    });
    append(parts.triangles, more.triangles, [&](bmap::CollisionTriangle triangle) {
        for (std::uint32_t& point : triangle.points) {
            point += size_of(parts.points);
        }
        return triangle;
    });
    parts.corners.insert(parts.corners.end(), more.corners.begin(), more.corners.end());
    parts.points.insert(parts.points.end(), more.points.begin(), more.points.end());
}

}  // namespace bspc

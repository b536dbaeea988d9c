#include "geometry/cell.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/scratch.hpp"
#include "geometry/lanes.hpp"

namespace bspc {
namespace {

Cell make_box(const PlaneTable& planes, const BoxPlanes& box) {
    Cell cell;
    cell.reserve(8);
    for (std::size_t corner = 0; corner < 8; ++corner) {
        Vertex vertex{};
        double handedness = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool high = (corner >> axis & 1U) != 0;
            const PlaneId side = box[2 * axis + (high ? 1 : 0)];
            vertex.planes[axis] = side;
            vertex.position[static_cast<Eigen::Index>(axis)] = high ? -planes[side].d : planes[side].d;
            handedness *= high ? 1 : -1;
        }
        if (handedness > 0) {
            std::swap(vertex.planes[1], vertex.planes[2]);
        }
        cell.push_back(vertex);
    }
    return cell;
}

/// An edge that leaves a set of vertices, as its two planes in the order that its vertex in the set has them.
using Rim = std::array<PlaneId, 2>;

SmallVector<Rim> find_rim(const Cell& cell, std::span<const std::uint32_t> set) {
    const auto number = [](PlaneId id) { return static_cast<std::int32_t>(id); };
    SmallVector<Rim> rim(3 * set.size());
    std::size_t count = 0;
    for (const std::uint32_t member : set) {
        const auto [a, b, c] = cell[member].planes;
        const IntLanes own = {number(a), number(b), number(c), number(a)};
        // Only an edge's two ends have both its planes. Each one in the set counts -1.
        IntLanes ends{};
        for (const std::uint32_t other : set) {
            const auto [p, q, r] = cell[other].planes;
            const IntLanes has = (own == number(p)) | (own == number(q)) | (own == number(r));
            ends += has & __builtin_shufflevector(has, has, 1, 2, 3, 0);
        }
        for (int i = 0; i < 3; ++i) {
            rim[count] = {cell[member].planes[i], cell[member].planes[(i + 1) % 3]};
            count += ends[i] == -1 ? 1 : 0;
        }
    }
    rim.resize(count);
    return rim;
}

}  // namespace

Cell make_cell(const PlaneTable& planes, const BoxPlanes& box, std::span<const PlaneId> sides) {
    // Most sides of most brushes are axial, and those need no clipping.
    BoxPlanes tight = box;
    for (const PlaneId side : sides) {
        if (const auto axis = planes[side].axis()) {
            PlaneId& bound = tight[2 * *axis + (planes[side].normal[*axis] > 0 ? 1 : 0)];
            if (planes[side].d > planes[bound].d) {
                bound = side;
            }
        }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (planes[tight[2 * axis]].d >= -planes[tight[2 * axis + 1]].d) {
            return {};
        }
    }
    Cell cell = make_box(planes, tight);
    for (const PlaneId side : sides) {
        if (!planes[side].axis()) {
            clip(planes, cell, side);
        }
    }
    return cell;
}

Cell part_behind_crossing(const PlaneTable& planes, const Cell& cell, PlaneId plane) {
    // Vertices on the plane are removed and made again, so that no face without area survives.
    SmallVector<Rim> rim;
    Cell part;
    part.reserve(cell.size() + 2);
    for (const Vertex& vertex : cell) {
        if (side_of(planes, vertex, plane) == Side::back) {
            part.push_back(vertex);
            continue;
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const PlaneId from = vertex.planes[i];
            const PlaneId to = vertex.planes[i == 2 ? 0 : i + 1];
            if (const auto twin = std::ranges::find(rim, Rim{to, from}); twin != rim.end()) {
                *twin = rim.back();
                rim.pop_back();
            } else {
                rim.push_back({from, to});
            }
        }
    }
    for (const auto& [from, to] : rim) {
        part.push_back(make_vertex(planes, from, to, plane));
    }
    return part;
}

Cell split_off_front(const PlaneTable& planes, Cell& cell, PlaneId plane) {
    SmallVector<std::uint32_t> front(cell.size(), boost::container::default_init);
    SmallVector<std::uint32_t> back(cell.size(), boost::container::default_init);
    std::size_t in_front = 0;
    std::size_t behind = 0;
    const Plane& equation = planes[plane];
    for (std::uint32_t i = 0; i < cell.size(); ++i) {
        const double distance = equation.distance(cell[i].position);
        front[in_front] = back[behind] = i;
        in_front += distance > kUncertainDistance ? 1 : 0;
        behind += distance < -kUncertainDistance ? 1 : 0;
    }
    if (in_front + behind < cell.size()) {
        Cell part = part_behind_crossing(planes, cell, flipped(plane));
        cell = part_behind_crossing(planes, cell, plane);
        return part;
    }

    // No vertex is on the plane, so the two parts have the same new ones.
    const SmallVector<Rim> rim = find_rim(cell, {front.data(), in_front});
    Cell part(in_front + rim.size());
    const auto vertex_at = [&](std::uint32_t index) -> const Vertex& { return cell[index]; };
    std::transform(front.data(), front.data() + in_front, part.begin(), vertex_at);
    std::transform(back.data(), back.data() + behind, cell.begin(), vertex_at);
    cell.resize(behind + rim.size());
    for (const auto& [from, to] : rim) {
        const Vertex vertex = make_vertex(planes, from, to, plane);
        cell[behind++] = vertex;
        part[in_front++] = {vertex.position, {to, from, flipped(plane)}};
    }
    return part;
}

void clip(const PlaneTable& planes, Cell& cell, PlaneId plane) {
    const Placement placement = place(planes, cell, plane);
    if (placement == Placement::across) {
        cell = part_behind_crossing(planes, cell, plane);
    } else if (placement == Placement::front) {
        cell.clear();
    }
}

double volume_of(const Cell& cell) {
    // A tetrahedron for each edge of each face, with one corner of that face and one of the cell.
    const auto with_planes = [&](PlaneId a, PlaneId b) -> const Vertex& {
        return *std::ranges::find_if(cell, [&](const Vertex& vertex) {
            const auto& [p, q, r] = vertex.planes;
            return (p == a && q == b) || (q == a && r == b) || (r == a && p == b);
        });
    };
    const auto first_on = [&](PlaneId face) -> const Vertex& {
        return *std::ranges::find_if(cell, [&](const Vertex& vertex) { return vertex.lies_on(face); });
    };
    double sum = 0;
    for (const Vertex& vertex : cell) {
        const Vec3& apex = cell.front().position;
        for (std::size_t i = 0; i < 3; ++i) {
            const PlaneId face = vertex.planes[i];
            if (!cell.front().lies_on(face)) {
                const Vec3& next = with_planes(vertex.planes[(i + 1) % 3], face).position;
                sum += (vertex.position - apex).cross(next - apex).dot(first_on(face).position - apex);
            }
        }
    }
    return std::abs(sum) / 6;
}

std::vector<PlaneId> faces_of(const Cell& cell) {
    std::vector<PlaneId> faces;
    faces.reserve(cell.size() / 2 + 2);  // Euler's formula
    for (const Vertex& vertex : cell) {
        for (const PlaneId plane : vertex.planes) {
            if (std::ranges::find(faces, plane) == faces.end()) {
                faces.push_back(plane);
            }
        }
    }
    std::ranges::sort(faces);
    return faces;
}

Winding face_of(const Cell& cell, PlaneId plane) {
    Winding winding;
    winding.reserve(6);
    for (const Vertex& vertex : cell) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (vertex.planes[i] == plane) {
                winding.push_back({vertex.position, {plane, vertex.planes[(i + 2) % 3], vertex.planes[(i + 1) % 3]}});
            }
        }
    }
    for (std::size_t placed = 1; placed + 1 < winding.size(); ++placed) {
        const PlaneId edge = winding[placed - 1].planes[2];
        const auto next = std::find_if(winding.begin() + static_cast<std::ptrdiff_t>(placed), winding.end(),
                                       [edge](const Vertex& vertex) { return vertex.planes[1] == edge; });
        std::swap(winding[placed], *next);
    }
    return winding;
}

}  // namespace bspc

#include "space/seal.hpp"

#include <algorithm>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Two planes whose normals are further apart than this (120 degrees) would meet more than 2 kSkin from their edge.
constexpr double kSharp = -0.5;

Plane bevel_between(const Plane& a, const Plane& b, const Vec3& point) {
    return Plane::through(point, (a.normal + b.normal).normalized()).moved(kSkin);
}

/// Cuts off the vertices that the growth has sent far out, as it does the point of a needle.
void bevel_tips(const Cell& cell, std::vector<Plane>& grown) {
    PlaneTable table;
    const BoxPlanes world = add_world_box(table);
    std::vector<PlaneId> sides(grown.size());
    std::ranges::transform(grown, sides.begin(), [&](const Plane& plane) { return table.add(plane); });
    const std::size_t first_bevel = grown.size();
    for (const Vertex& tip : make_cell(table, world, sides)) {
        const auto distance_to_tip = [&](const Vertex& vertex) {
            return (vertex.position - tip.position).squaredNorm();
        };
        const Vec3 direction = (tip.position - std::ranges::min(cell, {}, distance_to_tip).position).normalized();
        const auto height = [&](const Vertex& vertex) { return vertex.position.dot(direction); };
        const Plane bevel = Plane::through(std::ranges::max(cell, {}, height).position, direction).moved(kSkin);
        const auto cuts_tip = [&](const Plane& plane) { return plane.distance(tip.position) > 2 * kSkin; };
        if (cuts_tip(bevel) && std::ranges::none_of(std::span(grown).subspan(first_bevel), cuts_tip)) {
            grown.push_back(bevel);
        }
    }
}

}  // namespace

std::vector<Plane> grow(const PlaneTable& planes, const Cell& cell) {
    std::vector<Plane> grown;
    for (const PlaneId face : faces_of(cell)) {
        grown.push_back(planes[face].moved(kSkin));
    }
    bool has_tip = false;
    for (const Vertex& vertex : cell) {
        Vec3 shift = Vec3::Zero();
        for (std::size_t i = 0; i < 3; ++i) {
            const PlaneId a = vertex.planes[i];
            const PlaneId b = vertex.planes[(i + 1) % 3];
            // Each edge comes up once from each end.
            if (a < b && planes[a].normal.dot(planes[b].normal) < kSharp) {
                grown.push_back(bevel_between(planes[a], planes[b], vertex.position));
            }
            shift += planes[a].normal.cross(planes[b].normal);
        }
        // By Cramer's rule, moving each of its planes by one unit moves the vertex by shift / determinant.
        const auto [a, b, c] = vertex.planes;
        has_tip =
            has_tip || shift.norm() > 3 * std::abs(planes[a].normal.dot(planes[b].normal.cross(planes[c].normal)));
    }
    if (has_tip) {
        bevel_tips(cell, grown);
    }
    return grown;
}

std::vector<Plane> grow_outline(const Polygon& polygon, const Vec3& normal) {
    const std::vector<Plane> edges = edge_planes(polygon, normal);
    std::vector<Plane> grown;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Plane& following = edges[(i + 1) % edges.size()];
        grown.push_back(edges[i].moved(kSkin));
        if (edges[i].normal.dot(following.normal) < kSharp) {
            const Vec3 direction = edges[i].normal + following.normal;
            const Vec3 corner = std::ranges::max(polygon, {}, [&](const Vec3& point) { return point.dot(direction); });
            grown.push_back(bevel_between(edges[i], following, corner));
        }
    }
    return grown;
}

}  // namespace bspc

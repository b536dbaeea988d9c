#include "geometry/cell.hpp"

#include "geometry/tolerances.hpp"

namespace bspc {

Winding part_behind(const PlaneTable& planes, const Winding& winding, PlaneId plane) {
    const PlaneId support = winding.front().planes[0];
    Winding part;
    part.reserve(winding.size() + 1);
    bool was_kept = side_of(planes, winding.back(), plane) == Side::back;
    for (const Vertex& vertex : winding) {
        const bool kept = side_of(planes, vertex, plane) == Side::back;
        const PlaneId edge = vertex.planes[1];
        if (kept != was_kept) {
            part.push_back(kept ? make_vertex(planes, support, plane, edge)
                                : make_vertex(planes, support, edge, plane));
        }
        if (kept) {
            part.push_back(vertex);
        }
        was_kept = kept;
    }
    return part;
}

Polygon to_polygon(const Winding& winding) {
    const auto same = [](const Vec3& a, const Vec3& b) { return (a - b).squaredNorm() < kRounding * kRounding; };
    Polygon polygon;
    polygon.reserve(winding.size());
    for (const Vertex& vertex : winding) {
        if (polygon.empty() || !same(polygon.back(), vertex.position)) {
            polygon.push_back(vertex.position);
        }
    }
    while (polygon.size() > 1 && same(polygon.back(), polygon.front())) {
        polygon.pop_back();
    }
    if (polygon.size() < 3) {
        polygon.clear();
    }
    return polygon;
}

}  // namespace bspc

#include "geometry/vertex.hpp"

#include <cmath>

#include "base/lists.hpp"

namespace bspc {
namespace {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

using IntegerPlane = std::array<std::int64_t, 4>;

IntegerPlane to_integers(const Plane& plane) {
    const auto scaled = [](double value) { return static_cast<std::int64_t>(value * kLattice); };
    return {scaled(plane.normal.x()), scaled(plane.normal.y()), scaled(plane.normal.z()), scaled(plane.d)};
}

/// Cramer's rule: the point is (x, y, z) / w. Normals have 30 bits and d 49, so the values stay under 2^112.
std::array<Int128, 4> meet_exactly(const PlaneTable& planes, const std::array<PlaneId, 3>& ids) {
    const IntegerPlane a = to_integers(planes[ids[0]]);
    const IntegerPlane b = to_integers(planes[ids[1]]);
    const IntegerPlane c = to_integers(planes[ids[2]]);
    std::array<Int128, 4> point{};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const std::size_t k = (i + 2) % 3;
        const std::int64_t bc = b[j] * c[k] - b[k] * c[j];
        const std::int64_t ca = c[j] * a[k] - c[k] * a[j];
        const std::int64_t ab = a[j] * b[k] - a[k] * b[j];
        point[i] = -(Int128{a[3]} * bc + Int128{b[3]} * ca + Int128{c[3]} * ab);
        point[3] += Int128{a[i]} * bc;
    }
    return point;
}

/// Above this determinant of the normals, Cramer's rule in doubles is good to 1e-7 anywhere in the world.
constexpr double kWellConditioned = 1.0 / 64;

}  // namespace

Vertex make_vertex(const PlaneTable& planes, PlaneId a, PlaneId b, PlaneId c) {
    const Plane& p = planes[a];
    const Plane& q = planes[b];
    const Plane& r = planes[c];
    const Vec3 qr = q.normal.cross(r.normal);
    const double determinant = p.normal.dot(qr);
    if (std::abs(determinant) > kWellConditioned) {
        return {(p.d * qr + q.d * r.normal.cross(p.normal) + r.d * p.normal.cross(q.normal)) / -determinant, {a, b, c}};
    }
    const auto [x, y, z, w] = meet_exactly(planes, {a, b, c});
    return {Vec3(static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)) / static_cast<double>(w),
            {a, b, c}};
}

Side exact_side_of(const PlaneTable& planes, const Vertex& vertex, PlaneId plane) {
    const std::array<Int128, 4> point = meet_exactly(planes, vertex.planes);
    const IntegerPlane coefficients = to_integers(planes[plane]);
    // The terms reach 2^142, but the vertex is so near the plane that their sum is under 2^103.
    // So it is exact modulo 2^128.
    Uint128 sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        sum += static_cast<Uint128>(point[i]) * static_cast<Uint128>(Int128{coefficients[i]});
    }
    if (sum == 0) {
        return Side::on;
    }
    return (static_cast<Int128>(sum) > 0) == (point[3] > 0) ? Side::front : Side::back;
}

Placement place(const PlaneTable& planes, std::span<const Vertex> vertices, PlaneId plane) {
    const Plane& equation = planes[plane];
    double lowest = kFurthestPlane;
    double highest = -kFurthestPlane;
    for (const Vertex& vertex : vertices) {
        const double distance = equation.distance(vertex.position);
        lowest = std::min(lowest, distance);
        highest = std::max(highest, distance);
    }
    bool front = highest > kUncertainDistance;
    bool back = lowest < -kUncertainDistance;
    if ((!front && highest >= -kUncertainDistance) || (!back && lowest <= kUncertainDistance)) {
        for (const Vertex& vertex : vertices) {
            const Side side = side_of(planes, vertex, plane);
            front = front || side == Side::front;
            back = back || side == Side::back;
        }
    }
    return static_cast<Placement>((front ? 1 : 0) + (back ? 2 : 0));
}

Vec3 centre_of(std::span<const Vertex> vertices) {
    return sum_of<Vec3>(vertices, Vec3::Zero(), &Vertex::position) / static_cast<double>(vertices.size());
}

}  // namespace bspc

#include "geometry/polygon.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Appends the parts of the piece outside the region, or the piece itself, uncut, if the two do not overlap.
void subtract_one(Polygon&& piece, const std::vector<Plane>& region, std::vector<Polygon>& remains) {
    if (lies_outside(piece, region)) {
        remains.push_back(std::move(piece));
        return;
    }
    const std::size_t before = remains.size();
    Polygon inside = piece;
    for (const Plane& plane : region) {
        const auto [lowest, highest] = distance_range(inside, plane);
        if (lowest >= -kRounding) {
            remains.resize(before);
            remains.push_back(std::move(piece));
            return;
        }
        if (highest > kRounding) {
            PolygonHalves halves = split(inside, plane, kRounding);
            remains.push_back(std::move(halves.front));
            inside = std::move(halves.back);
        }
    }
}

}  // namespace

double area_of(const Polygon& polygon) {
    Vec3 sum = Vec3::Zero();
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum += (polygon[i - 1] - polygon[0]).cross(polygon[i] - polygon[0]);
    }
    return sum.norm() / 2;
}

double total_area(std::span<const Polygon> pieces) {
    return sum_of(pieces, 0.0, area_of);
}

bool is_wider_than_a_hairline(std::span<const Polygon> pieces) {
    double length = 0;
    for (const Polygon& piece : pieces) {
        length = std::max(length, bounds_of(piece).sizes().norm());
    }
    return total_area(pieces) > kHairline * length;
}

Vec3 centre_of(const Polygon& polygon) {
    return sum_of<Vec3>(polygon, Vec3::Zero(), std::identity()) / static_cast<double>(polygon.size());
}

PolygonHalves split(std::span<const Vec3> polygon, const Plane& plane, double margin, PolygonHalves halves) {
    for (Polygon* half : {&halves.front, &halves.back}) {
        half->clear();
        half->reserve(polygon.size() + 1);
    }
    const auto axis = plane.axis();
    const Vec3* previous = &polygon.back();
    double previous_distance = plane.distance(*previous);
    for (const Vec3& point : polygon) {
        const double distance = plane.distance(point);
        if (std::min(distance, previous_distance) < -margin && std::max(distance, previous_distance) > margin) {
            // Always from the front end, so that the two polygons along an edge get the very same point.
            const auto between = [](const Vec3& front, double height, const Vec3& back, double depth) -> Vec3 {
                return front + (back - front) * (height / (height - depth));
            };
            Vec3 crossing = distance > 0 ? between(point, distance, *previous, previous_distance)
                                         : between(*previous, previous_distance, point, distance);
            if (axis) {
                crossing[*axis] = -plane.d * plane.normal[*axis];
            }
            halves.front.push_back(crossing);
            halves.back.push_back(crossing);
        }
        if (distance >= -margin) {
            halves.front.push_back(point);
        }
        if (distance <= margin) {
            halves.back.push_back(point);
        }
        previous = &point;
        previous_distance = distance;
    }
    return halves;
}

std::vector<Plane> edge_planes(const Polygon& polygon, const Vec3& normal) {
    // Rounding decides which way a shorter edge points.
    constexpr double kShortestEdge = 100 * kRounding;
    std::vector<Plane> planes;
    planes.reserve(polygon.size());
    const Vec3* previous = &polygon.back();
    for (const Vec3& point : polygon) {
        const Vec3 outward = (point - *previous).cross(normal);
        if (const double length = outward.norm(); length > kShortestEdge) {
            planes.push_back(Plane::through(point, outward / length));
        }
        previous = &point;
    }
    return planes;
}

Vec3 nearest_point(const Polygon& polygon, const Vec3& normal, const Vec3& point) {
    bool inside = true;
    Vec3 nearest = polygon.back();
    const Vec3* previous = &polygon.back();
    for (const Vec3& corner : polygon) {
        inside = inside && (corner - *previous).cross(normal).dot(point - corner) < 0;
        const Vec3 on_edge = nearest_on_segment(point, *previous, corner);
        if ((on_edge - point).squaredNorm() < (nearest - point).squaredNorm()) {
            nearest = on_edge;
        }
        previous = &corner;
    }
    return inside ? Vec3(point - normal * normal.dot(point - polygon[0])) : nearest;
}

bool lies_outside(const Polygon& polygon, std::span<const Plane> region) {
    return std::ranges::any_of(region,
                               [&](const Plane& plane) { return distance_range(polygon, plane).first >= -kRounding; });
}

void subtract(std::vector<Polygon>& pieces, const std::vector<Plane>& region) {
    std::vector<Polygon> remains;
    remains.reserve(pieces.size());
    for (Polygon& piece : pieces) {
        subtract_one(std::move(piece), region, remains);
    }
    pieces = std::move(remains);
}

}  // namespace bspc

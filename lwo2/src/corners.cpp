// The normals and mapped values at the corners of polygons.

#include <algorithm>
#include <numbers>

#include "lwo2/geometry.hpp"
#include "vector.hpp"

namespace lwo2 {
namespace {

/// In cosines. Angles are stored as floats, and a right angle is meant to be within 90 degrees.
constexpr double kSmoothingSlack = 1e-6;

/// Each face at a point is compared with all the others there.
constexpr std::size_t kMostSmoothedFaces = 1024;

/// For an angle from 0 to pi, by Taylor's series. The last bit of std::cos differs between C libraries.
double cosine_of(double angle) {
    double sum = 1;
    for (int power = 28; power > 0; power -= 2) {
        sum = 1 - sum * (angle * angle / (power * (power - 1)));
    }
    return sum;
}

std::span<const std::uint32_t> corners_of(const Layer& layer, const Polygon& polygon) {
    return std::span(layer.corners).subspan(polygon.first_corner, polygon.corner_count);
}

struct Face {
    Vector normal;
    const Polygon* polygon;
};

std::vector<Face> faces_with_area(const Layer& layer) {
    std::vector<Face> faces;
    std::vector<Point> outline;
    for (const Polygon& polygon : layer.polygons) {
        outline.clear();
        for (const std::uint32_t point : corners_of(layer, polygon)) {
            outline.push_back(layer.points[point]);
        }
        if (const Vector normal = unit(area_vector(outline)); polygon.is_face() && normal != Vector{}) {
            faces.push_back({normal, &polygon});
        }
    }
    return faces;
}

Vector smooth(const Face& face, std::span<const Face* const> neighbours, double least_cosine) {
    if (neighbours.size() > kMostSmoothedFaces) {
        return face.normal;
    }
    Vector sum{};
    for (const Face* other : neighbours) {
        if (other->polygon->smoothing_group == face.polygon->smoothing_group &&
            dot(other->normal, face.normal) >= least_cosine) {
            sum = {sum[0] + other->normal[0], sum[1] + other->normal[1], sum[2] + other->normal[2]};
        }
    }
    // Faces that lie back to back cancel.
    return dot(sum, face.normal) > kSmoothingSlack ? unit(sum) : face.normal;
}

}  // namespace

std::vector<Point> corner_normals(const Object& object, const Layer& layer) {
    const std::vector<Face> faces = faces_with_area(layer);
    std::vector<std::vector<const Face*>> faces_at(layer.points.size());
    for (const Face& face : faces) {
        for (const std::uint32_t point : corners_of(layer, *face.polygon)) {
            if (faces_at[point].empty() || faces_at[point].back() != &face) {
                faces_at[point].push_back(&face);
            }
        }
    }

    std::vector<Point> normals(layer.corners.size());
    for (const Face& face : faces) {
        const double angle = std::min<double>(object.surfaces[face.polygon->surface].smoothing_angle, std::numbers::pi);
        const double least_cosine = cosine_of(angle) - kSmoothingSlack;
        std::size_t corner = face.polygon->first_corner;
        for (const std::uint32_t point : corners_of(layer, *face.polygon)) {
            const auto [x, y, z] = angle > 0 ? smooth(face, faces_at[point], least_cosine) : face.normal;
            normals[corner++] = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        }
    }
    return normals;
}

std::vector<std::span<const float>> corner_values(const Layer& layer, std::string_view type) {
    std::vector<std::span<const float>> at_points(layer.points.size());
    std::vector<std::span<const float>> at_corners(layer.corners.size());
    for (const VertexMap& map : layer.maps) {
        for (std::size_t entry = 0; map.type == type && entry < map.points.size(); ++entry) {
            const auto values = std::span(map.values).subspan(entry * map.dimension, map.dimension);
            if (map.polygons.empty()) {
                at_points[map.points[entry]] = values;
                continue;
            }
            const Polygon& polygon = layer.polygons[map.polygons[entry]];
            for (std::size_t i = polygon.first_corner; i < polygon.first_corner + polygon.corner_count; ++i) {
                if (layer.corners[i] == map.points[entry]) {
                    at_corners[i] = values;
                }
            }
        }
    }
    for (std::size_t i = 0; i < at_corners.size(); ++i) {
        if (at_corners[i].empty()) {
            at_corners[i] = at_points[layer.corners[i]];
        }
    }
    return at_corners;
}

}  // namespace lwo2

// Emo Welzl, "Smallest enclosing disks (balls and ellipsoids)", 1991.

#include "geometry/meshes.hpp"

#include <algorithm>
#include <optional>
#include <random>
#include <span>

#include "base/lists.hpp"

namespace bspc {
namespace {

/// Of a radius. Round models have many points on their sphere, to within the rounding of a float.
constexpr double kRadiusSlack = 1e-6;

/// Of an edge. A point nearer than this to the line or plane of the others does not fix a sphere with them.
constexpr double kLeastRise = 1e-7;

/// Of a volume. A cylinder lies down only to save this much, so that a cube's is not chosen by rounding.
constexpr double kLeastSaving = 0.01;

/// The smallest sphere through up to four points.
struct Support {
    std::optional<Vec3> first;
    std::array<Vec3, 3> axes{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()};  ///< Orthonormal; they span the points.
    std::size_t axis_count = 0;
    Sphere sphere{.radius = -1};

    [[nodiscard]] std::optional<Support> with(const Vec3& point) const {
        if (!first) {
            return Support{.first = point, .sphere = {point, 0}};
        }
        Vec3 rise = point - *first;
        for (const Vec3& axis : axes) {
            rise -= axis * axis.dot(rise);
        }
        const double height = rise.norm();
        if (height <= kLeastRise * (point - *first).norm()) {
            return std::nullopt;
        }
        // The centre moves straight out of the old points' plane, and so stays as far from each as from the others.
        Support next = *this;
        const Vec3& axis = next.axes[next.axis_count++] = rise / height;
        const double excess = (point - sphere.center).squaredNorm() - sphere.radius * sphere.radius;
        next.sphere.center += axis * (excess / (2 * height));
        next.sphere.radius = (point - next.sphere.center).norm();
        return next;
    }
};

/// Recurses at most four deep.
Sphere enclose(std::span<const Vec3> points, const Support& support) {
    Sphere sphere = support.sphere;
    for (std::size_t i = 0; support.axis_count < 3 && i < points.size(); ++i) {
        if ((points[i] - sphere.center).norm() > sphere.radius * (1 + kRadiusSlack)) {
            if (const std::optional<Support> next = support.with(points[i])) {
                sphere = enclose(points.first(i), *next);
            }
        }
    }
    return sphere;
}

/// With a 0 in `mask`, it is the smallest circle as seen along that axis.
Sphere smallest_sphere(const formats::Model& model, const Vec3& mask) {
    std::vector<Vec3> points;
    for (const formats::ModelPart& part : model.parts) {
        for (const formats::ModelVertex& vertex : part.vertices) {
            const auto& [x, y, z] = vertex.position;
            points.emplace_back(x * mask.x(), y * mask.y(), z * mask.z());
        }
    }
    sort_unique(points, [](const Vec3& a, const Vec3& b) { return comes_before(a, b); });
    // The time is linear only for a random order. std::shuffle would give another with each standard library.
    std::minstd_rand random;
    for (std::size_t i = 1; i < points.size(); ++i) {
        std::swap(points[i], points[random() % (i + 1)]);
    }
    Sphere sphere{enclose(points, {}).center, 0};
    for (const Vec3& point : points) {
        sphere.radius = std::max(sphere.radius, (point - sphere.center).norm());
    }
    return sphere;
}

double relative_volume(const Cylinder& cylinder) {
    return cylinder.radius * cylinder.radius * cylinder.half_height;
}

}  // namespace

Box bounds_of(const formats::Model& model) {
    Box box;
    for (const formats::ModelPart& part : model.parts) {
        box.extend(bounds_of_all(part.vertices, [](const auto& vertex) { return from_floats(vertex.position); }));
    }
    return box;
}

Sphere fit_sphere(const formats::Model& model) {
    return smallest_sphere(model, Vec3::Ones());
}

Cylinder fit_cylinder(const formats::Model& model) {
    const Box box = bounds_of(model);
    Cylinder best;
    for (int axis = 2; axis >= 0 && !box.isEmpty(); --axis) {
        const Sphere circle = smallest_sphere(model, Vec3::Ones() - Vec3::Unit(axis));
        Cylinder cylinder{circle.center, circle.radius, box.sizes()[axis] / 2, axis};
        cylinder.center[axis] = box.center()[axis];
        if (axis == 2 || relative_volume(cylinder) < relative_volume(best) * (1 - kLeastSaving)) {
            best = cylinder;
        }
    }
    return best;
}

}  // namespace bspc

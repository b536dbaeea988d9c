#include <algorithm>

#include "collision/parts.hpp"

namespace bspc {
namespace {

/// The normals of a round shape point at the whole numbers on a cube of this half size, which takes no sine, and so is
/// the same on every system. A cylinder then reaches 0.8% beyond its radius, and a sphere 1.6%.
constexpr int kRoundness = 4;

/// A hull with more keeps its largest, and takes a sphere's normals for the rest.
constexpr std::size_t kMostHullFaces = 512;

/// Of the cosine between two normals. The triangles of one face of a hull differ by less, through rounding.
constexpr double kSameFace = 1e-8;

/// In units, so that the box of a flat model has a volume.
constexpr double kLeastHalfSize = 1.0 / 64;

std::vector<Vec3> axial_normals() {
    return {-Vec3::UnitX(), Vec3::UnitX(), -Vec3::UnitY(), Vec3::UnitY(), -Vec3::UnitZ(), Vec3::UnitZ()};
}

std::vector<Vec3> round_normals() {
    std::vector<Vec3> normals;
    constexpr int kSide = 2 * kRoundness + 1;
    for (int i = 0; i < kSide * kSide * kSide; ++i) {
        const Eigen::Array3i point = Eigen::Array3i(i % kSide, i / kSide % kSide, i / kSide / kSide) - kRoundness;
        if (point.abs().maxCoeff() == kRoundness) {
            normals.push_back(point.cast<double>().matrix().normalized());
        }
    }
    return normals;
}

std::vector<Vec3> hull_normals(const CollisionMesh& hull) {
    std::vector<Vec3> areas;
    for (std::size_t i = 0; i < hull.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return from_floats(hull.points[hull.indices[i + n]]); };
        areas.push_back((corner(1) - corner(0)).cross(corner(2) - corner(0)));
    }
    std::ranges::stable_sort(areas, std::greater{}, [](const Vec3& area) { return area.squaredNorm(); });
    std::vector<Vec3> normals = axial_normals();
    for (const Vec3& area : areas) {
        const Vec3 normal = area.normalized();
        if (normals.size() == kMostHullFaces) {
            std::ranges::copy(round_normals(), std::back_inserter(normals));
            break;
        }
        if (!normal.isZero() &&
            std::ranges::none_of(normals, [&](const Vec3& known) { return known.dot(normal) > 1 - kSameFace; })) {
            normals.push_back(normal);
        }
    }
    return normals;
}

}  // namespace

std::vector<Plane> planes_around(const bmap::Shape& shape, const CollisionMesh& hull) {
    using Kind = bmap::Shape::Kind;
    std::vector<Plane> planes;
    if (shape.kind == Kind::hull) {
        for (const Vec3& normal : hull_normals(hull)) {
            double reach = -kInfinity;
            for (const bmap::Vector& point : hull.points) {
                reach = std::max(reach, normal.dot(from_floats(point)));
            }
            planes.push_back({normal, -reach});
        }
        return planes;
    }
    std::vector<Vec3> normals = shape.kind == Kind::box ? axial_normals() : round_normals();
    if (shape.kind == Kind::cylinder) {
        std::erase_if(normals,
                      [&](const Vec3& normal) { return normal[shape.axis] != 0 && std::abs(normal[shape.axis]) != 1; });
    }
    const Vec3 half_size = from_floats(shape.half_size).cwiseMax(kLeastHalfSize);
    planes.reserve(normals.size());
    for (const Vec3& normal : normals) {
        planes.push_back({normal, -normal.dot(from_floats(shape.center)) - normal.cwiseProduct(half_size).norm()});
    }
    return planes;
}

}  // namespace bspc

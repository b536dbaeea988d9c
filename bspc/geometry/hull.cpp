#include "geometry/meshes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <memory>
#include <string>

#include "platform/null_stream.hpp"

// Last, because it defines many macros with common names.
#include <libqhull_r/qhull_ra.h>

namespace bspc {
namespace {

using Point = std::array<float, 3>;

/// In units: thick enough for a physics engine to find contacts, and too thin to see.
constexpr float kHalfThickness = 0.125F;

/// Of the largest coordinate. A small model may be meant to be scaled up; a far one must not lose it to rounding.
constexpr float kMostRelativeHalfThickness = 1.0F / 512;
constexpr float kLeastRelativeHalfThickness = 1.0F / 8192;

class MeshBuilder {
public:
    void add_corner(const Point& point) {
        const auto [place, is_new] = known_.try_emplace(point, static_cast<std::uint32_t>(mesh_.points.size()));
        if (is_new) {
            mesh_.points.push_back(point);
        }
        mesh_.indices.push_back(place->second);
    }

    CollisionMesh finish() && { return std::move(mesh_); }

private:
    CollisionMesh mesh_;
    std::map<Point, std::uint32_t> known_;
};

/// One run of Qhull, with its messages kept off the terminal.
class Qhull {
public:
    Qhull() { qh_zero(state_.get(), messages_); }
    Qhull(const Qhull&) = delete;
    Qhull& operator=(const Qhull&) = delete;

    ~Qhull() {
        int blocks_left = 0;
        int bytes_left = 0;
        qh_freeqhull(state_.get(), False);
        qh_memfreeshort(state_.get(), &blocks_left, &bytes_left);
        if (messages_ != nullptr) {
            std::fclose(messages_);
        }
    }

    /// Empty if the points span no volume.
    CollisionMesh hull(const std::vector<Point>& points) && {
        for (const Point& point : points) {
            coordinates_.insert(coordinates_.end(), point.begin(), point.end());
        }
        // Qt: triangulate. Q12: accept the wide facets that nearly equal points make.
        std::string options = "qhull Qt Q12";
        qhT* qh = state_.get();
        if (qh_new_qhull(qh, 3, static_cast<int>(points.size()), coordinates_.data(), False, options.data(), nullptr,
                         messages_) != 0) {
            return {};
        }
        MeshBuilder builder;
        for (facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
            for (const int corner : facet->toporient != 0 ? std::array{1, 0, 2} : std::array{0, 1, 2}) {
                builder.add_corner(points[qh_pointid(qh, SETelemt_(facet->vertices, corner, vertexT)->point)]);
            }
        }
        return std::move(builder).finish();
    }

private:
    std::unique_ptr<qhT> state_ = std::make_unique<qhT>();
    std::FILE* messages_ = platform::open_null_stream();
    std::vector<coordT> coordinates_;
};

/// Whether the hull is thinner than rounding can make a flat model that lies at a slant.
bool is_flat(const CollisionMesh& hull, float reach) {
    constexpr double kRounding = 1e-6;
    double volume = 0;
    double area = 0;
    for (std::size_t first = 0; first < hull.indices.size(); first += 3) {
        const auto at = [&](std::size_t corner, std::size_t axis) {
            return static_cast<double>(hull.points[hull.indices[first + corner]][axis % 3]) - hull.points[0][axis % 3];
        };
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double normal = (at(1, axis + 1) - at(0, axis + 1)) * (at(2, axis + 2) - at(0, axis + 2)) -
                                  (at(1, axis + 2) - at(0, axis + 2)) * (at(2, axis + 1) - at(0, axis + 1));
            volume += normal * at(0, axis);
            area += std::abs(normal);
        }
    }
    return volume <= area * reach * kRounding;
}

/// The corners of a small cube about each point.
std::vector<Point> thickened(const std::vector<Point>& points, float half) {
    std::vector<Point> corners;
    for (const auto& [x, y, z] : points) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto offset = [&](unsigned bit) { return (corner & bit) != 0 ? half : -half; };
            corners.push_back({x + offset(1), y + offset(2), z + offset(4)});
        }
    }
    return corners;
}

}  // namespace

CollisionMesh collision_mesh(const formats::Model& model) {
    MeshBuilder builder;
    for (const formats::ModelPart& part : model.parts) {
        for (const std::uint32_t index : part.indices) {
            builder.add_corner(part.vertices[index].position);
        }
    }
    return std::move(builder).finish();
}

CollisionMesh fit_hull(const formats::Model& model) {
    std::vector<Point> points = collision_mesh(model).points;
    if (points.empty()) {
        return {};
    }
    // So that the hull does not depend on the order of the triangles.
    std::ranges::sort(points);
    float reach = 0;
    for (const auto& [x, y, z] : points) {
        reach = std::max({reach, std::abs(x), std::abs(y), std::abs(z)});
    }
    if (CollisionMesh hull = Qhull().hull(points); !is_flat(hull, reach)) {
        return hull;
    }
    return Qhull().hull(thickened(
        points, std::clamp(kHalfThickness, reach * kLeastRelativeHalfThickness, reach * kMostRelativeHalfThickness)));
}

}  // namespace bspc

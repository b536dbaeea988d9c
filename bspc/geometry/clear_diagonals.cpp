#include "geometry/triangulate.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/scratch.hpp"
#include "geometry/nearby_points.hpp"

namespace bspc {
namespace {

using Ends = std::pair<std::uint32_t, std::uint32_t>;

/// The shared edges that have some other point near them. Few have, so this pass builds no adjacency.
std::vector<Ends> touched_diagonals(std::span<const Triangle> triangles, NearbyPoints& nearby) {
    const auto key_at = [&](std::uint32_t corner) {
        const Triangle& triangle = triangles[corner / 3];
        return undirected_key_of(triangle[corner % 3], triangle[(corner + 1) % 3]);
    };
    IndexTable earlier(3 * triangles.size());
    std::vector<Ends> touched;
    for (std::uint32_t corner = 0; corner < 3 * triangles.size(); ++corner) {
        const std::uint64_t key = key_at(corner);
        std::uint32_t& slot = earlier.slot_for(key, [&](std::uint32_t other) { return key_at(other) == key; });
        if (const Edge edge = edge_of(key); std::exchange(slot, corner) != kNoIndex && !nearby.touching(edge).empty()) {
            touched.emplace_back(edge.from, edge.to);
        }
    }
    std::ranges::sort(touched);
    return touched;
}

class DiagonalClearer {
public:
    DiagonalClearer(std::vector<Triangle>& triangles, std::span<const Vec3> points, const PointIndex& index,
                    double radius, const Vec3& normal)
        : triangles_(triangles), points_(points), index_(index), radius_(radius), normal_(normal) {
        for (std::size_t slot = 0; slot < triangles.size(); ++slot) {
            put(slot, triangles[slot]);
        }
    }

    /// No point goes in twice, and a flip makes only an edge that is clear, so this ends.
    void clear(std::vector<Ends> pending) {
        while (!pending.empty()) {
            const auto [from, to] = pending.back();
            pending.pop_back();
            const std::vector<std::uint32_t> touching = points_on(from, to);
            if (touching.empty() || !sides_.contains({from, to}) || !sides_.contains({to, from})) {
                continue;
            }
            const Quad quad{from, to, sides_[{from, to}], sides_[{to, from}]};
            if (flip(quad)) {
                continue;
            }
            for (const std::uint32_t point : touching) {
                if (split(quad, point)) {
                    pending.insert(pending.end(),
                                   {{from, point}, {to, point}, {quad.left.apex, point}, {quad.right.apex, point}});
                    break;
                }
            }
        }
    }

private:
    /// The triangle to the left of an edge, and its third corner.
    struct Side {
        std::size_t slot;
        std::uint32_t apex;
    };

    /// The two triangles along an edge.
    struct Quad {
        std::uint32_t from;
        std::uint32_t to;
        Side left;
        Side right;
    };

    /// Sorted, and without the two ends.
    [[nodiscard]] std::vector<std::uint32_t> points_on(std::uint32_t from, std::uint32_t to) const {
        std::vector<PointIndex::Entry> found;
        index_.find_near(points_[from], points_[to], radius_, found);
        std::vector<std::uint32_t> ids;
        for (const PointIndex::Entry& entry : found) {
            if (entry.id != from && entry.id != to) {
                ids.push_back(entry.id);
            }
        }
        std::ranges::sort(ids);
        return ids;
    }

    bool flip(const Quad& quad) {
        const std::uint32_t left = quad.left.apex;
        const std::uint32_t right = quad.right.apex;
        return points_on(left, right).empty() && replace(quad, {{quad.from, right, left}, {quad.to, left, right}});
    }

    bool split(const Quad& quad, std::uint32_t point) {
        const auto [from, to, left, right] = quad;
        return !corners_.contains(point) && replace(quad, {{from, point, left.apex},
                                                           {to, point, right.apex},
                                                           {point, to, left.apex},
                                                           {point, from, right.apex}});
    }

    /// Does nothing if one of the parts would be folded over.
    bool replace(const Quad& quad, const std::vector<Triangle>& parts) {
        if (!std::ranges::all_of(parts, [this](const Triangle& part) { return faces_front(part); })) {
            return false;
        }
        sides_.erase({quad.from, quad.to});
        sides_.erase({quad.to, quad.from});
        put(quad.left.slot, parts[0]);
        put(quad.right.slot, parts[1]);
        for (const Triangle& part : std::span(parts).subspan(2)) {
            triangles_.emplace_back();
            put(triangles_.size() - 1, part);
        }
        return true;
    }

    void put(std::size_t slot, Triangle triangle) {
        triangles_[slot] = triangle;
        for (std::size_t i = 0; i < 3; ++i) {
            sides_[{triangle[i], triangle[(i + 1) % 3]}] = {slot, triangle[(i + 2) % 3]};
            corners_.insert(triangle[i]);
        }
    }

    [[nodiscard]] bool faces_front(const Triangle& triangle) const {
        const Vec3& first = points_[triangle[0]];
        return (points_[triangle[1]] - first).cross(points_[triangle[2]] - first).dot(normal_) > 0;
    }

    std::vector<Triangle>& triangles_;
    std::span<const Vec3> points_;
    const PointIndex& index_;
    double radius_;
    const Vec3& normal_;
    std::map<Ends, Side> sides_;
    std::set<std::uint32_t> corners_;
};

}  // namespace

void clear_diagonals(std::vector<Triangle>& triangles, std::span<const Vec3> points, NearbyPoints& nearby,
                     const PointIndex& index, double radius, const Vec3& normal) {
    if (triangles.size() < 2) {
        return;
    }
    if (std::vector<Ends> touched = touched_diagonals(triangles, nearby); !touched.empty()) {
        DiagonalClearer(triangles, points, index, radius, normal).clear(std::move(touched));
    }
}

}  // namespace bspc

#pragma once

#include "base/scratch.hpp"
#include "geometry/plane.hpp"

namespace bspc {

/// The points start + t direction, for t between `from` and `to`.
struct Ray {
    Vec3 start;
    Vec3 direction;
    double from = 0;
    double to = 1;
    /// A ray that reaches no further than this through a plane does not cross it. One that lies in a plane is behind
    /// it.
    double margin = 0;
};

/// Calls `visit(leaf, from, to)` for each leaf of a BSP tree that the ray passes through, in order, until it returns
/// false. Returns whether the ray got to its end. A negative link is a leaf. For any other, `node_at(link)` gives
/// the node's plane, front link and back link.
template <class NodeAt, class Visit>
bool cast_ray(const Ray& ray, std::int32_t root, const NodeAt& node_at, const Visit& visit) {
    // The far sides of the planes that have been crossed, and where the ray leaves each.
    SmallVector<std::pair<std::int32_t, double>> pending = {{root, ray.to}};
    double from = ray.from;
    while (!pending.empty()) {
        auto [link, to] = pending.back();
        pending.pop_back();
        const Vec3 first = ray.start + from * ray.direction;
        Vec3 last = ray.start + to * ray.direction;
        while (link >= 0) {
            const auto& [plane, front, back] = node_at(link);
            const double near = plane.distance(first);
            const double far = plane.distance(last);
            if (std::min(near, far) >= -ray.margin || std::max(near, far) <= ray.margin) {
                link = near + far > 0 ? front : back;
                continue;
            }
            pending.emplace_back(far > 0 ? front : back, to);
            link = near > 0 ? front : back;
            to = from + (to - from) * near / (near - far);
            last = ray.start + to * ray.direction;
        }
        if (!visit(link, from, to)) {
            return false;
        }
        from = to;
    }
    return true;
}

}  // namespace bspc

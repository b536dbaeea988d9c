#include "bodies.hpp"

namespace loader {
namespace {

BoxTree build_tree(const bmap::Collision& collision, const bmap::Body& body) {
    std::vector<BoxTree::Item> items;
    items.reserve(body.volumes.count + body.triangles.count);
    for (const std::uint32_t index : body.volumes.indices()) {
        Bounds bounds;
        for (const Point& point : collision.volumes[index].points.of(collision.points)) {
            bounds.extend(point);
        }
        items.push_back({FloatBox::around(bounds), index, collision.volumes[index].contents});
    }
    for (const std::uint32_t index : body.triangles.indices()) {
        Bounds bounds;
        for (const std::uint32_t point : collision.triangles[index].points) {
            bounds.extend(collision.points[point]);
        }
        items.push_back({FloatBox::around(bounds), static_cast<std::uint32_t>(collision.volumes.size() + index),
                         collision.triangles[index].contents});
    }
    return BoxTree(std::move(items));
}

Slabs local_slabs(const Sweep& sweep, const Frame& frame) {
    return {frame.local_start(), frame.local_vector(sweep.delta), frame.local_half_size(sweep)};
}

}  // namespace

Bodies::Bodies(const bmap::Collision& collision)
    : volumes_(collision.volumes),
      triangles_(collision.triangles),
      arrays_{collision.sides, collision.corners, collision.points} {
    trees_.reserve(collision.bodies.size());
    for (const bmap::Body& body : collision.bodies) {
        trees_.push_back(build_tree(collision, body));
    }
}

bool Bodies::sweep(std::uint32_t body, const Sweep& sweep, const Frame& frame, Contents mask, Contact& contact) const {
    bool is_hit = false;
    trees_[body].search(local_slabs(sweep, frame), mask, contact.time,
                        [&](std::uint32_t part) { is_hit = sweep_part(part, sweep, frame, contact) || is_hit; });
    return is_hit;
}

Contents Bodies::overlap(std::uint32_t body, const Sweep& sweep, const Frame& frame, Contents mask) const {
    Contents found = 0;
    trees_[body].search(local_slabs(sweep, frame), mask, 0.0, [&](std::uint32_t part) {
        if (Contact contact; sweep_part(part, sweep, frame, contact)) {
            found |= contact.contents & mask;
        }
    });
    return found;
}

bool Bodies::sweep_part(std::uint32_t part, const Sweep& sweep, const Frame& frame, Contact& contact) const {
    if (part < volumes_.size()) {
        return sweep_volume(sweep, frame, volumes_[part], arrays_, contact);
    }
    const bmap::CollisionTriangle& triangle = triangles_[part - volumes_.size()];
    const auto corner = [&](std::size_t i) { return frame.point(arrays_.points[triangle.points[i]]); };
    if (!sweep_triangle(sweep, {corner(0), corner(1), corner(2)}, contact)) {
        return false;
    }
    contact.material = triangle.material;
    contact.contents = triangle.contents;
    return true;
}

}  // namespace loader

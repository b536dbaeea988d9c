#include "space/area_tree.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace bspc {
namespace {

/// For each node, what fills all of it, if one thing does.
std::vector<std::optional<Contents>> uniform_contents(const Tree& tree) {
    std::vector<std::optional<Contents>> uniform(tree.nodes.size());
    for (std::size_t index = tree.nodes.size(); index-- > 0;) {
        const Tree::Node& node = tree.nodes[index];
        if (node.is_leaf()) {
            uniform[index] = is_area(node.contents) ? node.contents : kSolid;
        } else if (uniform[node.front] == uniform[node.back()]) {
            uniform[index] = uniform[node.front];
        }
    }
    return uniform;
}

Placement place(std::span<const Vec3> polygon, const Vec3& normal, const Plane& plane, CarveMargins margins) {
    constexpr double kParallel = 0.99;
    const auto [lowest, highest] = distance_range(polygon, plane);
    if (lowest >= -margins.coplanar && highest <= margins.coplanar) {
        if (const double facing = normal.dot(plane.normal); std::abs(facing) > kParallel) {
            return facing > 0 ? Placement::front : Placement::back;
        }
    }
    if (lowest < -margins.vertex && highest > margins.vertex) {
        return Placement::across;
    }
    return lowest + highest > 0 ? Placement::front : Placement::back;
}

}  // namespace

Contents AreaTree::contents_at(const Vec3& point) const {
    Link link = root;
    while (link >= 0) {
        link = nodes[link].plane.distance(point) > 0 ? nodes[link].front : nodes[link].back;
    }
    return contents_of(link);
}

AreaTree collapse(const PlaneTable& planes, const Tree& tree, Numbering numbering) {
    const std::vector<std::optional<Contents>> uniform = uniform_contents(tree);
    AreaTree result;
    // Links are filled in through pointers, so the nodes must not move.
    result.nodes.reserve(static_cast<std::size_t>(std::ranges::count(uniform, std::optional<Contents>{})));
    std::vector<Contents> numbers;
    const auto number_of = [&](Contents area) {
        if (numbering == Numbering::unchanged) {
            result.area_count = std::max(result.area_count, area + 1);
            return area;
        }
        numbers.resize(std::max<std::size_t>(numbers.size(), area + 1), kSolid);
        return numbers[area] == kSolid ? numbers[area] = result.area_count++ : numbers[area];
    };

    std::vector<std::pair<NodeIndex, AreaTree::Link*>> pending = {{0, &result.root}};
    while (!pending.empty()) {
        const auto [index, link] = pending.back();
        pending.pop_back();
        if (const std::optional<Contents> contents = uniform[index]) {
            *link = AreaTree::leaf(is_area(*contents) ? number_of(*contents) : kSolid);
            continue;
        }
        const Tree::Node& node = tree.nodes[index];
        *link = static_cast<AreaTree::Link>(result.nodes.size());
        result.nodes.push_back({planes[node.plane]});
        pending.emplace_back(node.back(), &result.nodes.back().back);
        pending.emplace_back(node.front, &result.nodes.back().front);
    }
    return result;
}

void enclose(AreaTree& tree, const Box& box) {
    constexpr AreaTree::Link kSides = 6;
    const auto shifted = [](AreaTree::Link link) { return link >= 0 ? link + kSides : link; };
    for (AreaTree::Node& node : tree.nodes) {
        node.front = shifted(node.front);
        node.back = shifted(node.back);
    }
    std::vector<AreaTree::Node> sides;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 normal = Vec3::Unit(axis);
        sides.push_back({Plane::through(box.min(), normal), 2 * axis + 1, AreaTree::leaf(kSolid)});
        sides.push_back({Plane::through(box.max(), normal), AreaTree::leaf(kSolid), 2 * axis + 2});
    }
    sides.back().back = shifted(tree.root);
    tree.nodes.insert(tree.nodes.begin(), sides.begin(), sides.end());
    tree.root = 0;
}

std::vector<Piece> carve(const AreaTree& tree, const Polygon& polygon, const Vec3& normal, CarveMargins margins) {
    /// A polygon in `points`, and the subtree that it has reached.
    struct Part {
        AreaTree::Link link;
        std::size_t first;
        std::size_t size;
    };
    // Most cuts come to nothing, so the parts share storage until it is known which are wanted.
    thread_local struct {
        std::vector<Vec3> points;
        std::vector<Part> pending;
        std::vector<Part> kept;
        PolygonHalves halves;
    } storage;
    auto& [points, pending, kept, halves] = storage;
    points.assign(polygon.begin(), polygon.end());
    pending.assign(1, {tree.root, 0, polygon.size()});
    kept.clear();
    bool is_whole = true;
    while (!pending.empty()) {
        Part part = pending.back();
        pending.pop_back();
        while (part.link >= 0) {
            const AreaTree::Node& node = tree.nodes[part.link];
            const std::span<const Vec3> corners(points.data() + part.first, part.size);
            const Placement placement = place(corners, normal, node.plane, margins);
            if (placement == Placement::across) {
                split(corners, node.plane, margins.vertex, halves);
                pending.push_back({node.back, points.size(), halves.back.size()});
                points.insert(points.end(), halves.back.begin(), halves.back.end());
                part = {node.front, points.size(), halves.front.size()};
                points.insert(points.end(), halves.front.begin(), halves.front.end());
            }
            part.link = placement == Placement::back ? node.back : node.front;
        }
        const bool is_kept = is_area(AreaTree::contents_of(part.link));
        if (is_kept) {
            kept.push_back(part);
        }
        is_whole = is_whole && is_kept && part.link == kept[0].link;
    }
    if (is_whole) {
        kept.assign(1, {kept[0].link, 0, polygon.size()});
    }
    std::vector<Piece> pieces;
    pieces.reserve(kept.size());
    for (const auto& [link, first, size] : kept) {
        pieces.push_back({AreaTree::contents_of(link), Polygon(points.data() + first, points.data() + first + size)});
    }
    return pieces;
}

}  // namespace bspc

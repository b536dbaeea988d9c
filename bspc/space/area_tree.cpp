#include "space/area_tree.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/scratch.hpp"

namespace bspc {
namespace {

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

/// Goes down the tree for as long as the box is further than `margin` from each plane.
template <class Id>
AreaTree::Link descend(const CompactTree<Id>& tree, AreaTree::Link link, const Box& box, double margin) {
    const Vec3 centre = box.center();
    const Vec3 half = box.sizes() / 2;
    while (link >= 0) {
        const auto& node = tree.nodes[link];
        const double middle = node.plane.distance(centre);
        if (std::abs(middle) <= node.plane.normal.cwiseAbs().dot(half) + margin) {
            break;
        }
        link = middle > 0 ? node.front : node.back;
    }
    return link;
}

}  // namespace

std::optional<AreaId> AreaTree::area_at(const Vec3& point) const {
    Link link = root;
    while (link >= 0) {
        link = nodes[link].plane.distance(point) > 0 ? nodes[link].front : nodes[link].back;
    }
    return id_in(link);
}

template <class Id>
CompactTree<Id> collapse(const PlaneTable& planes, const Tree& tree,
                         const std::function<std::optional<Id>(NodeIndex leaf)>& id_of) {
    CompactTree<Id> result;
    // For each node, the one leaf that it becomes, if it does.
    std::vector<std::optional<AreaTree::Link>> uniform(tree.nodes.size());
    for (auto index = static_cast<NodeIndex>(tree.nodes.size()); index-- > 0;) {
        if (const Tree::Node& node = tree.nodes[index]; node.is_leaf()) {
            const std::optional<Id> id = id_of(index);
            uniform[index] = id ? result.leaf(*id) : result.kSolidLeaf;
        } else if (uniform[node.front] == uniform[node.back()]) {
            uniform[index] = uniform[node.front];
        }
    }
    // Links are filled in through pointers, so the nodes must not move.
    result.nodes.reserve(static_cast<std::size_t>(std::ranges::count(uniform, std::optional<AreaTree::Link>{})));
    std::vector<std::pair<NodeIndex, AreaTree::Link*>> pending = {{0, &result.root}};
    while (!pending.empty()) {
        const auto [index, link] = pending.back();
        pending.pop_back();
        if (uniform[index]) {
            *link = *uniform[index];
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

template ChunkTree collapse(const PlaneTable&, const Tree&, const std::function<std::optional<ChunkId>(NodeIndex)>&);

AreaTree collapse_areas(const PlaneTable& planes, const Tree& tree) {
    AreaTree result{collapse<AreaId>(planes, tree, [&](NodeIndex leaf) {
        const Contents contents = tree.nodes[leaf].contents;
        return is_area(contents) ? std::optional(static_cast<AreaId>(contents)) : std::nullopt;
    })};
    std::map<AreaId, AreaId> renumbered;
    for (std::vector<AreaTree::Link*> pending = {&result.root}; !pending.empty();) {
        AreaTree::Link& link = *pending.back();
        pending.pop_back();
        if (link >= 0) {
            pending.insert(pending.end(), {&result.nodes[link].back, &result.nodes[link].front});
        } else if (const std::optional<AreaId> area = AreaTree::id_in(link)) {
            link = AreaTree::leaf(renumbered.try_emplace(*area, AreaId(renumbered.size())).first->second);
        }
    }
    result.area_count = static_cast<int>(renumbered.size());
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
        sides.push_back({Plane::through(box.min(), normal), 2 * axis + 1, AreaTree::kSolidLeaf});
        sides.push_back({Plane::through(box.max(), normal), AreaTree::kSolidLeaf, 2 * axis + 2});
    }
    sides.back().back = shifted(tree.root);
    tree.nodes.insert(tree.nodes.begin(), sides.begin(), sides.end());
    tree.root = 0;
}

template <class Id>
void carve(const CompactTree<Id>& tree, std::span<const Vec3> polygon, const Vec3& normal, CarveMargins margins,
           std::vector<PieceIn<Id>>& pieces) {
    /// A polygon in `points`, and the subtree that it has reached.
    struct Part {
        AreaTree::Link link;
        std::size_t first;
        std::size_t size;
    };
    // Most cuts come to nothing, so the parts share storage until it is known which are wanted.
    SmallVector<Vec3, 256> points(polygon.begin(), polygon.end());
    SmallVector<Part> pending = {{tree.root, 0, polygon.size()}};
    SmallVector<Part> kept;
    PolygonHalves halves;
    bool is_whole = true;
    const Box bounds = bounds_of_all(polygon);
    const double clear = std::max(margins.coplanar, margins.vertex) + kUncertainDistance;
    while (!pending.empty()) {
        Part part = pending.back();
        pending.pop_back();
        while ((part.link = descend(tree, part.link, bounds, clear)) >= 0) {
            const auto& node = tree.nodes[part.link];
            const std::span<const Vec3> corners(points.data() + part.first, part.size);
            const Placement placement = place(corners, normal, node.plane, margins);
            if (placement == Placement::across) {
                halves = split(corners, node.plane, margins.vertex, std::move(halves));
                pending.push_back({node.back, points.size(), halves.back.size()});
                points.insert(points.end(), halves.back.begin(), halves.back.end());
                part = {node.front, points.size(), halves.front.size()};
                points.insert(points.end(), halves.front.begin(), halves.front.end());
            }
            part.link = placement == Placement::back ? node.back : node.front;
        }
        const bool is_kept = part.link != tree.kSolidLeaf;
        if (is_kept) {
            kept.push_back(part);
        }
        is_whole = is_whole && is_kept && part.link == kept[0].link;
    }
    if (is_whole) {
        kept.assign(1, {kept[0].link, 0, polygon.size()});
    }
    for (const auto& [link, first, size] : kept) {
        pieces.push_back({*tree.id_in(link), Polygon(points.data() + first, points.data() + first + size)});
    }
}

template void carve(const CompactTree<AreaId>&, std::span<const Vec3>, const Vec3&, CarveMargins, std::vector<Piece>&);
template void carve(const ChunkTree&, std::span<const Vec3>, const Vec3&, CarveMargins, std::vector<PieceIn<ChunkId>>&);

}  // namespace bspc

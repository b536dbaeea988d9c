// Each shape is grown by the AI's box, so that the AI becomes a point: Lozano-Perez, "Spatial Planning: A Configuration
// Space Approach" (1983).

#include <algorithm>

#include "base/parallel.hpp"
#include "navigation/aas/shapes.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

Plane grown_face(const Shape& shape, const Vec3& normal, const Box& box) {
    const Plane through_origin{normal};
    const double reach = distance_range(shape.corners, through_origin).second;
    return {normal, normal.dot(box.center()) - through_origin.reach_of(box) - reach};
}

/// For each even id, the one that stands for it and for all that are parallel and within kNarrow. That closes the
/// passages which are no wider than the box but for rounding, and spares the tree their slivers.
std::vector<PlaneId> unite_near_planes(const PlaneTable& planes, std::span<const std::vector<PlaneId>> sides) {
    std::vector<int> uses(planes.size());
    for (const std::vector<PlaneId>& list : sides) {
        for (const PlaneId side : list) {
            ++uses[index_of(unflipped(side))];
        }
    }
    std::vector<PlaneId> order;
    order.reserve(planes.size() / 2);
    for (std::uint32_t index = 0; index < planes.size(); index += 2) {
        order.push_back(PlaneId{index});
    }
    std::ranges::sort(order, [&](PlaneId a, PlaneId b) { return comes_before(planes[a], planes[b]); });
    std::vector<PlaneId> united(planes.size());
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::find_if(first, order.end(), [&](PlaneId id) {
            return planes[id].normal != planes[*first].normal || planes[id].d > planes[*first].d + kNarrow;
        });
        const PlaneId commonest =
            *std::ranges::max_element(first, last, {}, [&](PlaneId id) { return uses[index_of(id)]; });
        for (; first != last; ++first) {
            united[index_of(*first)] = commonest;
            united[index_of(flipped(*first))] = flipped(commonest);
        }
    }
    return united;
}

/// The tree has been divided at the volume's faces, so each leaf is inside it or outside.
void fill_leaves(const Volume& volume, int contents, GrownWorld& world) {
    const auto& [planes, bounds, tree, portals] = world.seal;
    std::vector<NodeIndex> pending = {0};
    while (!pending.empty()) {
        const NodeIndex index = pending.back();
        pending.pop_back();
        const Tree::Node& node = tree.nodes[index];
        if (!node.is_leaf()) {
            const Placement placement = place(planes, volume.cell, node.plane);
            if (placement != Placement::back) {
                pending.push_back(node.front);
            }
            if (placement != Placement::front) {
                pending.push_back(node.back());
            }
            continue;
        }
        const auto holds_leaf = [&](PlaneId face) { return place(planes, node.cell, face) == Placement::back; };
        if (node.contents != kSolid && std::ranges::all_of(volume.faces, holds_leaf)) {
            world.contents[index] |= contents;
        }
    }
}

/// A leaf that is yet to be divided, with the parts of the volumes that are in it.
struct Half {
    NodeIndex node = 0;
    int level = 0;
    Cell space;
    std::vector<Volume> volumes;
};

/// An axial plane with about as many of the volumes' corners on each side.
Plane median_plane(const Half& half) {
    std::vector<Vec3> corners;
    for (const Volume& volume : half.volumes) {
        std::ranges::transform(volume.cell, std::back_inserter(corners), &Vertex::position);
    }
    const Box inner = padded(bounds_of(half.space), -1);
    std::erase_if(corners, [&](const Vec3& corner) { return !inner.contains(corner); });
    int axis = 0;
    (corners.empty() ? inner : bounds_of(corners)).sizes().maxCoeff(&axis);
    corners.emplace_back(inner.center());
    const auto median = corners.begin() + std::ssize(corners) / 2;
    std::ranges::nth_element(corners, median, {}, [&](const Vec3& corner) { return corner[axis]; });
    return {Vec3::Unit(axis), -std::round((*median)[axis])};
}

Half part_behind(const PlaneTable& planes, const Half& whole, PlaneId plane, NodeIndex node) {
    Half part{node, whole.level + 1, whole.space};
    clip(planes, part.space, plane);
    for (Volume volume : whole.volumes) {
        clip(planes, volume.cell, plane);
        std::erase_if(volume.faces, [&](PlaneId face) { return !has_face(volume.cell, face); });
        if (!volume.cell.empty()) {
            part.volumes.push_back(std::move(volume));
        }
    }
    return part;
}

Tree build_halved_tree(PlaneTable& planes, Cell space, std::vector<Volume> volumes, int halvings) {
    Tree tree{{{}}};
    std::vector<Half> pending;
    pending.push_back({0, 0, std::move(space), std::move(volumes)});
    while (!pending.empty()) {
        Half half = std::move(pending.back());
        pending.pop_back();
        const bool is_wanted = half.level < halvings && !half.volumes.empty();
        const PlaneId plane = is_wanted ? planes.add(median_plane(half)) : PlaneId{};
        if (!is_wanted || place(planes, half.space, plane) != Placement::across) {
            tree.graft(half.node, build_tree(planes, std::move(half.space), std::move(half.volumes)));
            continue;
        }
        const auto front = static_cast<NodeIndex>(tree.nodes.size());
        tree.nodes[half.node].plane = plane;
        tree.nodes[half.node].front = front;
        tree.nodes.insert(tree.nodes.end(), 2, {.parent = half.node});
        pending.push_back(part_behind(planes, half, flipped(plane), front));
        pending.push_back(part_behind(planes, half, plane, front + 1));
    }
    return tree;
}

}  // namespace

GrownWorld grow_world(std::span<const Shape> shapes, const Box& box, int halvings) {
    GrownWorld world;
    auto& [planes, bounds, tree, portals] = world.seal;
    Box all(Vec3::Zero());
    std::vector<std::vector<PlaneId>> sides(shapes.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Box own = bounds_of(shapes[i].corners);
        all = i == 0 ? own : all.merged(own);
        sides[i].reserve(shapes[i].normals.size());
        for (const Vec3& normal : shapes[i].normals) {
            sides[i].push_back(planes.add(grown_face(shapes[i], normal, box)));
        }
    }
    const std::vector<PlaneId> united = unite_near_planes(planes, sides);
    constexpr double kRoom = 16;
    bounds = add_box(planes,
                     padded({(all.min() - box.max()).array().floor(), (all.max() - box.min()).array().ceil()}, kRoom));

    std::vector<Volume> volumes(shapes.size());
    for_each_index(shapes.size(), [&](std::size_t i) {
        std::ranges::transform(sides[i], sides[i].begin(), [&](PlaneId id) { return united[index_of(id)]; });
        Cell cell = make_cell(world.seal.planes, world.seal.bounds, sides[i]);
        std::vector<PlaneId> faces = faces_of(cell);
        volumes[i] = {std::move(cell), std::move(faces), shapes[i].contents == 0 ? kSolid : kOpen};
    });
    std::vector<std::pair<Volume, int>> fills;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (shapes[i].contents != 0 && !volumes[i].cell.empty()) {
            fills.emplace_back(volumes[i], shapes[i].contents);
        }
    }
    std::erase_if(volumes, [](const Volume& volume) { return volume.cell.empty(); });
    tree = build_halved_tree(planes, make_cell(planes, bounds), std::move(volumes), halvings);
    portals = find_leaf_portals(planes, tree);
    world.contents.resize(tree.nodes.size());
    for (const auto& [volume, contents] : fills) {
        fill_leaves(volume, contents, world);
    }
    return world;
}

}  // namespace bspc::aas

#include "visibility/subdivision.hpp"

#include "base/parallel.hpp"

namespace bspc {
namespace {

/// Gives the leaf two children, and each its half of the leaf's cell. Returns the front one.
NodeIndex split_leaf(const PlaneTable& planes, Tree& tree, NodeIndex leaf, PlaneId plane) {
    const auto front = static_cast<NodeIndex>(tree.nodes.size());
    Cell cell = std::exchange(tree.nodes[leaf].cell, {});
    tree.nodes[leaf].plane = plane;
    tree.nodes[leaf].front = front;
    tree.nodes.push_back({.parent = leaf, .cell = split_off_front(planes, cell, plane)});
    tree.nodes.push_back({.parent = leaf, .cell = std::move(cell)});
    return front;
}

/// The tree with the cells of its leaves.
Tree expand(const AreaTree& areas, PlaneTable& planes) {
    Tree tree;
    tree.nodes.reserve(2 * areas.nodes.size() + 1);
    tree.nodes.push_back({.cell = make_cell(planes, add_world_box(planes))});
    std::vector<std::pair<AreaTree::Link, NodeIndex>> pending = {{areas.root, 0}};
    while (!pending.empty()) {
        const auto [link, index] = pending.back();
        pending.pop_back();
        if (link >= 0) {
            const AreaTree::Node& node = areas.nodes[link];
            const NodeIndex front = split_leaf(planes, tree, index, planes.add(node.plane));
            pending.emplace_back(node.back, front + 1);
            pending.emplace_back(node.front, front);
        } else if (const std::optional<AreaId> area = AreaTree::id_in(link)) {
            tree.nodes[index].contents = contents_of(*area);
        } else {
            tree.nodes[index] = {.parent = tree.nodes[index].parent, .contents = kSolid};
        }
    }
    return tree;
}

/// A node of a subdivision, with its plane in the table, or its number among all the parts.
struct Splitter {
    PlaneId plane{};
    std::uint32_t upper = 0;
    std::uint32_t part = 0;
};

std::vector<Splitter> add_subdivision(DividedSpace& space, AreaId area, const Subdivision& subdivision) {
    // Depth first, so that the order of the chunks does not depend on how finely each is cut.
    std::vector<Splitter> splitters(subdivision.nodes.size());
    for (std::vector<std::uint32_t> pending = {0}; !pending.empty();) {
        Splitter& splitter = splitters[pending.back()];
        const auto& [axis, position, upper, within] = subdivision.nodes[pending.back()];
        pending.pop_back();
        if (upper != 0) {
            splitter = {space.planes.add({Vec3::Unit(axis), -position}), upper};
            pending.insert(pending.end(), {upper, upper + 1});
        } else {
            splitter.part = static_cast<std::uint32_t>(space.parts.size());
            space.parts.push_back({area, within});
        }
    }
    return splitters;
}

/// A tree over the cell, and by node the part that each of its leaves is in.
std::pair<Tree, std::vector<std::uint32_t>> cut_cell(const PlaneTable& planes, Cell cell,
                                                     std::span<const Splitter> splitters) {
    Tree tree;
    tree.nodes.push_back({.cell = std::move(cell)});
    std::vector<std::uint32_t> part_of;
    std::vector<std::pair<std::uint32_t, NodeIndex>> pending = {{0, 0}};
    while (!pending.empty()) {
        const auto [splitter, leaf] = pending.back();
        pending.pop_back();
        const auto& [plane, upper, part] = splitters[splitter];
        if (upper == 0) {
            part_of.resize(tree.nodes.size());
            part_of[leaf] = part;
        } else if (const Placement side = place(planes, tree.nodes[leaf].cell, plane); side != Placement::across) {
            pending.emplace_back(side == Placement::front ? upper : upper + 1, leaf);
        } else {
            const NodeIndex front = split_leaf(planes, tree, leaf, plane);
            pending.emplace_back(upper, front);
            pending.emplace_back(upper + 1, front + 1);
        }
    }
    return {std::move(tree), std::move(part_of)};
}

}  // namespace

DividedSpace divide_space(const AreaTree& areas, std::vector<AreaDetail> details, const SubdivisionSizes& sizes) {
    DividedSpace space;
    space.tree = expand(areas, space.planes);
    std::vector<Tree::Node>& nodes = space.tree.nodes;
    const std::vector<NodeIndex> leaves = space.tree.open_leaves();
    const auto area_in = [&](NodeIndex leaf) { return static_cast<AreaId>(nodes[leaf].contents); };

    const std::vector<OpenBox> box_of_leaf = map_parallel(leaves, [&](NodeIndex leaf) {
        const Box bounds = bounds_of(nodes[leaf].cell);
        return OpenBox{bounds, bounds.volume() > 0 ? volume_of(nodes[leaf].cell) / bounds.volume() : 0};
    });
    std::vector<std::vector<OpenBox>> boxes(areas.area_count);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        boxes[area_in(leaves[i])].push_back(box_of_leaf[i]);
    }
    std::vector<Subdivision> subdivisions(areas.area_count);
    for_each_index(subdivisions.size(), [&](std::size_t area) {
        subdivisions[area] = subdivide(std::move(boxes[area]), std::move(details[area]), sizes);
    });
    std::vector<std::vector<Splitter>> splitters(areas.area_count);
    for (int area = 0; area < areas.area_count; ++area) {
        splitters[area] = add_subdivision(space, AreaId{area}, subdivisions[area]);
    }

    auto pieces = map_parallel(leaves, [&](NodeIndex leaf) {
        return cut_cell(space.planes, std::move(nodes[leaf].cell), splitters[area_in(leaf)]);
    });
    space.part_of.resize(nodes.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        auto& [tree, part_of] = pieces[i];
        space.tree.graft(leaves[i], std::move(tree));
        space.part_of[leaves[i]] = part_of[0];
        space.part_of.insert(space.part_of.end(), part_of.begin() + 1, part_of.end());
    }
    return space;
}

}  // namespace bspc

#include "space/tree.hpp"

#include <utility>

#include "base/parallel.hpp"
#include "base/scratch.hpp"

namespace bspc {
namespace {

/// Sends a face of `leaf` down the subtree on its other side.
void add_portals(const PlaneTable& planes, const Tree& tree, NodeIndex leaf, Winding face, NodeIndex beyond,
                 std::vector<LeafPortal>& portals) {
    SmallVector<std::pair<NodeIndex, Winding>> pending;
    pending.emplace_back(beyond, std::move(face));
    while (!pending.empty()) {
        auto [index, winding] = std::move(pending.back());
        pending.pop_back();
        while (!tree.nodes[index].is_leaf()) {
            const Tree::Node& node = tree.nodes[index];
            const Placement placement = place(planes, winding, node.plane);
            if (placement != Placement::across) {
                index = placement == Placement::front ? node.front : node.back();
                continue;
            }
            if (tree.nodes[node.back()].contents != kSolid) {
                pending.emplace_back(node.back(), part_behind(planes, winding, node.plane));
            }
            index = node.front;
            if (tree.nodes[index].contents != kSolid) {
                winding = part_behind(planes, winding, flipped(node.plane));
            }
        }
        if (tree.nodes[index].contents != kSolid) {
            portals.push_back({leaf, index, std::move(winding)});
        }
    }
}

enum class Faces : std::uint8_t { all, unflipped };

std::vector<LeafPortal> portals_through(const PlaneTable& planes, const Tree& tree, NodeIndex leaf, Faces faces) {
    const Cell& cell = tree.nodes[leaf].cell;
    std::vector<LeafPortal> portals;
    for (NodeIndex child = leaf; child != 0; child = tree.nodes[child].parent) {
        const Tree::Node& ancestor = tree.nodes[tree.nodes[child].parent];
        const bool in_front = child == ancestor.front;
        const NodeIndex beyond = in_front ? ancestor.back() : ancestor.front;
        const PlaneId face = in_front ? flipped(ancestor.plane) : ancestor.plane;
        if ((faces == Faces::all || !in_front) && tree.nodes[beyond].contents != kSolid && has_face(cell, face)) {
            add_portals(planes, tree, leaf, face_of(cell, face), beyond, portals);
        }
    }
    return portals;
}

}  // namespace

std::vector<LeafPortal> find_leaf_portals(const PlaneTable& planes, const Tree& tree) {
    const std::vector<NodeIndex> leaves = tree.open_leaves();
    return concatenate(
        map_parallel(leaves, [&](NodeIndex leaf) { return portals_through(planes, tree, leaf, Faces::unflipped); }));
}

std::vector<LeafPortal> find_portals_from(const PlaneTable& planes, const Tree& tree, NodeIndex leaf) {
    return portals_through(planes, tree, leaf, Faces::all);
}

}  // namespace bspc

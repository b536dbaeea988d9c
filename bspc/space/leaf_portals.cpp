#include "space/tree.hpp"

#include <algorithm>
#include <ranges>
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

void add_portals_through(const PlaneTable& planes, const Tree& tree, NodeIndex leaf, Faces faces,
                         std::vector<LeafPortal>& portals) {
    const Cell& cell = tree.nodes[leaf].cell;
    for (NodeIndex child = leaf; child != 0; child = tree.nodes[child].parent) {
        const Tree::Node& ancestor = tree.nodes[tree.nodes[child].parent];
        const bool in_front = child == ancestor.front;
        const NodeIndex beyond = in_front ? ancestor.back() : ancestor.front;
        const PlaneId face = in_front ? flipped(ancestor.plane) : ancestor.plane;
        if ((faces == Faces::all || !in_front) && tree.nodes[beyond].contents != kSolid && has_face(cell, face)) {
            add_portals(planes, tree, leaf, face_of(cell, face), beyond, portals);
        }
    }
}

}  // namespace

std::vector<LeafPortal> find_leaf_portals(const PlaneTable& planes, const Tree& tree, Windings windings) {
    constexpr std::size_t kLeavesInAJob = 128;
    const std::vector<NodeIndex> leaves = tree.open_leaves();
    std::vector<std::vector<LeafPortal>> found((leaves.size() + kLeavesInAJob - 1) / kLeavesInAJob);
    for_each_index(found.size(), [&](std::size_t job) {
        std::vector<LeafPortal> portals;
        for (std::size_t i = job * kLeavesInAJob; i < std::min(leaves.size(), (job + 1) * kLeavesInAJob); ++i) {
            add_portals_through(planes, tree, leaves[i], Faces::unflipped, portals);
        }
        if (windings == Windings::dropped) {
            std::ranges::for_each(portals, [](LeafPortal& portal) { portal.winding = Winding(); });
        }
        portals.shrink_to_fit();
        found[job] = std::move(portals);
    });
    return concatenate(std::move(found));
}

Winding winding_of(const PlaneTable& planes, const Tree& tree, const LeafPortal& portal) {
    if (!portal.winding.empty()) {
        return portal.winding;
    }
    // Children come after their parent, so the two leaves' ways up meet at the node whose plane they share.
    SmallVector<NodeIndex> way_down;
    NodeIndex own = portal.from;
    NodeIndex other = portal.to;
    while (tree.nodes[own].parent != tree.nodes[other].parent) {
        if (own > other) {
            own = tree.nodes[own].parent;
        } else {
            way_down.push_back(std::exchange(other, tree.nodes[other].parent));
        }
    }
    const auto outward_plane = [&](NodeIndex child) {
        const Tree::Node& parent = tree.nodes[tree.nodes[child].parent];
        return child == parent.front ? flipped(parent.plane) : parent.plane;
    };
    Winding winding = face_of(tree.nodes[portal.from].cell, outward_plane(own));
    for (const NodeIndex node : std::views::reverse(way_down)) {
        if (const PlaneId plane = outward_plane(node); place(planes, winding, plane) == Placement::across) {
            winding = part_behind(planes, winding, plane);
        }
    }
    return winding;
}

std::vector<LeafPortal> find_portals_from(const PlaneTable& planes, const Tree& tree, NodeIndex leaf) {
    std::vector<LeafPortal> portals;
    add_portals_through(planes, tree, leaf, Faces::all, portals);
    return portals;
}

}  // namespace bspc

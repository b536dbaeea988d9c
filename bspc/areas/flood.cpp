#include "areas/flood.hpp"

#include <algorithm>

#include "disjoint_sets.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// The leaves that are not solid and that a point on a real surface would touch.
std::vector<NodeIndex> leaves_beside(const Seal& seal, const Vec3& point) {
    constexpr double kReach = kSkin + kSnap;
    std::vector<NodeIndex> leaves;
    std::vector<NodeIndex> pending = {0};
    while (!pending.empty()) {
        const NodeIndex index = pending.back();
        pending.pop_back();
        const Tree::Node& node = seal.tree.nodes[index];
        if (node.is_leaf()) {
            if (node.contents != kSolid && bounds_of(node.cell).exteriorDistance(point) <= 2 * kReach) {
                leaves.push_back(index);
            }
            continue;
        }
        const double distance = seal.planes[node.plane].distance(point);
        if (distance > -kReach) {
            pending.push_back(node.front);
        }
        if (distance < kReach) {
            pending.push_back(node.back());
        }
    }
    return leaves;
}

}  // namespace

Flood flood_areas(Seal& seal, std::span<const Seed> seeds) {
    std::vector<Tree::Node>& nodes = seal.tree.nodes;
    // Spaces run through areaportals, and rooms stop at them.
    DisjointSets spaces(nodes.size());
    DisjointSets rooms(nodes.size());
    for (const LeafPortal& portal : seal.portals) {
        spaces.join(portal.from, portal.to);
        if (nodes[portal.from].contents == kOpen && nodes[portal.to].contents == kOpen) {
            rooms.join(portal.from, portal.to);
        }
    }
    const std::vector<NodeIndex> leaves = seal.tree.open_leaves();
    std::vector<bool> is_outside(nodes.size());
    for (const NodeIndex leaf : leaves) {
        if (seal.touches_outside(leaf)) {
            is_outside[spaces.find(leaf)] = true;
        }
    }

    Flood flood;
    std::vector<PlacedSeed> touching_outside;
    std::vector<bool> is_reached(nodes.size());
    const auto reach = [&](const Seed& seed, NodeIndex leaf, std::vector<PlacedSeed>& if_outside) {
        if (is_outside[spaces.find(leaf)]) {
            if_outside.push_back({seed, leaf});
        } else {
            is_reached[spaces.find(leaf)] = true;
        }
    };
    for (const Seed& seed : seeds) {
        if (const NodeIndex leaf = seal.tree.leaf_at(seal.planes, seed.position); nodes[leaf].contents != kSolid) {
            reach(seed, leaf, flood.leaking);
            continue;
        }
        for (const NodeIndex leaf : leaves_beside(seal, seed.position)) {
            reach(seed, leaf, touching_outside);
        }
    }
    if (!flood.leaking.empty()) {
        return flood;
    }

    // A set's root is its lowest member, so it comes first.
    for (const NodeIndex leaf : leaves) {
        Contents& contents = nodes[leaf].contents;
        if (contents != kOpen) {
            continue;
        }
        if (const NodeIndex first = rooms.find(leaf); first != leaf) {
            contents = nodes[first].contents;
        } else {
            contents = is_reached[spaces.find(leaf)] ? flood.area_count++ : kVoid;
        }
    }
    if (flood.area_count == 0) {
        flood.leaking = std::move(touching_outside);
    }
    return flood;
}

}  // namespace bspc

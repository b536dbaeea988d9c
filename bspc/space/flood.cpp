#include "space/flood.hpp"

#include <map>

#include "base/disjoint_sets.hpp"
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

/// Measures each space. A pair is the lowest leaf of a space, which identifies it, and one of its leaves.
std::vector<EmptySpace> measure(const Tree& tree, std::span<const std::pair<NodeIndex, NodeIndex>> leaves_by_space) {
    std::map<NodeIndex, std::pair<EmptySpace, double>> found;
    for (const auto& [space, leaf] : leaves_by_space) {
        auto& [measures, largest] = found[space];
        const Cell& cell = tree.nodes[leaf].cell;
        const double volume = volume_of(cell);
        measures.bounds.extend(bounds_of(cell));
        measures.volume += volume;
        if (volume >= largest) {
            largest = volume;
            measures.point = centre_of(cell);
        }
    }
    std::vector<EmptySpace> spaces;
    spaces.reserve(found.size());
    for (const auto& entry : found) {
        spaces.push_back(entry.second.first);
    }
    return spaces;
}

/// Sorts the seeds into the flood's lists. Returns those on a surface that has the outside beside it, and those that
/// are outside and may be.
template <class IsOutside>
std::vector<PlacedSeed> place_seeds(const Seal& seal, std::span<const Seed> seeds, const IsOutside& is_outside,
                                    Flood& flood) {
    std::vector<PlacedSeed> touching_outside;
    for (const Seed& seed : seeds) {
        if (const NodeIndex leaf = seal.tree.leaf_at(seal.planes, seed.position);
            seal.tree.nodes[leaf].contents != kSolid) {
            std::vector<PlacedSeed>& outside = seed.may_be_outside ? touching_outside : flood.leaking;
            (is_outside(leaf) ? outside : flood.sealed).push_back({seed, leaf});
            continue;
        }
        const std::vector<NodeIndex> beside = leaves_beside(seal, seed.position);
        for (const NodeIndex leaf : beside) {
            (is_outside(leaf) ? touching_outside : flood.sealed).push_back({seed, leaf});
        }
        if (beside.empty()) {
            flood.buried.push_back(seed);
        }
    }
    return touching_outside;
}

}  // namespace

Flood flood_areas(Seal& seal, std::span<const Seed> seeds, Outside outside) {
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
    const auto leads_out = [&](NodeIndex leaf) -> bool { return is_outside[spaces.find(leaf)]; };
    std::vector<PlacedSeed> touching_outside = place_seeds(seal, seeds, leads_out, flood);
    if (flood.leaking.empty() && flood.sealed.empty()) {
        flood.leaking = std::move(touching_outside);
    }
    const bool has_no_entity = flood.leaking.empty() && flood.sealed.empty();
    std::vector<bool> is_reached(nodes.size(), has_no_entity);
    if (outside == Outside::is_a_leak && (has_no_entity || !flood.leaking.empty())) {
        return flood;
    }
    for (const std::vector<PlacedSeed>* list : {&flood.sealed, &flood.leaking}) {
        for (const PlacedSeed& placed : *list) {
            is_reached[spaces.find(placed.leaf)] = true;
        }
    }
    flood.leaking.clear();

    std::vector<std::pair<NodeIndex, NodeIndex>> unreached;
    // A set's root is its lowest member, so it comes first.
    for (const NodeIndex leaf : leaves) {
        Contents& contents = nodes[leaf].contents;
        if (contents != kOpen) {
            continue;
        }
        if (const NodeIndex first = rooms.find(leaf); first != leaf) {
            contents = nodes[first].contents;
        } else {
            contents = is_reached[spaces.find(leaf)] ? contents_of(AreaId{flood.area_count++}) : kVoid;
        }
        if (contents == kVoid && !leads_out(leaf)) {
            unreached.emplace_back(spaces.find(leaf), leaf);
        }
    }
    flood.empty_spaces = measure(seal.tree, unreached);
    return flood;
}

}  // namespace bspc

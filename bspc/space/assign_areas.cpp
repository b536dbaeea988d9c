#include "space/areas.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/scratch.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Stands for a subtree that holds more than one of the areas and the void.
constexpr Contents kMixed = kOpen;

bool can_claim(Contents contents) {
    return is_area(contents) || contents == kVoid;
}

/// The seal's tree, prepared for asking which of its leaves come within kSkin of a cell.
class SealClaims {
public:
    /// Adds the planes that the claims are bounded by.
    SealClaims(const Seal& seal, PlaneTable& planes) : seal_(seal), planes_(planes), nodes_(seal.tree.nodes.size()) {
        for (std::size_t index = nodes_.size(); index-- > 0;) {
            const Tree::Node& node = seal.tree.nodes[index];
            Node& summary = nodes_[index];
            if (node.is_leaf()) {
                if (can_claim(node.contents)) {
                    summary.holds = node.contents;
                    summary.reach = padded(bounds_of(node.cell), 2 * kSkin);
                }
                continue;
            }
            for (const NodeIndex child : {node.front, node.back()}) {
                const Node& below = nodes_[child];
                if (below.holds != kSolid) {
                    const Plane& plane = seal.planes[child == node.front ? flipped(node.plane) : node.plane];
                    nodes_[child].limit = planes.add(plane.moved(kSkin));
                    summary.holds = summary.holds == kSolid || summary.holds == below.holds ? below.holds : kMixed;
                    summary.reach.extend(below.reach);
                }
            }
        }
    }

    struct Owners {
        /// kOpen where nothing claims the cell.
        Contents owner = kOpen;
        /// The parts of the cell that other areas, or the void, claim.
        std::vector<Volume> others;
    };

    [[nodiscard]] Owners owners_of(const Cell& cell) const {
        Owners owners;
        if (const Contents middle = seal_.tree.nodes[seal_.tree.leaf_at(seal_.planes, centre_of(cell))].contents;
            can_claim(middle)) {
            owners.owner = middle;
        }
        const Box bounds = bounds_of(cell);
        // Clipping costs far more than comparing boxes, so it waits until the box of another owner's leaf has been
        // found.
        SmallVector<NodeIndex> pending = {0};
        while (!pending.empty()) {
            const NodeIndex index = pending.back();
            pending.pop_back();
            const Node& summary = nodes_[index];
            if (summary.holds == kSolid || (summary.holds == owners.owner && summary.holds != kMixed) ||
                !summary.reach.intersects(bounds) || (index != 0 && is_beyond(cell, bounds, summary.limit))) {
                continue;
            }
            if (const Tree::Node& node = seal_.tree.nodes[index]; !node.is_leaf()) {
                pending.push_back(node.back());
                pending.push_back(node.front);
            } else if (Cell claim = claim_of(index, cell); claim.empty()) {
                continue;
            } else if (owners.owner == kOpen) {
                owners.owner = summary.holds;
            } else {
                std::vector<PlaneId> faces = faces_of(claim);
                std::erase_if(faces, [&](PlaneId face) { return has_face(cell, face); });
                owners.others.push_back({std::move(claim), std::move(faces), summary.holds});
            }
        }
        return owners;
    }

private:
    struct Node {
        /// The one area or void below, kMixed, or kSolid for none.
        Contents holds = kSolid;
        /// The parent's plane, facing out of this node and moved out by kSkin.
        PlaneId limit{};
        /// Holds all the claims below. Planes alone would let a sharp leaf's claim run far past its tip.
        Box reach;
    };

    [[nodiscard]] bool is_beyond(const Cell& cell, const Box& bounds, PlaneId limit) const {
        const Plane& plane = planes_[limit];
        const double middle = plane.distance(bounds.center());
        return std::abs(middle) > plane.reach_of(bounds) + kRounding ? middle > 0
                                                                     : place(planes_, cell, limit) == Placement::front;
    }

    [[nodiscard]] Cell claim_of(NodeIndex leaf, Cell cell) const {
        for (NodeIndex index = leaf; index != 0 && !cell.empty(); index = seal_.tree.nodes[index].parent) {
            clip(planes_, cell, nodes_[index].limit);
        }
        return bounds_of(cell).intersects(nodes_[leaf].reach) ? cell : Cell{};
    }

    const Seal& seal_;
    const PlaneTable& planes_;
    std::vector<Node> nodes_;
};

/// The area that shares the most surface with a sliver; else the void if it touches that; else kOpen.
Contents best_neighbour(const Tree& tree, std::span<const LeafPortal> portals) {
    std::map<Contents, double> shared;
    for (const LeafPortal& portal : portals) {
        if (const Contents contents = tree.nodes[portal.to].contents; can_claim(contents)) {
            shared[contents] += area_of(to_polygon(portal.winding));
        }
    }
    const auto rank = [](const auto& entry) { return std::pair{is_area(entry.first), entry.second}; };
    return shared.empty() ? kOpen : std::ranges::max_element(shared, {}, rank)->first;
}

/// Spreads the areas and the void into the unclaimed leaves, one layer at a time.
void share_out_slivers(const PlaneTable& planes, Tree& tree) {
    std::vector<NodeIndex> layer = tree.open_leaves();
    std::erase_if(layer, [&](NodeIndex leaf) { return tree.nodes[leaf].contents != kOpen; });
    while (!layer.empty()) {
        const auto portals = map_parallel(layer, [&](NodeIndex leaf) { return find_portals_from(planes, tree, leaf); });
        const auto owners = map_parallel(portals, [&](const auto& around) { return best_neighbour(tree, around); });
        for (std::size_t i = 0; i < layer.size(); ++i) {
            tree.nodes[layer[i]].contents = owners[i];
        }
        layer.clear();
        for (std::size_t i = 0; i < owners.size(); ++i) {
            for (const LeafPortal& portal : portals[i]) {
                if (owners[i] != kOpen && tree.nodes[portal.to].contents == kOpen) {
                    layer.push_back(portal.to);
                }
            }
        }
        sort_unique(layer);
    }
}

}  // namespace

AreaTree assign_areas(ExactTree exact, const Seal& seal) {
    Tree& tree = exact.tree;
    const SealClaims claims(seal, exact.planes);
    const std::vector<NodeIndex> leaves = tree.open_leaves();
    std::vector<Tree> divided = map_parallel(leaves, [&](NodeIndex leaf) {
        Tree::Node& node = tree.nodes[leaf];
        SealClaims::Owners owners = claims.owners_of(node.cell);
        node.contents = owners.owner;
        return owners.others.empty() ? Tree{}
                                     : build_tree(exact.planes, node.cell, std::move(owners.others), owners.owner);
    });
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        if (!divided[i].nodes.empty()) {
            tree.graft(leaves[i], std::move(divided[i]));
        }
    }
    share_out_slivers(exact.planes, tree);
    return collapse_areas(exact.planes, tree);
}

AreaTree one_area(ExactTree exact) {
    for (const NodeIndex leaf : exact.tree.open_leaves()) {
        exact.tree.nodes[leaf].contents = contents_of(AreaId{0});
    }
    return collapse_areas(exact.planes, exact.tree);
}

}  // namespace bspc

#pragma once

#include <vector>

#include "tree/tree.hpp"

namespace bspc {

/// A convex opening, with area, between two leaves that are not solid.
struct LeafPortal {
    NodeIndex from = 0;
    NodeIndex to = 0;
    /// Faces `to`.
    Winding winding;
};

/// Every leaf portal of the tree, once.
std::vector<LeafPortal> find_leaf_portals(const PlaneTable& planes, const Tree& tree);

/// The portals that lead out of one leaf.
std::vector<LeafPortal> find_portals_from(const PlaneTable& planes, const Tree& tree, NodeIndex leaf);

}  // namespace bspc

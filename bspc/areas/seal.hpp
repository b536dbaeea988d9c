#pragma once

#include <span>
#include <vector>

#include "areas/portal_faces.hpp"
#include "tree/leaf_portals.hpp"

namespace bspc {

/// The world with every opaque brush and areaportal grown by kSkin. Whatever is connected here is connected by an
/// opening wider than a hairline, however the tree has sliced it, so this tree alone decides leaks and areas.
struct Seal {
    /// Extends the brushes' table.
    PlaneTable planes;
    BoxPlanes bounds{};
    /// Its leaves are kSolid, kPortal or kOpen, until the flood gives the open ones to areas and the void.
    Tree tree;
    std::vector<LeafPortal> portals;

    [[nodiscard]] bool touches_outside(NodeIndex leaf) const;
    /// The space within `bounds`.
    [[nodiscard]] Box box() const;
};

Seal build_seal(const Brushes& brushes, std::span<const PortalFace> portals);

/// The world as it was drawn, divided at every areaportal. Its leaves are kSolid or kOpen.
struct ExactTree {
    /// Extends the brushes' table.
    PlaneTable planes;
    Tree tree;
};

ExactTree build_exact_tree(const Brushes& brushes, std::span<const PortalFace> portals);

}  // namespace bspc

#pragma once

#include <span>
#include <vector>

#include "geometry/cell.hpp"
#include "space/brushes.hpp"
#include "space/tree.hpp"

namespace bspc {

/// The one face of an areaportal brush that divides space. It blocks exactly its own outline.
struct PortalFace {
    formats::MapPrimitive source;
    PlaneId plane{};
    Polygon polygon;
};

/// Where a brush has several areaportal sides, takes the one with the most open space before it. For a volume,
/// takes a face across its thinnest direction.
std::vector<PortalFace> find_portal_faces(const Brushes& brushes, const Materials& materials, Faults& faults);

/// The outward planes of the cell grown by kSkin. Sharp edges and tips are bevelled, so that the result reaches at
/// most 2 kSkin or so beyond the cell whichever way it is turned.
std::vector<Plane> grow(const PlaneTable& planes, const Cell& cell);

/// The outward planes, square to the polygon, of its outline grown by kSkin.
std::vector<Plane> grow_outline(const Polygon& polygon, const Vec3& normal);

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

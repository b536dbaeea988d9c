#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/cell.hpp"

namespace bspc {

/// An area's number. It serves as an index, but no other number converts to it.
enum AreaId : std::int32_t {};

/// What fills a leaf of a Tree: an area, or one of the constants below.
enum class Contents : std::int32_t {};

constexpr Contents kSolid{-1};
/// Open space that has not been given to an area.
constexpr Contents kOpen{-2};
/// Open space within kSkin of an areaportal.
constexpr Contents kPortal{-3};
/// Open space that no entity can reach: the outside, and sealed rooms that hold none.
constexpr Contents kVoid{-4};

constexpr Contents contents_of(AreaId area) {
    return Contents{area};
}
constexpr bool is_area(Contents contents) {
    return contents >= Contents{0};
}

using NodeIndex = std::uint32_t;

/// A BSP tree over a convex cell. Every node's plane really divides that node's space. The root is node 0, and
/// children come after their parent, so a reverse loop visits children first.
struct Tree {
    struct Node {
        /// Always an unflipped id.
        PlaneId plane{};
        /// The back child follows the front one. 0 in a leaf.
        NodeIndex front = 0;
        NodeIndex parent = 0;
        Contents contents = kOpen;
        /// The space of a leaf that is not solid; otherwise empty.
        Cell cell;

        [[nodiscard]] bool is_leaf() const { return front == 0; }
        [[nodiscard]] NodeIndex back() const { return front + 1; }
    };

    std::vector<Node> nodes;

    /// The leaves that are not solid.
    [[nodiscard]] std::vector<NodeIndex> open_leaves() const;
    /// A point on a plane goes to the back.
    [[nodiscard]] NodeIndex leaf_at(const PlaneTable& planes, const Vec3& point) const;
    /// Replaces the leaf by a tree over the same space. Other nodes keep their indices.
    void graft(NodeIndex leaf, Tree subtree);
};

/// A convex piece of the input to a tree.
struct Volume {
    Cell cell;
    /// The faces that must end up on node planes: for a volume that fills space, all that lie inside the tree's cell.
    std::vector<PlaneId> faces;
    /// kOpen only divides space. kPortal yields to any other volume that overlaps it.
    Contents contents = kSolid;
};

/// Divides `space` until each leaf is wholly inside or outside each volume, all of which lie within it.
/// Leaves outside all volumes get `background`. Large subtrees are built in parallel.
Tree build_tree(const PlaneTable& planes, Cell space, std::vector<Volume> volumes, Contents background = kOpen);

/// A convex opening, with area, between two leaves that are not solid.
struct LeafPortal {
    NodeIndex from = 0;
    NodeIndex to = 0;
    /// Faces `to`. Empty where the windings were dropped.
    Winding winding;
};

/// The windings take more memory than the tree does, and a flood needs none of them.
enum class Windings : std::uint8_t { kept, dropped };

/// Every leaf portal of the tree, once.
std::vector<LeafPortal> find_leaf_portals(const PlaneTable& planes, const Tree& tree,
                                          Windings windings = Windings::kept);

/// The portal's winding, which is made again if it was dropped.
Winding winding_of(const PlaneTable& planes, const Tree& tree, const LeafPortal& portal);

/// The portals that lead out of one leaf.
std::vector<LeafPortal> find_portals_from(const PlaneTable& planes, const Tree& tree, NodeIndex leaf);

/// The part of a volume inside one node. Its faces are those not yet on a node plane.
struct Fragment : Volume {
    Box bounds;
};

/// One of the fragments' faces, unflipped, chosen to keep the tree small and shallow. The choice affects speed and
/// size only, never which points are solid. Each fragment has a face. Takes bounded time, by sampling.
PlaneId choose_splitter(const PlaneTable& planes, std::span<const Fragment> fragments);

}  // namespace bspc

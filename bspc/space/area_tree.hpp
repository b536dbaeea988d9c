#pragma once

#include <cstdint>
#include <vector>

#include "space/tree.hpp"

namespace bspc {

/// The finished tree of a model: every leaf is solid or in an area, and no subtree is all one thing.
/// Nodes are in pre-order.
struct AreaTree {
    /// A node's index if not negative; otherwise a leaf.
    using Link = std::int32_t;

    struct Node {
        Plane plane;
        Link front = 0;
        Link back = 0;
    };

    static constexpr Link leaf(Contents contents) { return -2 - contents; }
    static constexpr Contents contents_of(Link leaf) { return -2 - leaf; }

    Link root = leaf(kSolid);
    std::vector<Node> nodes;
    int area_count = 0;

    /// An area or kSolid. A point on a plane goes to the back.
    [[nodiscard]] Contents contents_at(const Vec3& point) const;
};

enum class Numbering : std::uint8_t { in_tree_order, unchanged };

/// Whatever is not in an area becomes solid.
AreaTree collapse(const PlaneTable& planes, const Tree& tree, Numbering numbering = Numbering::in_tree_order);

/// Makes all that lies outside the box solid.
void enclose(AreaTree& tree, const Box& box);

/// How a polygon that nearly touches a plane is treated.
struct CarveMargins {
    /// A polygon that is parallel to a plane and all this close to it goes to the side that it faces.
    double coplanar = 0;
    /// A polygon is not cut for the sake of vertices that are this close.
    double vertex = 0;
};

struct Piece {
    Contents area = 0;
    Polygon polygon;
};

/// The parts of the polygon whose front is in an area. One that is wholly in one area comes back uncut.
std::vector<Piece> carve(const AreaTree& tree, const Polygon& polygon, const Vec3& normal, CarveMargins margins);

}  // namespace bspc

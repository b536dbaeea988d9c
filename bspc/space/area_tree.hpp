#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "space/tree.hpp"

namespace bspc {

/// A chunk's number. It serves as an index, but no other number converts to it.
enum ChunkId : std::uint32_t {};

/// A finished tree: every leaf is solid or has an `Id`, and no subtree is all one thing. Nodes are in pre-order.
template <class Id>
struct CompactTree {
    /// A node's index if not negative. Otherwise a leaf: -1 for solid, and -2 - id for the others.
    using Link = std::int32_t;

    struct Node {
        Plane plane;
        Link front = 0;
        Link back = 0;
    };

    static constexpr Link kSolidLeaf = -1;
    static constexpr Link leaf(Id id) { return -2 - static_cast<Link>(id); }
    /// Nothing for a solid leaf.
    static constexpr std::optional<Id> id_in(Link leaf) {
        return leaf == kSolidLeaf ? std::nullopt : std::optional(Id(-2 - leaf));
    }

    Link root = kSolidLeaf;
    std::vector<Node> nodes;
};

using ChunkTree = CompactTree<ChunkId>;

struct AreaTree : CompactTree<AreaId> {
    int area_count = 0;

    /// Nothing in solid. A point on a plane goes to the back.
    [[nodiscard]] std::optional<AreaId> area_at(const Vec3& point) const;
    /// For the cache, which cannot take a derived struct apart by itself.
    static auto fields_of(auto& tree) { return std::tie(tree.root, tree.nodes, tree.area_count); }
};

/// Gives each leaf its id, or makes it solid if it has none, and merges the subtrees that are all one thing.
template <class Id>
CompactTree<Id> collapse(const PlaneTable& planes, const Tree& tree,
                         const std::function<std::optional<Id>(NodeIndex leaf)>& id_of);

/// Whatever is not in an area becomes solid. The areas are renumbered in the order of the tree.
AreaTree collapse_areas(const PlaneTable& planes, const Tree& tree);

/// Makes all that lies outside the box solid.
void enclose(AreaTree& tree, const Box& box);

/// How a polygon that nearly touches a plane is treated.
struct CarveMargins {
    /// A polygon that is parallel to a plane and all this close to it goes to the side that it faces.
    double coplanar = 0;
    /// A polygon is not cut for the sake of vertices that are this close.
    double vertex = 0;
};

template <class Id>
struct PieceIn {
    Id owner{};
    Polygon polygon;
};
using Piece = PieceIn<AreaId>;

/// Appends the parts of the polygon whose front is not in solid. One that is wholly in one area, or chunk, stays uncut.
template <class Id>
void carve(const CompactTree<Id>& tree, std::span<const Vec3> polygon, const Vec3& normal, CarveMargins margins,
           std::vector<PieceIn<Id>>& pieces);

template <class Id>
std::vector<PieceIn<Id>> carve(const CompactTree<Id>& tree, const Polygon& polygon, const Vec3& normal,
                               CarveMargins margins) {
    std::vector<PieceIn<Id>> pieces;
    carve(tree, polygon, normal, margins, pieces);
    return pieces;
}

}  // namespace bspc

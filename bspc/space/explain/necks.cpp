#include "space/explain/holes.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// A plane across a leaf is a neck if each side has this many times as much opening as the plane would add.
constexpr double kLeastNarrowing = 1.5;
constexpr std::size_t kMostPlanesPerLeaf = 6;
constexpr std::size_t kMostLeaves = 512;

struct Neck {
    double narrowing = 0;
    PlaneId plane{};
};

/// The planes on which the leaf's portals end against solid.
std::vector<PlaneId> walls_beside(const Seal& seal, std::span<const LeafPortal> portals) {
    std::vector<PlaneId> walls;
    for (const LeafPortal& portal : portals) {
        for (std::size_t i = 0; i < portal.winding.size(); ++i) {
            const Vertex& from = portal.winding[i];
            const Vec3 middle = (from.position + portal.winding[(i + 1) % portal.winding.size()].position) / 2;
            const Vec3& through = seal.planes[from.planes[0]].normal;
            const Vec3& edge = seal.planes[from.planes[2]].normal;
            const Vec3 probe = middle + kSnap * (through + edge).normalized();
            if (seal.tree.nodes[seal.tree.leaf_at(seal.planes, probe)].contents == kSolid) {
                walls.push_back(unflipped(from.planes[2]));
            }
        }
    }
    sort_unique(walls);
    return walls;
}

double area_behind(const PlaneTable& planes, const Winding& winding, PlaneId plane) {
    const Placement placement = place(planes, winding, plane);
    if (placement == Placement::front) {
        return 0;
    }
    return area_of(to_polygon(placement == Placement::across ? part_behind(planes, winding, plane) : winding));
}

/// The narrowest first.
std::vector<Neck> necks_of(const Seal& seal, NodeIndex leaf) {
    const Cell& cell = seal.tree.nodes[leaf].cell;
    const std::vector<LeafPortal> portals = find_portals_from(seal.planes, seal.tree, leaf);
    std::vector<Neck> necks;
    for (const PlaneId wall : walls_beside(seal, portals)) {
        if (place(seal.planes, cell, wall) != Placement::across) {
            continue;
        }
        const auto opening_behind = [&](PlaneId plane) {
            double area =
                sum_of(portals, 0.0, [&](const auto& each) { return area_behind(seal.planes, each.winding, plane); });
            for (const PlaneId side : seal.bounds) {
                area += has_face(cell, side) ? area_behind(seal.planes, face_of(cell, side), plane) : 0;
            }
            return area;
        };
        const double section = area_of(to_polygon(face_of(part_behind_crossing(seal.planes, cell, wall), wall)));
        const double narrowing = std::min(opening_behind(wall), opening_behind(flipped(wall))) / (section + kRounding);
        if (narrowing > kLeastNarrowing) {
            necks.push_back({narrowing, wall});
        }
    }
    std::ranges::stable_sort(necks, std::greater{}, &Neck::narrowing);
    necks.resize(std::min(necks.size(), kMostPlanesPerLeaf));
    return necks;
}

}  // namespace

bool divide_at_necks(Seal& seal, const std::vector<bool>& marked) {
    std::vector<NodeIndex> leaves = seal.tree.open_leaves();
    std::erase_if(leaves, [&](NodeIndex leaf) { return !marked[leaf]; });
    auto found = map_parallel(leaves, [&](NodeIndex leaf) { return std::pair{leaf, necks_of(seal, leaf)}; });
    std::erase_if(found, [](const auto& entry) { return entry.second.empty(); });
    std::ranges::stable_sort(found, std::greater{}, [](const auto& entry) { return entry.second[0].narrowing; });
    found.resize(std::min(found.size(), kMostLeaves));
    for (const auto& [leaf, necks] : found) {
        const Tree::Node& node = seal.tree.nodes[leaf];
        std::vector<Volume> dividers;
        for (const Neck& neck : necks) {
            dividers.push_back({part_behind_crossing(seal.planes, node.cell, neck.plane), {neck.plane}, kOpen});
        }
        seal.tree.graft(leaf, build_tree(seal.planes, node.cell, std::move(dividers), node.contents));
    }
    if (!found.empty()) {
        seal.portals = find_leaf_portals(seal.planes, seal.tree, Windings::dropped);
    }
    return !found.empty();
}

}  // namespace bspc

#include "visibility/chunks.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/disjoint_sets.hpp"
#include "base/parallel.hpp"
#include "space/tree.hpp"
#include "visibility/subdivision.hpp"

namespace bspc {
namespace {

/// A piece with less volume than a cube of this share of the chunk size joins a neighbour.
constexpr double kSmallestChunk = 1.0 / 8;

/// The open leaves, and how they are joined.
struct Leaves {
    const DividedSpace& space;
    /// In order of part.
    std::vector<NodeIndex> open;
    std::vector<LeafPortal> portals;
    /// By node.
    std::vector<double> volumes;

    explicit Leaves(const DividedSpace& divided)
        : space(divided),
          open(space.tree.open_leaves()),
          portals(find_leaf_portals(space.planes, space.tree)),
          volumes(map_parallel(space.tree.nodes, [](const Tree::Node& node) { return volume_of(node.cell); })) {
        std::ranges::stable_sort(open, {}, [&](NodeIndex leaf) { return space.part_of[leaf]; });
    }

    [[nodiscard]] const DividedSpace::Part& part(NodeIndex leaf) const { return space.parts[space.part_of[leaf]]; }

    /// Joins the leaves that are connected within one region of that size, where 0 is a chunk's.
    [[nodiscard]] DisjointSets connect(std::size_t size) const {
        DisjointSets sets(space.tree.nodes.size());
        for (const LeafPortal& portal : portals) {
            const DividedSpace::Part& a = part(portal.from);
            const DividedSpace::Part& b = part(portal.to);
            if (a.area == b.area && a.within.regions[size] == b.within.regions[size]) {
                sets.join(portal.from, portal.to);
            }
        }
        return sets;
    }

    [[nodiscard]] DisjointSets with_halls_joined(DisjointSets sets) const {
        for (const LeafPortal& portal : portals) {
            const DividedSpace::Part& a = part(portal.from);
            const DividedSpace::Part& b = part(portal.to);
            if (a.area == b.area && a.within.hall && a.within.hall == b.within.hall) {
                sets.join(portal.from, portal.to);
            }
        }
        return sets;
    }

    /// For each open leaf, by node, the number of its set.
    [[nodiscard]] std::vector<std::uint32_t> number(DisjointSets sets) const {
        std::vector<std::uint32_t> numbers(space.tree.nodes.size(), kNoIndex);
        std::uint32_t next = 0;
        for (const NodeIndex leaf : open) {
            std::uint32_t& of_set = numbers[sets.find(leaf)];
            numbers[leaf] = of_set == kNoIndex ? of_set = next++ : of_set;
        }
        return numbers;
    }
};

/// Joins each small piece to the one in its area with which it shares the most.
void absorb_small_pieces(const Leaves& leaves, DisjointSets& pieces, double least_volume) {
    std::vector<double> volumes(leaves.volumes.size());
    for (const NodeIndex leaf : leaves.open) {
        volumes[pieces.find(leaf)] += leaves.volumes[leaf];
    }
    std::map<NodeIndex, std::map<NodeIndex, double>> shared;
    for (const LeafPortal& portal : leaves.portals) {
        const NodeIndex a = pieces.find(portal.from);
        const NodeIndex b = pieces.find(portal.to);
        for (const auto& [small, other] : {std::pair{a, b}, {b, a}}) {
            if (a != b && volumes[small] < least_volume && leaves.part(a).area == leaves.part(b).area) {
                shared[small][other] += area_of(to_polygon(portal.winding));
            }
        }
    }
    for (const auto& [small, neighbours] : shared) {
        pieces.join(small, std::ranges::max_element(neighbours, {}, [](const auto& n) { return n.second; })->first);
    }
}

std::vector<Chunk> describe_chunks(const Leaves& leaves, std::span<const std::uint32_t> chunk_of,
                                   std::span<const ChunkGroupIndex> group_of) {
    std::vector<Chunk> chunks;
    std::vector<double> largest;
    for (const NodeIndex leaf : leaves.open) {
        const Cell& cell = leaves.space.tree.nodes[leaf].cell;
        const ChunkId chunk{chunk_of[leaf]};
        if (chunk == chunks.size()) {
            chunks.push_back({.area = leaves.part(leaf).area, .group = group_of[leaf]});
            largest.push_back(-1);
        }
        chunks[chunk].bounds.extend(bounds_of(cell));
        if (leaves.volumes[leaf] > largest[chunk]) {
            largest[chunk] = leaves.volumes[leaf];
            chunks[chunk].point = centre_of(cell);
        }
    }
    return chunks;
}

std::vector<Opening> find_openings(const Leaves& leaves, std::span<const SectorIndex> sector_of) {
    const auto key = [&](const LeafPortal* portal) {
        return std::tuple{sector_of[portal->from], sector_of[portal->to], portal->winding.front().planes[0]};
    };
    std::vector<const LeafPortal*> between;
    for (const LeafPortal& portal : leaves.portals) {
        if (sector_of[portal.from] != sector_of[portal.to]) {
            between.push_back(&portal);
        }
    }
    std::ranges::stable_sort(between, {}, key);

    std::vector<Opening> openings;
    for (const auto run : runs_of(std::span(between), key)) {
        const auto [from, to, plane] = key(run.front());
        Opening opening{from, to, leaves.space.planes[plane]};
        for (const LeafPortal* portal : run) {
            opening.bounds.extend(bounds_of(portal->winding));
            if (!opening.plane.axis()) {
                std::ranges::transform(portal->winding, std::back_inserter(opening.outline), &Vertex::position);
            }
        }
        sort_unique(opening.outline, [](const Vec3& a, const Vec3& b) { return comes_before(a, b); });
        openings.push_back(std::move(opening));
    }
    return openings;
}

Sectors find_sectors(const Leaves& leaves, std::size_t size, std::span<const ChunkGroupIndex> group_of) {
    const std::vector<SectorIndex> sector_of = leaves.number(leaves.with_halls_joined(leaves.connect(size)));
    Sectors sectors{.openings = find_openings(leaves, sector_of)};
    for (const NodeIndex leaf : leaves.open) {
        if (sector_of[leaf] == sectors.group_of.size()) {
            sectors.group_of.push_back(group_of[leaf]);
        }
    }
    return sectors;
}

}  // namespace

Chunks build_chunks(const AreaTree& areas, std::vector<AreaDetail> details, const SubdivisionSizes& sizes) {
    const DividedSpace space = divide_space(areas, std::move(details), sizes);
    const Leaves leaves(space);

    DisjointSets pieces = leaves.connect(0);
    const double least_size = sizes.chunk * kSmallestChunk;
    absorb_small_pieces(leaves, pieces, least_size * least_size * least_size);
    const std::vector<std::uint32_t> chunk_of = leaves.number(pieces);
    const std::vector<ChunkGroupIndex> group_of = leaves.number(leaves.with_halls_joined(std::move(pieces)));

    Chunks chunks{.list = describe_chunks(leaves, chunk_of, group_of)};
    for (std::size_t size = 1; size <= sizes.sectors_across.size(); ++size) {
        chunks.sectors.push_back(find_sectors(leaves, size, group_of));
    }
    chunks.tree = collapse<ChunkId>(space.planes, space.tree, [&](NodeIndex leaf) {
        return space.tree.nodes[leaf].contents == kSolid ? std::nullopt : std::optional(ChunkId{chunk_of[leaf]});
    });
    return chunks;
}

}  // namespace bspc

#include "pipeline/cached_stages.hpp"

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "space/areas.hpp"

namespace bspc::encoding {

// clang-format off
template <> inline constexpr int kFields<Plane> = 2;
template <> inline constexpr int kFields<Vertex> = 2;
template <> inline constexpr int kFields<Tree::Node> = 5;
template <> inline constexpr int kFields<Tree> = 1;
template <> inline constexpr int kFields<LeafPortal> = 3;
template <> inline constexpr int kFields<Seal> = 4;
template <> inline constexpr int kFields<ExactTree> = 2;
template <> inline constexpr int kFields<AreaTree::Node> = 3;
template <> inline constexpr int kFields<AreaTree> = 3;
template <> inline constexpr int kFields<Shading> = 3;
template <> inline constexpr int kFields<SurfaceKey> = 4;
template <> inline constexpr int kFields<Sheet> = 6;
template <> inline constexpr int kFields<SurfaceVertex> = 3;
template <> inline constexpr int kFields<Surface::Level> = 2;
template <> inline constexpr int kFields<Surface> = 7;
template <> inline constexpr int kFields<Tiling> = 4;
template <> inline constexpr int kFields<AreaDetail> = 2;
template <> inline constexpr int kFields<SubdivisionSizes> = 2;
template <> inline constexpr int kFields<Chunk> = 4;
template <> inline constexpr int kFields<Opening> = 5;
template <> inline constexpr int kFields<Sectors> = 2;
template <> inline constexpr int kFields<Chunks> = 3;
template <> inline constexpr int kFields<VisibilityEffort> = 5;
template <> inline constexpr int kFields<bmap::Range> = 2;
template <> inline constexpr int kFields<VisibilityTable> = 2;
template <> inline constexpr int kFields<bmap::Terrain> = 4;
template <> inline constexpr int kFields<HeightField> = 3;
template <> inline constexpr int kFields<Ground> = 3;
template <> inline constexpr int kFields<Grounds> = 2;
// clang-format on

template <>
struct Custom<std::vector<bool>> {
    static void transfer(Writer& writer, const std::vector<bool>& bits) {
        const std::string bytes(bits.begin(), bits.end());
        encoding::transfer(writer, bytes);
    }
};

template <>
struct Custom<Box> {
    static void transfer(auto& io, auto& box) {
        encoding::transfer(io, box.min());
        encoding::transfer(io, box.max());
    }
};

/// A plane that is on the lattice stays as it is, so adding them in order gives each its id again.
template <>
struct Custom<PlaneTable> {
    static void transfer(Writer& writer, const PlaneTable& table) {
        std::vector<Plane> planes;
        for (std::uint32_t index = 0; index < table.size(); index += 2) {
            planes.push_back(table[PlaneId{index}]);
        }
        encoding::transfer(writer, planes);
    }

    static void transfer(Reader& reader, PlaneTable& table) {
        std::vector<Plane> planes;
        encoding::transfer(reader, planes);
        for (const Plane& plane : planes) {
            table.add(plane);
        }
    }
};

}  // namespace bspc::encoding

namespace bspc::cached {
namespace {

using encoding::cached_result;

Hash key_of_trees(const Brushes& brushes, std::span<const PortalFace> portals) {
    std::vector<std::tuple<const Cell&>> cells;
    for (const Brush& brush : brushes.list) {
        if (brush.contents.opaque) {
            cells.emplace_back(brush.cell);
        }
    }
    std::vector<std::tuple<PlaneId, const Polygon&>> faces;
    for (const PortalFace& portal : portals) {
        faces.emplace_back(portal.plane, portal.polygon);
    }
    return encoding::key_of("brushes", brushes.planes, brushes.bounds, cells, faces);
}

}  // namespace

Trees build_trees(Cache* cache, const Brushes& brushes, std::span<const PortalFace> portals) {
    Trees trees{.key = cache != nullptr ? key_of_trees(brushes, portals) : Hash{}};
    const auto seal = [&] { return build_seal(brushes, portals); };
    const auto exact = [&] { return build_exact_tree(brushes, portals); };
    in_parallel([&] { trees.seal = cached_result(cache, "seal", seal, trees.key); },
                [&] { trees.exact = cached_result(cache, "exact tree", exact, trees.key); });
    return trees;
}

AreaTree assign_areas(Cache* cache, Trees& trees) {
    const auto flooded = trees.seal.tree.nodes | std::views::transform(&Tree::Node::contents);
    const auto make = [&] { return bspc::assign_areas(std::move(trees.exact), trees.seal); };
    return cached_result(cache, "areas", make, trees.key, std::vector<Contents>(flooded.begin(), flooded.end()));
}

std::vector<Surface> to_surfaces(Cache* cache, std::vector<Sheet> sheets) {
    return cached_result(cache, "surfaces", [&] { return bspc::to_surfaces(std::move(sheets)); }, sheets);
}

Chunks build_chunks(Cache* cache, const AreaTree& areas, std::vector<AreaDetail> details,
                    const SubdivisionSizes& sizes) {
    const auto make = [&] { return bspc::build_chunks(areas, std::move(details), sizes); };
    return cached_result(cache, "chunks", make, areas, details, sizes);
}

VisibilityTable compute_visibility(Cache* cache, const Chunks& chunks, const Grounds& grounds,
                                   std::optional<double> far_distance, const VisibilityEffort& effort) {
    const auto make = [&] {
        return without_hidden_outdoors(bspc::compute_visibility(chunks, effort), chunks, grounds, far_distance, effort);
    };
    return cached_result(cache, "visibility", make, chunks, grounds, far_distance, effort);
}

}  // namespace bspc::cached

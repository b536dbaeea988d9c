#pragma once

#include <vector>

#include "input/map_source.hpp"
#include "space/area_tree.hpp"
#include "surfaces/surfaces.hpp"
#include "surfaces/terrain/shaped_ground.hpp"

namespace bspc {

/// The cells along the side of a block, for which the lowest height is kept.
constexpr int kBlockCells = 4;

/// One terrain, as the later stages need it.
struct Ground {
    /// The heights of its finest triangles.
    HeightField field;
    /// For each block, row by row, the lowest that it is drawn at any level of detail.
    std::vector<float> lowest;
    bool is_opaque = false;

    [[nodiscard]] GridIndex blocks() const { return (field.cells().array() + kBlockCells - 1) / kBlockCells; }
};

/// Which of a terrain's layers cover one tile, as in bmap::TerrainTile. Layer 0 is the terrain's own material.
struct TileCover {
    struct Share {
        std::uint32_t layer = 0;
        std::vector<std::uint8_t> samples;
    };

    std::uint32_t samples_per_cell = 1;
    std::vector<Share> shares;
};

/// What lies on one terrain.
struct GroundCover {
    GroundWorks works;
    /// Row by row.
    std::vector<TileCover> tiles;
};

struct Grounds {
    /// One for each of the landscape's terrains.
    std::vector<Ground> list;
    /// For each outdoor area, the index of its ground, along whose tiles its chunks are cut. -1 for an indoor area.
    std::vector<int> of_area;
    /// One for each of `list`.
    std::vector<GroundCover> covers;
    /// The same ground as the terrains' surfaces, for the formats that cannot blend: each triangle has one layer's
    /// material. In order of area and tile, and empty unless such a format is written.
    std::vector<Surface> unblended;
};

struct BuiltTerrain {
    Grounds grounds;
    /// One for each tile and each area that it is in.
    std::vector<Surface> surfaces;
};

/// It starts the stages `quadtree` and `terrain`.
BuiltTerrain build_terrain(const MapSource& map, std::vector<ShapedGround> shaped, const AreaTree& tree,
                           Context& context);

}  // namespace bspc

#pragma once

#include <vector>

#include "input/map_source.hpp"
#include "space/area_tree.hpp"
#include "surfaces/surfaces.hpp"
#include "surfaces/terrain/height_field.hpp"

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

struct Grounds {
    /// One for each of the landscape's terrains.
    std::vector<Ground> list;
    /// For each outdoor area, the index of its ground, along whose tiles its chunks are cut. -1 for an indoor area.
    std::vector<int> of_area;
};

struct BuiltTerrain {
    Grounds grounds;
    /// One for each tile and each area that it is in.
    std::vector<Surface> surfaces;
};

BuiltTerrain build_terrain(const MapSource& map, const AreaTree& tree, Context& context);

}  // namespace bspc

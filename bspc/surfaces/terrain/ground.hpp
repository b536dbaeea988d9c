#pragma once

#include <vector>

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
    /// For each of the landscape's terrains.
    std::vector<Ground> list;
    /// For each area, the one that it is outdoors on, or -1. The chunks of such an area follow that ground's tiles.
    std::vector<int> of_area;
};

/// Adds a surface for each tile and each area that it is in, and keeps the surfaces in order of area.
Grounds build_grounds(const Landscape& landscape, const Materials& materials, const AreaTree& tree,
                      std::vector<Surface>& surfaces, Faults& faults);

}  // namespace bspc

#pragma once

#include <vector>

#include "formats/bmap_terrain.hpp"
#include "slabs.hpp"
#include "sweep.hpp"

namespace loader {

/// A terrain's triangles, under a pyramid of the least and greatest heights of ever larger blocks of its cells.
class HeightTree {
public:
    explicit HeightTree(const bmap::TerrainView& ground);

    [[nodiscard]] const bmap::TerrainView& ground() const { return ground_; }

    /// As sweep_triangle(), for all of them.
    bool sweep(const Sweep& sweep, Contact& contact) const;

private:
    /// 2^level cells along each side.
    struct Block {
        std::uint32_t level = 0;
        std::uint32_t column = 0;
        std::uint32_t row = 0;
    };
    using Span = std::array<float, 2>;

    [[nodiscard]] std::uint32_t blocks_along(std::size_t axis, std::uint32_t level) const {
        return static_cast<std::uint32_t>(std::uint64_t{ground_.grid().cells[axis] - 1} >> level) + 1;
    }
    [[nodiscard]] bool exists(Block block) const {
        return block.column < blocks_along(0, block.level) && block.row < blocks_along(1, block.level);
    }
    [[nodiscard]] Span span_of(Block block) const;
    [[nodiscard]] Span span_of_quarters(Block block) const;
    bool sweep_block(Block block, const Sweep& sweep, const Frame& frame, const Slabs& slabs, Contact& contact) const;
    bool sweep_cell(Block cell, const Sweep& sweep, const Frame& frame, Contact& contact) const;

    bmap::TerrainView ground_;
    /// From level 1 up to the one that has a single block, each in rows.
    std::vector<std::vector<Span>> levels_;
};

}  // namespace loader

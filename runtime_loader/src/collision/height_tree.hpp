#pragma once

#include <span>
#include <vector>

#include "slabs.hpp"
#include "sweep.hpp"

namespace loader {

/// A terrain's triangles, under a pyramid of the least and greatest heights of ever larger blocks of its cells.
class HeightTree {
public:
    /// The heights are the terrain's own, and must stay where they are.
    HeightTree(const bmap::Terrain& terrain, std::span<const float> heights);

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
        return static_cast<std::uint32_t>(std::uint64_t{terrain_.cells[axis] - 1} >> level) + 1;
    }
    [[nodiscard]] bool exists(Block block) const {
        return block.column < blocks_along(0, block.level) && block.row < blocks_along(1, block.level);
    }
    [[nodiscard]] float height_at(std::size_t column, std::size_t row) const {
        return heights_[row * (terrain_.cells[0] + std::size_t{1}) + column];
    }
    [[nodiscard]] Span span_of(Block block) const;
    [[nodiscard]] Span span_of_quarters(Block block) const;
    bool sweep_block(Block block, const Sweep& sweep, const Frame& frame, const Slabs& slabs, Contact& contact) const;
    bool sweep_cell(Block cell, const Sweep& sweep, const Frame& frame, Contact& contact) const;

    bmap::Terrain terrain_;
    std::span<const float> heights_;
    /// From level 1 up to the one that has a single block, each in rows.
    std::vector<std::vector<Span>> levels_;
};

}  // namespace loader

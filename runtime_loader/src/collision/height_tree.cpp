// Tevs, Ihrke and Seidel, "Maximum Mipmaps for Fast, Accurate, and Scalable Dynamic Height Field Rendering" (2008).

#include "height_tree.hpp"

#include <algorithm>

namespace loader {

HeightTree::HeightTree(const bmap::TerrainView& ground) : ground_(ground) {
    for (std::uint32_t level = 1; blocks_along(0, level - 1) > 1 || blocks_along(1, level - 1) > 1; ++level) {
        std::vector<Span> spans;
        spans.reserve(std::size_t{blocks_along(0, level)} * blocks_along(1, level));
        for (std::uint32_t row = 0; row < blocks_along(1, level); ++row) {
            for (std::uint32_t column = 0; column < blocks_along(0, level); ++column) {
                spans.push_back(span_of_quarters({level, column, row}));
            }
        }
        levels_.push_back(std::move(spans));
    }
}

HeightTree::Span HeightTree::span_of(Block block) const {
    const auto [level, column, row] = block;
    if (level > 0) {
        return levels_[level - 1][std::size_t{row} * blocks_along(0, level) + column];
    }
    const auto [low, high] = std::minmax({ground_.height_at(column, row), ground_.height_at(column + 1, row),
                                          ground_.height_at(column, row + 1), ground_.height_at(column + 1, row + 1)});
    return {low, high};
}

HeightTree::Span HeightTree::span_of_quarters(Block block) const {
    Span span = span_of({block.level - 1, 2 * block.column, 2 * block.row});
    for (std::uint32_t i = 1; i < 4; ++i) {
        if (const Block quarter{block.level - 1, 2 * block.column + i % 2, 2 * block.row + i / 2}; exists(quarter)) {
            const auto [low, high] = span_of(quarter);
            span = {std::min(span[0], low), std::max(span[1], high)};
        }
    }
    return span;
}

bool HeightTree::sweep(const Sweep& sweep, Contact& contact) const {
    const Frame frame(ground_.grid().origin, sweep.start);
    const Slabs slabs(frame.local_start(), sweep.delta, frame.local_half_size(sweep));
    return sweep_block({static_cast<std::uint32_t>(levels_.size())}, sweep, frame, slabs, contact);
}

bool HeightTree::sweep_block(Block block, const Sweep& sweep, const Frame& frame, const Slabs& slabs,
                             Contact& contact) const {
    const auto [low, high] = span_of(block);
    const auto cells = static_cast<double>(std::uint64_t{1} << block.level);
    const double width = ground_.grid().cell_size[0] * cells;
    const double depth = ground_.grid().cell_size[1] * cells;
    const Bounds bounds{{block.column * width, block.row * depth, low},
                        {(block.column + 1) * width, (block.row + 1) * depth, high}};
    if (!slabs.meets(FloatBox::around(bounds), contact.time)) {
        return false;
    }
    if (block.level == 0) {
        return !ground_.is_hole(block.column, block.row) && sweep_cell(block, sweep, frame, contact);
    }
    const std::uint32_t nearest = (sweep.delta[0] < 0 ? 1 : 0) + (sweep.delta[1] < 0 ? 2 : 0);
    bool is_hit = false;
    for (std::uint32_t turn = 0; turn < 4; ++turn) {
        const std::uint32_t i = turn ^ nearest;
        const Block quarter{block.level - 1, 2 * block.column + i % 2, 2 * block.row + i / 2};
        is_hit = (exists(quarter) && sweep_block(quarter, sweep, frame, slabs, contact)) || is_hit;
    }
    return is_hit;
}

bool HeightTree::sweep_cell(Block cell, const Sweep& sweep, const Frame& frame, Contact& contact) const {
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        return frame.point(
            {column * ground_.grid().cell_size[0], row * ground_.grid().cell_size[1], ground_.height_at(column, row)});
    };
    std::array corners{corner(cell.column, cell.row), corner(cell.column + 1, cell.row),
                       corner(cell.column + 1, cell.row + 1), corner(cell.column, cell.row + 1)};
    // The diagonal is to run from the first corner to the third.
    std::ranges::rotate(corners, corners.begin() + (cell.column + cell.row) % 2);
    const bool is_hit = sweep_triangle(sweep, {corners[0], corners[1], corners[2]}, contact);
    return sweep_triangle(sweep, {corners[0], corners[2], corners[3]}, contact) || is_hit;
}

}  // namespace loader
